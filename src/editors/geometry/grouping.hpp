#pragma once

#include "editors/geometry/level_graph.hpp"

namespace keymaze::editor {

/// The levels that make one maze.
struct Group {
    std::string name;
    Sections sections;
    bool is_storey = false;  ///< Whether other levels of the same world lie above or below.
};

/// Assigns each section to a plane, and groups the planes into mazes. Planes form one maze if portals or
/// switches connect them, or if the legend says so.
std::vector<Group> group_levels(LevelGraph& level_graph, const Drawing& drawing, const LegendData& legend);

}  // namespace keymaze::editor
