#include "options.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "terminal.hpp"

namespace keymaze::cli {

std::vector<Option> with_maze_options(std::vector<Option> own) {
    own.insert(
        own.end(),
        {
            format_option,
            {"legend", "FILE", "a TOML file that says which symbols, tiles or objects are what"},
            project_option,
            {"goal", "NAME", "what ends a route", names<Goal>},
            {"count", "WHAT", "what the steps count, where there are crates (default: moves)", names<Count>},
            {"spend-keys", "", "each door uses up the key that opens it"},
            {"level", "NAME", "take one level of an LDtk project or a Tiled world alone"},
            {"time-limit", "SECONDS", "give up on a maze after this long (default: never)"},
            {"memory-limit", "MB",
             "give up on a maze past this much (default: half of what the process may use)"},
        });
    return own;
}

ReadOptions read_options(const Arguments& arguments) {
    ReadOptions options{.goal = arguments.choice<Goal>("goal"),
                        .spend_keys = arguments.has("spend-keys"),
                        .level = arguments.text("level"),
                        .warn = [](const std::string& warning) { print_error(printable(warning)); },
                        .count = arguments.choice<Count>("count")};
    if (const auto file = arguments.text("legend")) options.legend = Legend::load(path_of(*file));
    if (const auto file = arguments.text("project")) options.project = path_of(*file);
    const auto format = arguments.text("format");
    return format ? with_format(*format, std::move(options)) : options;
}

Limits search_limits(const Arguments& arguments) {
    Limits limits;
    if (const auto seconds = arguments.positive("time-limit"))
        limits.time = std::chrono::duration<double>(*seconds);
    if (const auto megabytes = arguments.positive("memory-limit")) {
        limits.memory_bytes = static_cast<std::uint64_t>(std::min(*megabytes * (1 << 20), 0x1p62));
    }
    return limits;
}

Limits limits_for_one_maze(const Arguments& arguments, const std::string& subject) {
    Limits limits = search_limits(arguments);
    if (!limits.memory_bytes) limits.memory_bytes = default_memory_limit();
    limits.progress = [subject](const Progress& progress) { show_progress(subject, progress); };
    return limits;
}

ReadOptions needed_problem(const Arguments& arguments) {
    if (arguments.has("format") == arguments.has("legend"))
        throw Error("either --format or --legend is needed; the formats are " + one_of(format_names()));
    return read_options(arguments);
}

std::uint64_t seed(const Arguments& arguments) {
    return arguments.integer("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(1);
}

std::vector<std::string> files_or_standard_input(const Arguments& arguments) {
    return arguments.operands().empty() ? std::vector<std::string>{"-"} : arguments.operands();
}

std::vector<std::string> level_files(const Arguments& arguments, const ReadOptions& options) {
    std::vector<std::string> files;
    for (const std::string& operand : files_or_standard_input(arguments)) {
        if (std::error_code ignored; operand == "-" || !is_directory(path_of(operand), ignored)) {
            files.push_back(operand);
            continue;
        }
        for (const std::filesystem::path& file : levels_in(path_of(operand), options))
            files.push_back(text_of(file));
    }
    return files;
}

std::string only_file(const Arguments& arguments, const ReadOptions& options) {
    const std::vector<std::string> files = level_files(arguments, options);
    if (files.size() > 1) throw Error("this command takes one file");
    return files.front();
}

void show_progress(const std::string& subject, const Progress& progress) {
    // A long search frees large tables. The allocator would keep that memory, and the process could then
    // exceed its limit.
    detail::give_freed_memory_back();
    if (progress.elapsed < std::chrono::seconds(1)) return;
    const std::string best = progress.best_steps ? concat(", at most ", *progress.best_steps) : "";
    const std::string least = progress.finishable == false ? "cannot be finished; seeking the cause"
                              : progress.lower_bound > 0 ? concat("at least ", progress.lower_bound, " steps")
                                                         : "searching";
    show_status(concat(subject, ": ", least, best, " (", static_cast<std::int64_t>(progress.elapsed.count()),
                       " s, ", progress.states, " states)"));
}

std::optional<StepRange> step_range(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.text("steps");
    if (!text) return {};
    const auto number_in = [](std::string_view digits) {
        std::int64_t number = -1;
        const char* const end = std::to_address(digits.end());
        return std::from_chars(std::to_address(digits.begin()), end, number).ptr == end ? number : -1;
    };
    const std::size_t dots = text->find("..");
    const StepRange range{number_in(text->substr(0, dots)),
                          number_in(text->substr(dots == std::string::npos ? 0 : dots + 2))};
    if (range.least < 0 || range.least > range.most)
        throw Error("--steps must be a range such as 40..50, with the least first");
    return range;
}

}  // namespace keymaze::cli
