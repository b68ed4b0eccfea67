#include "commands.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

ExitStatus run_legend(const Arguments& arguments) {
    if (const auto format = arguments.text("format")) {
        if (!arguments.operands().empty()) throw Error("with --format, legend takes no file");
        print(built_in_legend(*format));
        return ExitStatus::done;
    }
    std::vector<Source> sources;
    const ReadOptions options = read_options(arguments);
    for (const std::string& file : level_files(arguments, options)) sources.push_back(open_argument(file));
    print(starter_legend(sources, options));
    return ExitStatus::done;
}

}  // namespace

Command legend_command() {
    return {.name = "legend",
            .operands = "[FILE...]",
            .summary = "print a starter legend for a game's Tiled or LDtk files, or a problem's",
            .description =
                "Lists the files' layers, classes, values and properties with their counts, as a legend to "
                "edit. Each rule that is guessed from a name or a reference says so.",
            .options = {{"format", "NAME", "print the legend of a built-in problem instead, to adapt",
                         format_names()},
                        project_option},
            .examples = {{"keymaze legend world.ldtk > game.toml", "then edit it, and pass it as --legend"},
                         {"keymaze legend --format boj1194 > mine.toml", "start from a like problem"}},
            .run = run_legend};
}

}  // namespace keymaze::cli
