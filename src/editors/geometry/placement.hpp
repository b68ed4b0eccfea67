#pragma once

#include "editors/geometry/grouping.hpp"
#include "level/maze_data.hpp"

namespace keymaze::editor {

/// Makes a maze of some levels, which must have a start. Its reading is left to be filled in. Throws `Error`.
MazeData place_levels(const Group& group, const LevelGraph& level_graph, const LegendData& legend,
                      const ReadOptions& options);

}  // namespace keymaze::editor
