#pragma once

#include "editors/geometry/level_graph.hpp"

namespace keymaze::editor {

/// The levels that make one maze.
struct Group {
    std::string name;
    Sections sections;
    bool is_storey = false;  ///< More of its world lies above or below it.
};

/// Gives each site its plane. Planes are one maze if portals or wires join them, or if the legend says so.
std::vector<Group> group_levels(LevelGraph& level_graph, const Drawing& drawing, const LegendData& legend);

}  // namespace keymaze::editor
