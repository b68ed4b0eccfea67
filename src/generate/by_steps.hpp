#pragma once

#include <functional>

#include "generate/problem.hpp"
#include "keymaze/repair.hpp"

namespace keymaze::contest {

/// How the rows of the mazes are written and read.
struct RowSource {
    std::function<Rows()> draw;                            ///< A fresh maze.
    std::function<std::optional<Maze>(const Rows&)> read;  ///< Nothing if the rows break a limit.
    /// The symbols of a row, each with its role.
    std::function<std::vector<std::pair<std::string, Role>>(const std::string&)> split;
    std::string_view separator;
};

/// A maze that passes `check`, with its least steps in a range. It climbs towards the range by moving the
/// start, the exit, the keys and the crates of a fresh maze, and takes another when that stalls. Only exact
/// answers and counts of tries decide, so a faster solver changes no byte. Throws `Error`, with the nearest
/// steps, if it gives up.
Rows maze_with_steps(const RowSource& source, StepRange range, const Limits& limits, Random& random);

}  // namespace keymaze::contest
