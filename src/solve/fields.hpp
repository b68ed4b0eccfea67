// A number for every cell of a maze, for pictures and for policies. Each is linear in the cells.
#pragma once

#include <array>

#include "maze/maze_data.hpp"
#include "solve/wave.hpp"

namespace keymaze {

/// The least steps from a start to each cell, without a key and with one. Needs one kept kind.
std::array<Wave, 2> steps_from_start(const MazeData& maze);

/// The least steps from each cell to the goal, without a key and with one. Needs one kept kind.
std::array<Wave, 2> steps_to_goal(const MazeData& maze);

/// The least steps from a start to each cell with every door shut, or with every door open.
Wave steps_ignoring_keys(const MazeData& maze, bool doors_are_open);

}  // namespace keymaze
