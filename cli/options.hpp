// Options that several commands share.
#pragma once

#include <vector>

#include "command.hpp"
#include "keymaze/read.hpp"

namespace keymaze::cli {

inline constexpr Option project_option{
    "project", "FILE", "the Tiled project with the maps' classes (default: the nearest above them)"};
inline const Option format_option{
    "format", "NAME", "a dialect or a problem; by default the start symbol names a dialect", format_names()};
inline const Option needed_format_option{"format", "NAME", "a dialect or a problem", format_names()};
inline constexpr Option problem_option{"legend", "FILE", "in place of a format: a problem of your own"};
inline constexpr Option method_option{"method", "NAME", "auto is the fastest; the others are for teaching",
                                      names<Method>};
inline constexpr Option threads_option{"threads", "N", "mazes to work on at once (default: every core)"};
inline constexpr Option seed_option{"seed", "N", "the same seed gives the same mazes (default: 1)"};

/// A command's own options, then those for reading mazes and for limiting searches.
std::vector<Option> with_maze_options(std::vector<Option> own);

ReadOptions read_options(const Arguments& arguments);
/// Without `--memory-limit`, the limit on memory is left unset.
Limits search_limits(const Arguments& arguments);
/// The limits for a command that searches on one thread. They include the default memory limit and a progress
/// line.
Limits limits_for_one_maze(const Arguments& arguments, const std::string& subject);
/// Read options that have either a format or a legend. Throws `Error` if neither or both were given.
ReadOptions needed_problem(const Arguments& arguments);
std::uint64_t seed(const Arguments& arguments);
/// The option `--steps`, which is A..B or one number.
std::optional<StepRange> step_range(const Arguments& arguments);

/// The words of an option such as `--edits move,add`. The list is empty if the option is not given.
template <class Enum>
std::vector<Enum> choices(const Arguments& arguments, std::string_view option, std::string_view noun) {
    std::vector<Enum> all;
    const std::optional<std::string> list = arguments.text(option);
    for (std::size_t at = 0; list && at <= list->size();) {
        const std::size_t end = std::min(list->find(',', at), list->size());
        std::string word = list->substr(at, end - at);
        std::erase(word, ' ');
        all.push_back(from_name<Enum>(word, noun));
        at = end + 1;
    }
    return all;
}

std::vector<std::string> files_or_standard_input(const Arguments& arguments);
/// As `files_or_standard_input`, but each folder is replaced by the levels in it.
std::vector<std::string> level_files(const Arguments& arguments, const ReadOptions& options);
/// The one file that a command takes; "-" if none is given.
std::string only_file(const Arguments& arguments, const ReadOptions& options);
/// Shows a search's bounds as a status line, once the search has lasted a second.
void show_progress(const std::string& subject, const Progress& progress);

}  // namespace keymaze::cli
