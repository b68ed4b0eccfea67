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
        if (task_.goal) graph_.wanted = flags_for(*task_.goal);
        std::ranges::for_each(places_.arcs, std::bind_front(&RegionFinder::note_cell, this));
        if (!std::ranges::all_of(places_.arcs, std::bind_front(&RegionFinder::add_arc, this))) return {};
        std::erase_if(arcs_, [](const auto& arc) { return arc.first == arc.second; });
        const auto has_a_way_back = [&](const auto& arc) { return arcs_.contains({arc.second, arc.first}); };
        if (!std::ranges::all_of(arcs_, has_a_way_back)) return {};

        std::vector<std::pair<PartId, std::uint8_t>> keys;
        for (const auto& [node, key] : keys_) {
            if (!key.can_be_fetched) return {};
            for (const int flag : flags_of_key(*node)) keys.emplace_back(key.part, flag);
        }
        if (!fits_) return {};
        for (const Index start : task_.starts) graph_.starts.push_back(parts_[places_.places_at(start)[0]]);
        graph_.link({arcs_.begin(), arcs_.end()}, keys);
        return std::move(graph_);
    }

private:
    struct Key {
        PartId part;
        bool can_be_fetched = false;  ///< By any walker who is in that part.
    };

    /// A simple door or exit, or one that asks for a count.
    bool is_lock(const Node* node) const {
        if (node == nullptr || is_key(task_, node)) return false;
        const NodeProperties& known = task_.properties_of(*node);
        return known.is_simple ||
               (is_on_plain_ground(*node) && node->edges.count == 1 && !known.reads_arbitrary &&
                known.sort == NodeProperties::lock && !task_.edges_of(*node)[0].has_effects() &&
                task_.edges_of(*node)[0].destination.sends_to == 0);
    }
    /// A simple key, or a kept one that is counted.
    bool is_plain_key(const Node& node) const {
        const Edge& edge = task_.edges_of(node)[0];
        const auto is_about_counting = [&](const auto& item) {
            const Use use = task_.properties.uses[item.variable];
            return use == Use::rising_counter || use == Use::pruning ||
                   (use == Use::marker && task_.variables[item.variable].first == 0);
        };
        return task_.properties_of(node).is_simple ||
               (is_on_plain_ground(node) && node.edges.count <= 2 && edge.guard.flags == 0 &&
                !(edge.raises & task_.properties.spent) &&
                std::ranges::all_of(task_.conditions_of(edge.guard), is_about_counting) &&
                std::ranges::all_of(task_.effects_of(edge), is_about_counting));
    }
    bool is_on_plain_ground(const Node& node) const {
        return task_.open().test(node.cell) && !task_.passage(node.cell).carries_on() &&
               std::ranges::count(task_.starts, node.cell) == 0;
    }

    int new_flag() {
        fits_ &= free_flags_ != 0;
        const int flag = std::countr_zero(free_flags_) % max_flags;
        free_flags_ &= ~flag_bit(flag);
        return flag;
    }
    int flag_of(VariableId counter) {
        return counted_flags_.contains(counter) ? counted_flags_[counter]
                                                : counted_flags_[counter] = new_flag();
    }

    /// Each condition becomes a threshold.
    FlagSet flags_for(const Guard& guard) {
        FlagSet flags = guard.flags;
        for (const Condition& condition : task_.conditions_of(guard)) {
            const int counted = flag_of(condition.variable);
            const std::int64_t least = condition.least - task_.variables[condition.variable].first;
            fits_ &= task_.properties.uses[condition.variable] == Use::rising_counter;
            const auto known =
                std::ranges::find_if(graph_.thresholds, [&](const RegionGraph::Threshold& one) {
                    return one.counted == counted && one.least == least;
                });
            if (known != graph_.thresholds.end()) {
                flags |= flag_bit(known->flag);
            } else {
                graph_.thresholds.push_back({counted, new_flag(), least});
                flags |= flag_bit(graph_.thresholds.back().flag);
            }
        }
        return flags;
    }

    /// A key that counts for several is listed so many times.
    std::vector<int> flags_of_key(const Node& node) {
        constexpr int greatest_worth = 100;
        const Edge& edge = task_.edges_of(node)[0];
        std::vector<int> flags;
        for_each_bit(edge.raises, [&](int flag) { flags.push_back(flag); });
        for (const Effect& effect : task_.effects_of(edge)) {
            if (task_.properties.uses[effect.variable] != Use::rising_counter) continue;
            fits_ &= effect.value <= greatest_worth;
            flags.insert(flags.end(), std::min(effect.value, greatest_worth), flag_of(effect.variable));
        }
        return flags;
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
        if (is_new && !task_.properties_of(*arc.node).is_simple) {
            const Edge& edge = task_.edges_of(*arc.node)[0];
            graph_.parts.back().needs = flags_for(edge.guard);
            graph_.parts.back().is_exit = edge.destination.wins;
        }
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
            Key& key = keys_.try_emplace(arc.node, Key{to}).first->second;
            key.can_be_fetched |= node_in(arc.to) == arc.node || (from == to && !is_on_worn_cell);
            if (!is_plain_key(*arc.node) || key.part != to) return false;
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
    FlagSet free_flags_ = ~(task_.properties.read | task_.properties.raised);
    std::map<VariableId, int> counted_flags_;
    bool fits_ = task_.first_flags == 0;
};

}  // namespace

std::optional<RegionGraph> regions_of_places(const Task& task, const PlaceGraph& places) {
    return RegionFinder(task, places).find();
}

}  // namespace keymaze
