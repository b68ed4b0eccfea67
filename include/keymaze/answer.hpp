// Solutions and reports as the command prints them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "keymaze/check.hpp"
#include "keymaze/measure.hpp"
#include "keymaze/repair.hpp"
#include "keymaze/text.hpp"
#include "keymaze/unpacking.hpp"

namespace keymaze {

namespace detail {
struct Wording;
}

/// A maze, and where it came from.
struct Case {
    Maze maze;
    std::string file{};
    std::int64_t number = 1;                 ///< Within its file, from 1.
    std::int64_t line = 0;                   ///< Where it begins, or 0 if that is not known.
    std::optional<Format> format{};          ///< The dialect that words its answer, if any does.
    std::optional<std::int64_t> deadline{};  ///< From its size line, where a legend's layout has one.
    std::shared_ptr<const detail::Wording> wording{};  ///< A legend's, for the library's own use.
};

/// Whether the case's judge counts it as solved: it has a route, and that meets any deadline.
bool is_solved_in_time(const Case& which, const Solution& solution);

/// The steps, as the case's judge expects them. Each of these is one line, without its end, unless a legend
/// words it as several.
std::string answer_line(const Case& which, const Solution& solution);

/// A solution's route as the case's dialect writes it: `lurd` for Sokoban, and otherwise `route`.
const std::string& route_line(const Case& which, const Solution& solution);

/// Such as "1 edit mends it, and no fewer will do".
std::string summary_line(const Repairs& repairs);

/// What a maze holds and what its reader ignored: "read 52 walls, 1 start and 1 exit; ignored the class Lamp
/// (3)".
std::string reading_line(const Maze& maze);
std::string reading_json(const Maze& maze);

/// docs/command.md and docs/checking.md list the fields.
std::string to_json(const Case& which, const Solution& solution, bool with_route);
std::string to_json(const Case& which, const Report& report);
std::string to_json(const Case& which, const Repairs& repairs);
/// With only the measures that are listed, or with all if none is.
std::string to_json(const Case& which, const Measures& measures, const std::vector<Measure>& only);

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Case, &Self::maze, &Self::file, &Self::number, &Self::line, &Self::format,
                     &Self::deadline, &Self::wording);
