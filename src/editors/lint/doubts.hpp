// The ways in which a map may not mean what it was read as. Each doubt says how to settle it.
#pragma once

#include "editors/geometry/grouping.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {

/// Fills in the reading of a maze that was made of these levels. Throws `Error` where the legend refuses what
/// is unmatched.
void report_reading(MazeData& maze, const Group& group, const LegendData& legend, bool has_stated_goal);

/// The rules that match nothing in a file, of those that may have been meant for something that it ignored.
std::vector<std::string> doubt_unused_rules(const LevelGraph& level_graph, const LegendData& legend);

/// Parts of `report_reading`: what is odd in the maze as a whole, and the objects that fit their cells badly.
void lint_maze(MazeData& maze, const LegendData& legend);
void lint_geometry(Section& section);

}  // namespace keymaze::editor
