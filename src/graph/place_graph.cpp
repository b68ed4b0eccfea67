#include "graph/place_graph.hpp"

#include <algorithm>

namespace keymaze {
namespace {

constexpr std::size_t bytes_a_component = 600;

template <class Item>
void make_a_set(std::vector<Item>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

PlaceGraph::PlaceGraph(const MoveTable& moves, const CellComponents& components, Watchdog& watchdog)
    : moves_(moves), components_(components), watchdog_(watchdog) {
    list_ways();
    for (const Index start : task_.starts) {
        // A start keeps a place of its own, so that there is just one first state.
        const std::uint32_t component = components.of[start];
        stand_ins_.try_emplace(component, 1, component);
        places_of(component);
    }
    while (!unlinked_.empty()) {
        const auto [from, ways] = std::move(unlinked_.back());
        unlinked_.pop_back();
        for (const std::uint32_t component : ways.fixed) {
            for (const PlaceId to : places_of(component)) arcs.push_back({from, to});
        }
        for (const Approach& approach : ways.guarded) add_arcs(from, approach);
        watchdog.spend(500 * (1 + ways.fixed.size() + ways.guarded.size()));
    }
    make_a_set(arcs);
    drop_idle_nodes();
}

PlaceGraph::Approach PlaceGraph::approach(const Node& node, Direction way, std::uint32_t rest) const {
    return {&node, task_.open().test(node.cell) && task_.carries_on(node.cell, way) ? way : -1,
            task_.may_refuse(node) || !task_.open().test(node.cell) ? rest : 0};
}

void PlaceGraph::list_ways() {
    const auto& of = components_.of;
    const auto add_fixed = [&](std::size_t from, std::size_t to) {
        if (of[from] == of[to] && from != to && is_guarded(of[to])) ways_[of[to]].has_more_than_a_node = true;
        if (of[from] != of[to] && of[from] != 0) ways_[of[from]].fixed.push_back(of[to]);
    };
    task_.open().for_each_cell([&](Index cell) {
        if (moves_.cells[cell] & MoveTable::has_jumps)
            add_fixed(cell, moves_.cells.size() + task_.departure_at(cell)->hub);
        if (!(moves_.cells[cell] & MoveTable::has_other_steps)) return;
        moves_.for_each_step(cell, [&](Direction way, const MoveTable::Probe& probe) {
            if (probe.sort == probe.fixed) return add_fixed(cell, probe.to);
            std::vector<Approach>& guarded = ways_[of[cell]].guarded;
            if (const Index next = cell + moves_.offsets[way]; moves_.guarded.test(next)) {
                // After a bump the walker is where it was.
                guarded.push_back(
                    approach(*task_.node_at(next), way, task_.open().test(next) ? 0 : of[cell]));
            } else {
                const MoveTable::Slide slide = moves_.slide(next, way);
                guarded.push_back(approach(*slide.ahead, way, of[slide.end]));
            }
        });
        watchdog_.spend(100);
        allowance_.raise_to(bytes_a_component * ways_.size());
    });
    for (std::size_t hub = 0; hub < task_.hubs.size(); ++hub) {
        for (const Index stop : task_.hubs[hub]) add_fixed(moves_.cells.size() + hub, stop);
    }
    for (auto& [component, ways] : ways_) {
        make_a_set(ways.fixed);
        make_a_set(ways.guarded);
    }
}

const std::vector<std::uint32_t>& PlaceGraph::stand_ins(std::uint32_t component, int depth) {
    constexpr int deepest = 8;
    constexpr std::size_t most = 4;
    const auto [known, is_new] = stand_ins_.try_emplace(component, 1, component);
    if (!is_new || depth == deepest || component >= task_.open().end() ||
        !(is_guarded(component) || task_.passage(component).carries_on()))
        return known->second;

    std::vector<std::uint32_t> around;
    for (const std::uint32_t next : ways_[component].fixed)
        std::ranges::copy(stand_ins(next, depth + 1), std::back_inserter(around));
    make_a_set(around);
    const auto is_possible_around = [&](const Approach& approach) {
        return std::ranges::any_of(around, [&](std::uint32_t next) {
            return std::ranges::binary_search(ways_[next].guarded, approach);
        });
    };
    if (!around.empty() && around.size() <= most &&
        std::ranges::all_of(ways_[component].guarded, is_possible_around) &&
        watchdog_.fires(Technique::passing_places))
        known->second = std::move(around);
    return known->second;
}

PlaceGraph::PlaceId PlaceGraph::add_place(std::uint32_t component, Ways ways) {
    const bool is_a_node = is_guarded(component) && !ways.has_more_than_a_node;
    unlinked_.emplace_back(count(), std::move(ways));
    nodes.push_back(is_a_node ? task_.node_at(component) : nullptr);
    return count() - 1;
}

std::vector<PlaceGraph::PlaceId> PlaceGraph::places_of(std::uint32_t component) {
    if (component == won) return {won};
    std::vector<PlaceId>& places = places_[component];
    if (!places.empty()) return places;
    for (const std::uint32_t other : stand_ins(component))
        places.push_back(other == component ? add_place(component, ways_[component]) : places_of(other)[0]);
    // A walker may pass other cells that are left out, on its way off this one.
    if (stand_ins(component)[0] != component) {
        for (const std::uint32_t next : ways_[component].fixed) places_of(next);
    }
    return places;
}

void PlaceGraph::drop_idle_nodes() {
    is_idle.resize(task_.nodes.size());
    if (!watchdog_.is_on(Technique::idle_nodes)) return;
    const auto number = [&](const Node& node) { return &node - task_.nodes.data(); };
    for (const Node& node : task_.nodes) is_idle[number(node)] = task_.only_wears_out(node);
    for (const Arc& arc : arcs) {
        if (arc.node != nullptr && arc.from != arc.to) is_idle[number(*arc.node)] = false;
    }
    if (std::erase_if(arcs,
                      [&](const Arc& arc) { return arc.node != nullptr && is_idle[number(*arc.node)]; }) > 0)
        watchdog_.fires(Technique::idle_nodes);
}

PlaceGraph::PlaceId PlaceGraph::place_before(const Approach& approach) {
    splits_slides = true;
    const auto [known, is_new] = in_slides_.try_emplace(approach, count());
    if (is_new) add_place(0, {{}, {approach}});
    return known->second;
}

/// This follows `Task::play`.
std::vector<PlaceGraph::PlaceId> PlaceGraph::places_after(const Approach& approach, const Edge& edge) {
    const Index cell = approach.node->cell;
    if (!task_.open().test(cell)) return places_of(approach.rest);
    const Destination& destination = edge.destination;
    const std::uint32_t rest =
        destination.wins ? won : components_.of[destination.sends_to != 0 ? destination.sends_to : cell];
    if (approach.way < 0 || (destination.ends_the_move() && !destination.only_at_rest))
        return places_of(rest);

    const Direction way = eight_directions[approach.way];
    const Index next = cell + moves_.offsets[way];
    if (moves_.guarded.test(next)) return {place_before(this->approach(*task_.node_at(next), way, rest))};
    const MoveTable::Slide slide = moves_.slide(next, way);
    if (slide.ahead == nullptr) return places_of(components_.of[slide.end]);
    return {place_before(this->approach(*slide.ahead, way, components_.of[slide.end]))};
}

void PlaceGraph::add_arcs(PlaceId from, const Approach& approach) {
    for (const Edge& edge : task_.edges_of(*approach.node)) {
        for (const PlaceId to : places_after(approach, edge))
            arcs.push_back({from, to, approach.node, &edge});
    }
    if (approach.rest == 0 || !task_.open().test(approach.node->cell)) return;
    for (const PlaceId to : places_of(approach.rest)) arcs.push_back({from, to, approach.node});
}

}  // namespace keymaze
