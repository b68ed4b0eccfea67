// Finds the ways in which a map may have been misread. Each is reported as a *doubt*: a warning that says how
// to settle the question.
#pragma once

#include "editors/geometry/grouping.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {

/// Fills in `maze.reading` for a maze that was built from this group. Throws `Error` for an unmatched thing
/// if the legend has `unmatched = "error"`.
void report_reading(MazeData& maze, const Group& group, const LegendData& legend, bool has_stated_goal);

/// Doubts about rules that match nothing in a file, but may have been meant for something that was ignored.
std::vector<std::string> doubt_unused_rules(const LevelGraph& level_graph, const LegendData& legend);

/// Two parts of `report_reading`. The first lints the finished maze, and the second the objects whose shapes
/// fit their cells badly.
void lint_maze(MazeData& maze, const LegendData& legend);
void lint_geometry(Section& section);

}  // namespace keymaze::editor
