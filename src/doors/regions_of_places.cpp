#include "doors/regions_of_places.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <set>

#include "search/components.hpp"

namespace keymaze {
namespace {

using PlaceId = PlaceGraph::PlaceId;

bool is_key(const Task& task, const Node* node) {
    return node != nullptr && task.properties_of(*node).sort == NodeProperties::pickup;
}

/// By place: its strongly connected component, by the moves that nothing can bar.
std::vector<std::uint32_t> number_regions(const Task& task, const PlaceGraph& places) {
    std::vector<std::pair<PlaceId, PlaceId>> pairs;
    for (const PlaceGraph::Arc& arc : places.arcs) {
        if (arc.node == nullptr || (is_key(task, arc.node) && arc.to != PlaceGraph::won))
            pairs.emplace_back(arc.from, arc.to);
    }
    Grouped<PlaceId> next;
    next.assign(places.count(), pairs);
    return strong_components(places.count(), [&](PlaceId place) { return next[place]; });
}

class RegionFinder {
public:
    RegionFinder(const Task& task, const PlaceGraph& places)
        : task_(task), places_(places), graph_(task), parts_(number_regions(task, places)) {
        graph_.parts.resize(places.count());
    }

    std::optional<RegionGraph> find() && {
        std::ranges::for_each(places_.arcs, std::bind_front(&RegionFinder::note_cell, this));
        if (!std::ranges::all_of(places_.arcs, std::bind_front(&RegionFinder::add_arc, this))) return {};
        std::erase_if(arcs_, [](const auto& arc) { return arc.first == arc.second; });
        const auto has_a_way_back = [&](const auto& arc) { return arcs_.contains({arc.second, arc.first}); };
        if (!std::ranges::all_of(arcs_, has_a_way_back)) return {};

        std::vector<std::pair<PartId, std::uint8_t>> keys;
        for (const auto& [node, key] : keys_) {
            if (!key.can_be_fetched) return {};
            keys.emplace_back(key.part, std::countr_zero(task_.properties_of(*node).gives));
        }
        for (const Index start : task_.starts) graph_.starts.push_back(parts_[places_.places_at(start)[0]]);
        graph_.link({arcs_.begin(), arcs_.end()}, keys);
        return std::move(graph_);
    }

private:
    struct Key {
        PartId part;
        bool can_be_fetched = false;  ///< By any walker who is in that part.
    };

    bool is_lock(const Node* node) const {
        return node != nullptr && task_.properties_of(*node).is_simple && !is_key(task_, node);
    }
    bool only_wears_out(const Node* node) const { return node != nullptr && task_.only_wears_out(*node); }
    const Node* node_in(PlaceId place) const { return places_.nodes[place]; }

    /// Gives each lock a part. A lock's or a single-use cell's own cell may be a place, which is in no region
    /// yet. The first belongs to its lock, and the second to the region that a walker steps off into.
    void note_cell(const PlaceGraph::Arc& arc) {
        if (arc.node == nullptr && only_wears_out(node_in(arc.from))) parts_[arc.from] = parts_[arc.to];
        if (!is_lock(arc.node)) return;
        const auto [lock, is_new] = locks_.try_emplace(arc.node, graph_.parts.size());
        if (is_new) graph_.add_cell(arc.node->cell);
        if (arc.to != PlaceGraph::won && node_in(arc.to) == arc.node) parts_[arc.to] = lock->second;
    }

    /// False if the arc is not of a kind that a game of keys and doors has.
    bool add_arc(const PlaceGraph::Arc& arc) {
        const bool wins = arc.to == PlaceGraph::won, is_on_worn_cell = only_wears_out(node_in(arc.from));
        const PartId from = parts_[arc.from], to = wins ? from : parts_[arc.to];
        if (is_lock(arc.node) && arc.edge != nullptr) {
            arcs_.insert({{from, locks_[arc.node]}, {locks_[arc.node], to}});
            return !is_on_worn_cell;
        }
        if (wins || graph_.parts[to].node != nullptr) return false;
        // A walker is put on a node, or stays on one, without entering it.
        if (node_in(arc.to) != nullptr && node_in(arc.to) != arc.node) return false;
        // A slide that a lock stops, and a step onto a single-use cell, only lead about within a region.
        if (is_lock(arc.node) || only_wears_out(arc.node)) return from == to;

        if (is_key(task_, arc.node)) {
            if (!task_.properties_of(*arc.node).is_simple) return false;
            if (task_.properties_of(*arc.node).gives != 0) {
                Key& key = keys_.try_emplace(arc.node, Key{to}).first->second;
                key.can_be_fetched |= node_in(arc.to) == arc.node || (from == to && !is_on_worn_cell);
                if (key.part != to) return false;
            }
        } else if (arc.node != nullptr) {
            return false;
        }
        arcs_.emplace(from, to);
        return from == to || graph_.parts[from].node != nullptr;
    }

    const Task& task_;
    const PlaceGraph& places_;
    RegionGraph graph_;
    std::vector<PartId> parts_;  ///< By place.
    std::map<const Node*, PartId> locks_;
    std::map<const Node*, Key> keys_;
    std::set<std::pair<PartId, PartId>> arcs_;
};

}  // namespace

std::optional<RegionGraph> regions_of_places(const Task& task, const PlaceGraph& places) {
    return task.properties.has_simple_goal ? RegionFinder(task, places).find() : std::nullopt;
}

}  // namespace keymaze
