#include "graph/cell_components.hpp"

#include <set>

#include "search/components.hpp"

namespace keymaze {

void CellComponents::for_each_next(std::uint32_t place, const auto& visit) const {
    if (place >= first_hub_) {
        for (const std::uint32_t stop : task_.hubs[place - first_hub_]) visit(stop);
        return;
    }
    if (moves_.cells[place] & MoveTable::has_jumps) visit(first_hub_ + task_.departure_at(place)->hub);
    moves_.for_each_step(place, [&](Direction, const MoveTable::Probe& probe) {
        if (probe.sort == probe.fixed || (pickups_ == Pickups::are_floor && is_pickup(probe.to)))
            visit(probe.to);
    });
}

CellComponents::CellComponents(const MoveTable& moves, Pickups pickups, Watchdog& watchdog)
    : moves_(moves), pickups_(pickups), allowance_(watchdog) {
    const std::size_t places = first_hub_ + task_.hubs.size(), bytes = 2 * places * sizeof(std::uint32_t);
    allowance_.raise_to(bytes);
    of.resize(places);
    std::vector<std::uint32_t> heights(places);
    ComponentSearch<std::uint32_t> search;
    const auto enter = [&](std::uint32_t place) {
        heights[place] = search.enter(place);
        for_each_next(place, [&](std::uint32_t next) {
            if (heights[next] == 0) return search.add_arc(next);
            if (of[next] == unset) search.close_loop(heights[next]);
        });
        allowance_.raise_to(bytes + search.bytes());
        watchdog.spend(40);
    };
    const auto name_component = [&](std::span<const std::uint32_t> component) {
        const std::uint32_t first = std::ranges::min(component);
        for (const std::uint32_t place : component) of[place] = first;
    };
    for (std::uint32_t first = 0; first < task_.open().end(); ++first) {
        if (task_.open().test(first) && heights[first] == 0) enter(first);
        while (!search.is_over()) {
            const std::optional<std::uint32_t> next = search.take_arc();
            if (!next) {
                search.leave(name_component);
            } else if (heights[*next] == 0) {
                enter(*next);
            } else if (of[*next] == unset) {
                search.close_loop(heights[*next]);
            }
        }
    }
}

bool CellComponents::can_all_be_undone() const {
    assert(!task_.properties.has_slides);
    std::set<std::pair<std::uint32_t, std::uint32_t>> crossings;
    std::vector<bool> seen(of.size());
    std::vector<std::uint32_t> stack;
    const auto reach = [&](std::uint32_t place) {
        if (!seen[place]) stack.push_back(place);
        seen[place] = true;
    };
    for (int walker = 0; walker < task_.walkers(); ++walker)
        reach(task_.position(task_.first_state(), walker));
    bool enters_each_lock = true;
    while (!stack.empty()) {
        const std::uint32_t from = stack.back();
        stack.pop_back();
        const auto cross = [&](std::uint32_t to) {
            if (of[from] != of[to]) crossings.emplace(of[from], of[to]);
            reach(to);
        };
        for_each_next(from, [&](std::uint32_t to) {
            // A walker who has been put on a lock without opening it may not be able to get back there.
            enters_each_lock &= to >= first_hub_ || !moves_.guarded.test(to) || is_pickup(to);
            cross(to);
        });
        if (from >= first_hub_) continue;
        moves_.for_each_step(from, [&](Direction, const MoveTable::Probe& probe) {
            const Node* node = probe.sort == probe.guarded ? task_.node_at(probe.to) : nullptr;
            if (node == nullptr) return;
            for (const Edge& edge : task_.edges_of(*node)) {
                enters_each_lock &= edge.destination.sends_to == 0;
                if (!edge.destination.wins) cross(probe.to);
            }
        });
    }
    return enters_each_lock && std::ranges::all_of(crossings, [&](auto way) {
               return crossings.contains({way.second, way.first});
           });
}

}  // namespace keymaze
