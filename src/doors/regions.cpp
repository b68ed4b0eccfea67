#include "doors/regions.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace keymaze {

Regions::Regions(const Task& its_task, Ledges ledges) : RegionGraph(its_task), ledges_(ledges) {
    parts.reserve(task.nodes.size() + areas_.count());
    areas_.special.for_each_cell([&](Index cell) {
        special_cells_.add(cell);
        add_cell(cell);
    });
    first_area_ = parts.size();
    first_hub_ = first_area_ + areas_.count();
    parts.resize(first_hub_ + task.hubs.size());

    arcs_.reserve(4 * first_area_);
    for (PartId part = 0; part < first_area_; ++part) {
        const Index cell = parts[part].cell;
        if (task.open().test(cell)) add_arcs_from(part, cell);
        for (const Direction way : task.ways()) {
            const Index from = cell + task.open().offset(way);
            if (const AreaId area = areas_.at(from); area != Areas::none && can_cross(from, opposite(way)))
                arcs_.emplace_back(first_area_ + area, part);
        }
        for (const Edge& edge :
             parts[part].node != nullptr ? task.edges_of(*parts[part].node) : std::span<const Edge>()) {
            if (edge.destination.sends_to != 0)
                arcs_.emplace_back(part, part_for_arrival(edge.destination.sends_to));
        }
    }
    for (std::uint32_t hub = 0; hub < task.hubs.size(); ++hub) {
        for (const Index stop : task.hubs[hub]) arcs_.emplace_back(first_hub_ + hub, part_for_arrival(stop));
    }
    for (const Index start : task.starts) starts.push_back(part_for_arrival(start));

    std::vector<std::pair<PartId, std::uint8_t>> keys;
    for (AreaId area = 0; area < areas_.count(); ++area) {
        for (const std::uint32_t node : areas_.pickups_in(area))
            for_each_bit(task.properties.nodes[node].gives,
                         [&](int flag) { keys.emplace_back(first_area_ + area, flag); });
    }
    link(std::exchange(arcs_, {}), keys);
}

bool Regions::can_cross(Index from, Direction way) const {
    const Index to = from + task.open().offset(way);
    if (!task.open().test(to)) return areas_.special.test(to) && is_straight(way);
    if (ledges_ == Ledges::heeded) return task.allows(from, way);
    const auto is_open = [&](Index cell, Direction side) {
        return task.passage(cell).may_leave(side) || task.passage(cell).may_enter(opposite(side));
    };
    const auto is_open_towards = [&](Direction part) {
        return is_open(from, part) && is_open(to, opposite(part));
    };
    return is_straight(way) ? is_open_towards(way)
                            : is_open_towards(horizontal_part(way)) && is_open_towards(vertical_part(way)) &&
                                  task.clears_corners(from, way);
}

void Regions::add_arcs_from(PartId part, Index cell) {
    for (const Direction way : task.ways()) {
        if (can_cross(cell, way)) arcs_.emplace_back(part, *part_of(cell + task.open().offset(way)));
    }
    if (const Departure* departure = task.departure_at(cell))
        arcs_.emplace_back(part, first_hub_ + departure->hub);
}

PartId Regions::part_for_arrival(Index cell) {
    if (task.node_at(cell) == nullptr) return *part_of(cell);
    const auto [known, is_new] = arrivals_.try_emplace(cell, parts.size());
    if (is_new) {
        parts.emplace_back();
        add_arcs_from(known->second, cell);
    }
    return known->second;
}

std::optional<PartId> Regions::part_of(Index cell) const {
    if (special_cells_.contains(cell)) return special_cells_[cell];
    const AreaId area = areas_.at(cell);
    return area != Areas::none ? std::optional(first_area_ + area) : std::nullopt;
}

}  // namespace keymaze
