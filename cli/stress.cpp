#include "contest/stress.hpp"

#include <unistd.h>

#include "commands.hpp"
#include "contest/layout.hpp"
#include "draw/scene.hpp"
#include "draw/writers.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

/// The first lines of a text, indented under a heading.
std::string quoted_lines(std::string_view heading, std::string_view text) {
    constexpr std::size_t most_lines = 10, longest_line = 200;
    std::string block = concat(heading, text.empty() ? ": nothing\n" : ":\n");
    for (std::size_t lines = 0; !text.empty() && lines < most_lines; ++lines) {
        const std::string_view line = text.substr(0, text.find('\n'));
        block += concat("    ", printable(line.substr(0, longest_line)),
                        line.size() > longest_line ? "...\n" : "\n");
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return text.empty() ? block : block + "    ...\n";
}

std::string story(const contest::Failure& failure, const Dialect& dialect) {
    std::string expected;
    for (const contest::Rows& rows : failure.input)
        expected += answer_line(solve(from_rows(rows, {dialect.format})), dialect.wording) + '\n';
    std::string text = concat("failed in round ", failure.round,
                              failure.is_fully_shrunk ? "" : " (a smaller input may fail too)", ": ",
                              printable(failure.cause), '\n', quoted_lines("expected", expected),
                              quoted_lines("got", failure.run.output));
    if (!failure.run.errors.empty()) text += quoted_lines("its standard error", failure.run.errors);
    const Maze maze = from_rows(failure.input[failure.maze], {dialect.format});
    const drawing::Terminal terminal{wants_colour(STDERR_FILENO),
                                     terminal_columns(STDERR_FILENO).value_or(120)};
    return concat(text, "the right answer to maze ", failure.maze + 1, ":\n",
                  drawing::to_text(drawing::compose(maze, {}), terminal), "the input:");
}

ExitStatus run_stress(const Arguments& arguments) {
    contest::StressOptions options{.format = needed_format(arguments),
                                   .seed = seed(arguments),
                                   .loose = arguments.has("loose"),
                                   .progress = show_status};
    options.rounds = arguments.integer("rounds", 1, std::int64_t{1} << 50).value_or(options.rounds);
    options.time_limit =
        contest::Seconds(arguments.positive("time-limit").value_or(options.time_limit.count()));
    if (arguments.operands().empty())
        throw Error("stress needs a program to run, as in: keymaze stress --format door -- ./a.out");

    contest::Program program(arguments.operands());
    const std::optional<contest::Failure> failure = contest::stress(program, options);
    if (!failure) {
        print_error(concat("passed ", counted(options.rounds, "round")));
        return ExitStatus::done;
    }
    const Dialect& dialect = dialect_of(options.format);
    print_error(story(*failure, dialect));
    print(contest::file_of(dialect, failure->input));
    return ExitStatus::fault_found;
}

}  // namespace

Command stress_command() {
    return {
        .name = "stress",
        .operands = "-- PROGRAM [ARG...]",
        .summary = "find a small input on which a program fails",
        .description =
            "Feeds the program valid inputs until it answers wrongly, crashes or runs out of time. Then "
            "prints "
            "the shrunk input on standard output and the story on standard error, and exits 1.",
        .options = {needed_format_option,
                    {"rounds", "N", "inputs to try (default: 1000)"},
                    {"time-limit", "SECONDS", "for each run of the program (default: 2)"},
                    {"loose", "",
                     "also try mazes outside the problem's limits, such as with no wall around them"},
                    seed_option},
        .examples = {{"keymaze stress --format door -- ./a.out", "why does the judge say Wrong answer?"},
                     {"keymaze stress --format escape -- python3 main.py > failing.txt", "keep the input"}},
        .run = run_stress};
}

}  // namespace keymaze::cli
