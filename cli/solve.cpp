#include "commands.hpp"
#include "options.hpp"
#include "pipeline.hpp"

namespace keymaze::cli {
namespace {

std::string stats_line(const Job& job, const Stats& stats) {
    return concat(printable(job.which.file), ", maze ", job.which.number, ": ", stats.cells, " cells, ",
                  stats.rectangles, " rectangles, ", stats.tiles, " tiles, ", stats.states, " states");
}

ExitStatus run_solve(const Arguments& arguments) {
    const bool route = arguments.has("route"), json = arguments.has("json"), stats = arguments.has("stats");
    const Method method = arguments.choice<Method>("method").value_or(Method::automatic);
    const auto answer = [&](const Job& job, const Limits& limits, Engine& engine) {
        Watchdog watchdog(limits);
        const Solution solution = engine.solve(job.maze, route, method, watchdog);
        std::string line =
            json ? solution_json(job.which, solution, route) : answer_line(solution, *job.wording);
        if (route && !json && solution.steps) line += ' ' + solution.route;
        return Answer{std::move(line) + '\n', stats ? stats_line(job, solution.stats) : "",
                      solution.status == Status::limit ? ExitStatus::limit : ExitStatus::done,
                      solution.out_of_memory};
    };
    return answer_mazes(arguments, answer).status();
}

}  // namespace

Command solve_command() {
    return {
        .name = "solve",
        .operands = "[FILE...]",
        .summary = "print the least steps through each maze",
        .description =
            "Prints one line a maze, in order, worded as its dialect words it. Reads text, Tiled and LDtk "
            "files; no file, or -, is standard input.",
        .options = with_maze_options({
            {"route", "", "add a shortest route, as U, D, L and R"},
            {"json", "", "print a line of JSON a maze"},
            {"stats", "", "tell the work done, on standard error"},
            method_option,
            threads_option,
        }),
        .examples = {{"keymaze solve < input.txt", "answer as a judge expects"},
                     {"keymaze solve --route examples/door.txt", "show the way too"},
                     {"keymaze solve --json --time-limit 5 *.txt", "many files, five seconds a maze"}},
        .run = run_solve};
}

}  // namespace keymaze::cli
