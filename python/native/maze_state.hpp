#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "keymaze/maze.hpp"

namespace keymaze::python {

/// All of a maze in plain values, for pickling. Stored pickles depend on this: docs/compatibility.md.
struct MazeState {
    using Thing =
        std::tuple<int, int, std::string, std::optional<int>, std::uint32_t>;  ///< x, y, role, kind, object.
    using Part = std::tuple<int, int, int, int, std::int64_t, std::int64_t, std::string>;  ///< As `Area`.

    int width = 0, height = 0;
    std::string open;  ///< A bit a cell in reading order, from the lowest bit; each row starts a new byte.
    std::vector<Thing> features;
    std::vector<std::pair<std::string, bool>> kinds;  ///< The name, and whether it is spent.
    std::string goal, name;
    std::vector<Part> areas;
    std::vector<std::string> labels;
};

MazeState state_of(const Maze& maze);
/// Throws `Error` if the state is no maze's.
Maze maze_from(const MazeState& state);

}  // namespace keymaze::python
