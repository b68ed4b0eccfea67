#include "batch.hpp"
#include "commands.hpp"
#include "options.hpp"

namespace keymaze::cli {
namespace {

std::string stats_line(const Case& which, const Solution& solution) {
    const Stats& stats = solution.stats;
    return concat(printable(which.file), ", maze ", which.number, ": ", stats.cells, " cells, ",
                  stats.rectangles, " rectangles, ", stats.tiles, " tiles, ", stats.states,
                  " states, solver ", solution.solvers.empty() ? "none" : solution.solvers);
}

ExitStatus run_solve(const Arguments& arguments) {
    const bool route = arguments.has("route"), json = arguments.has("json"), stats = arguments.has("stats");
    const Method method = arguments.choice<Method>("method").value_or(Method::automatic);
    Answers answers(arguments);
    answers.batch.solve(route, method, [&](const Case& which, const Solution& solution) {
        std::string line = json ? to_json(which, solution, route) : answer_line(which, solution);
        if (route && !json && is_solved_in_time(which, solution))
            (line += ' ') += route_line(which, solution);
        answers.add(solution.status == Status::limit ? ExitStatus::limit : ExitStatus::done, line += '\n',
                    stats ? stats_line(which, solution) : "");
    });
    return answers.finish();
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
            {"stats", "", "tell the solver and the work done, on standard error"},
            method_option,
            threads_option,
        }),
        .examples = {{"keymaze solve < input.txt", "answer as a judge expects"},
                     {"keymaze solve --route examples/door.txt", "show the way too"},
                     {"keymaze solve --json --time-limit 5 *.txt", "many files, five seconds a maze"}},
        .run = run_solve};
}

}  // namespace keymaze::cli
