#pragma once

#include "editors/geometry/grouping.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {

/// Builds a maze from a group of levels, which must have a start. The maze's `reading` is left for
/// `report_reading` to fill in. Throws `Error`.
MazeData place_levels(const Group& group, const LevelGraph& level_graph, const LegendData& legend,
                      const ReadOptions& options);

}  // namespace keymaze::editor
