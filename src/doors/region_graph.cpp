#include "doors/region_graph.hpp"

#include <algorithm>
#include <bit>

namespace keymaze {

RegionGraph::RegionGraph(const Task& its_task)
    : task(its_task),
      wanted(task.goal ? task.goal->flags : task.properties.read),
      door_of_marker_(task.properties.spent != 0 ? task.variables.size() : 0, unnumbered) {}

void RegionGraph::add_cell(Index cell) {
    Part& part = parts.emplace_back(Part{cell, task.node_at(cell)});
    if (part.node == nullptr) return;
    const NodeProperties& known = task.properties_of(*part.node);
    part.needs = known.needs;
    part.is_exit = known.wins;
    if (known.wins) wanted &= known.needs;
    if (known.spends == 0) return;
    if (door_of_marker_[known.marker] == unnumbered) {
        door_of_marker_[known.marker] = door_flags.size();
        door_flags.push_back(std::countr_zero(known.spends));
    }
    part.door = door_of_marker_[known.marker];
}

void RegionGraph::link(const std::vector<std::pair<PartId, PartId>>& arcs,
                       const std::vector<std::pair<PartId, std::uint8_t>>& keys) {
    neighbours_.assign(parts.size(), arcs);
    keys_.assign(parts.size(), keys);
    list_cells_of_doors();
}

void RegionGraph::list_cells_of_doors() {
    if (door_flags.empty()) return;
    std::vector<std::pair<std::uint32_t, PartId>> cells;
    for (PartId part = 0; part < parts.size(); ++part) {
        if (parts[part].door) cells.emplace_back(*parts[part].door, part);
    }
    cells_.assign(door_flags.size(), cells);
    std::vector<bool> is_seen(parts.size());
    std::vector<PartId> joined;
    for (std::uint32_t door = 0; door < door_flags.size(); ++door) {
        joined.clear();
        const auto join = [&](PartId part) {
            if (parts[part].door != door || parts[part].is_exit || is_seen[part]) return;
            is_seen[part] = true;
            joined.push_back(part);
        };
        join(cells_of(door)[0]);
        // NOLINTNEXTLINE(modernize-loop-convert): it grows.
        for (std::size_t next = 0; next < joined.size(); ++next)
            std::ranges::for_each(neighbours(joined[next]), join);
        is_compact_.push_back(joined.size() == cells_of(door).size());
    }
}

}  // namespace keymaze
