#include <charconv>
#include <utility>

#include "commands.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/judge.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

void read_size(const Arguments& arguments, GenerateOptions& options) {
    const std::string size = arguments.text("size").value_or("");
    const char* const end = size.data() + size.size();
    const auto rows = std::from_chars(size.data(), end, options.rows);
    if (rows.ec == std::errc() && (*rows.ptr == 'x' || *rows.ptr == 'X')) {
        const auto columns = std::from_chars(rows.ptr + 1, end, options.columns);
        if (columns.ec == std::errc() && columns.ptr == end && (options.rows != 0 || options.columns != 0))
            return;
    }
    throw Error("--size is needed, as ROWSxCOLUMNS with up to 2^30 cells; for example --size 20x30");
}

ExitStatus run_generate(const Arguments& arguments) {
    if (!arguments.operands().empty()) throw Error("generate takes no file; it writes to standard output");
    GenerateOptions options{.seed = seed(arguments), .solvable = arguments.has("solvable")};
    const ReadOptions problem = needed_problem(arguments);
    options.format = problem.format.value_or(options.format);
    options.legend = problem.legend;
    if (const auto folder = arguments.text("suite")) {
        if (folder->empty()) throw Error("--suite needs the name of a folder");
        for (const std::string_view option : {"family", "size", "keys", "cases", "solvable", "steps"}) {
            if (arguments.has(option))
                throw Error(concat("--suite chooses its own mazes, so it takes no --", option));
        }
        const auto tests = options.legend ? write_suite(*options.legend, options.seed, path_of(*folder))
                                          : write_suite(options.format, options.seed, path_of(*folder));
        print_error(concat("wrote ", tests, " tests to ", printable(*folder)));
        return ExitStatus::done;
    }
    options.family = arguments.text("family").value_or(options.family);
    if (arguments.has("size") || !options.legend) read_size(arguments, options);
    options.keys = arguments.integer("keys", 0, max_cells);
    options.cases = static_cast<int>(arguments.integer("cases", 1, max_cells).value_or(1));
    options.steps = step_range(arguments);
    options.limits = limits_for_one_maze(arguments, "generate");
    std::string gathered;
    generate_text(options, [&](std::string_view piece) {
        gathered += piece;
        if (gathered.size() >= 1 << 16) print(std::exchange(gathered, {}));
    });
    print(gathered);
    return ExitStatus::done;
}

}  // namespace

Command generate_command() {
    return {
        .name = "generate",
        .operands = "",
        .summary = "write random or adversarial mazes, or a judge's whole test set",
        .description =
            "Writes a text file to standard output. The same arguments give the same bytes on every machine.",
        .options = {needed_format_option,
                    problem_option,
                    {"family", "NAME", "the kind of maze; random by default", family_names()},
                    {"size", "ROWSxCOLUMNS", "the size of each maze (default, for a problem: a small one)"},
                    {"keys", "N", "keys in each maze (default: a few)"},
                    {"cases", "N", "mazes in the file (default: 1)"},
                    {"solvable", "", "every maze has a route"},
                    {"steps", "A..B", "every maze passes its check, with its least steps in this range"},
                    {"suite", "DIR",
                     "write tests and answers there instead, as the data folder of a Kattis problem package"},
                    {"time-limit", "SECONDS",
                     "fail if a maze takes longer than this to prove solvable (default: never)"},
                    {"memory-limit", "MB", "or more than this (default: half of what the process may use)"},
                    seed_option},
        .examples =
            {{"keymaze generate --format door --family maze --size 21x41", "one maze"},
             {"keymaze generate --legend examples/mechanics.toml --family dungeon --size 21x41 --solvable",
              "one with mechanics"},
             {"keymaze generate --format escape --suite data", "a judge's test set"}},
        .run = run_generate};
}

}  // namespace keymaze::cli
