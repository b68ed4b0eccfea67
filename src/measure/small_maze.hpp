#pragma once

#include <bitset>

#include "keymaze/measure.hpp"
#include "level/maze_data.hpp"

namespace keymaze {

/// A bit for each `Measure`.
using MeasureSet = std::bitset<names<Measure>.size()>;

/// Whether a maze is at most 16x16, and is bare walls or has one walker, at most one kept kind, the goal
/// `exit` and no other mechanic. A set of its cells then fits in four words.
bool is_small_and_plain(const MazeData& maze);

/// For such a maze. It takes a few microseconds.
Measures measure_small(const MazeData& maze, MeasureSet wanted);

}  // namespace keymaze
