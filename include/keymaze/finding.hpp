// What there is to say about a level, from reading it or from checking it.
#pragma once

#include <map>

#include "keymaze/maze.hpp"
#include "keymaze/unpacking.hpp"

namespace keymaze {

enum class Severity : std::uint8_t { info, warning, error };

struct Finding {
    std::string type{};  ///< Such as `missing-key`; docs/checking.md lists them. Releases may add more.
    Severity severity = Severity::info;
    std::string message{};
    std::vector<Cell> cells{};  ///< Where to look. `Maze::place` gives the editor's name for each.
    std::string route{};        ///< From `with_all_traps`, for a `soft-lock`: the route into that trap.
};

/// What a reader made of a level, beyond its cells. `check` heeds it.
struct Reading {
    struct Ignored {
        std::string test{};  ///< "class" or "layer".
        std::string name{};
        std::int64_t count = 0;
    };

    std::vector<Ignored> ignored{};
    std::vector<Finding> doubts{};
    /// By type of finding, what the legend makes of it. One that is unset is left out.
    std::map<std::string, std::optional<Severity>> severities{};
    /// The steps that the map states, by the legend's `par_from`, and the legend's `par_slack`.
    std::optional<std::int64_t> par{};
    std::int64_t par_slack = 0;
};

const Reading& reading_of(const Maze& maze);

/// The file and the line of the object in a cell, or else of its level. Only an editor's map has any.
Location source_of(const Maze& maze, std::optional<Cell> cell = {});

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Finding, &Self::type, &Self::severity, &Self::message, &Self::cells);
KEYMAZE_UNPACKS_INTO(keymaze::Reading, &Self::ignored, &Self::doubts, &Self::severities);
KEYMAZE_UNPACKS_INTO(keymaze::Reading::Ignored, &Self::test, &Self::name, &Self::count);
