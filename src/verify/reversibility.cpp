#include "verify/reversibility.hpp"

#include <deque>
#include <map>

#include "search/state_table.hpp"

namespace keymaze {

void ReversibilityProof::open_every_lock(MutableState state) const {
    state[0] = ~FlagSet{0};
    for (VariableId number = 0; number < task_.variables.size(); ++number) {
        const Variable& variable = task_.variables[number];
        if (task_.properties.uses[number] != Use::arbitrary) variable.bits.set(state, variable.most);
    }
}

std::optional<bool> ReversibilityProof::enter(MutableState state, const Node& node) const {
    const auto holds = [&](const Condition& condition) {
        return !is_inventory(condition) || task_.holds(condition, state);
    };
    for (const Edge& edge : task_.edges_of(node)) {
        if ((edge.guard.flags & ~flags_of(state)) ||
            !std::ranges::all_of(task_.conditions_of(edge.guard), holds))
            continue;
        state[0] |= edge.raises;
        for (const Effect& effect : task_.effects_of(edge)) {
            if (is_inventory(effect)) task_.apply(effect, state);
        }
        return edge.destination.wins || task_.meets_goal(state);
    }
    return {};
}

/// This plays with every lock open, so only the walkers and the arbitrary variables change.
bool ReversibilityProof::map_places() {
    std::map<std::vector<std::int64_t>, int> bits;
    const auto pass_for = [&](const Node& node) -> Passes {
        const Guard& guard = task_.edges_of(node).back().guard;
        std::vector<std::int64_t> name{static_cast<std::int64_t>(guard.flags)};
        for (const Condition& condition : task_.conditions_of(guard)) {
            if (is_inventory(condition)) name.insert(name.end(), {condition.variable, condition.least});
        }
        if (name.size() == 1 && guard.flags == 0) return 0;
        return Passes{1} << bits.try_emplace(std::move(name), bits.size()).first->second % 64;
    };

    PackedState state = task_.first_state(), next = state;
    StateTable<bool> places(state.size(), watchdog_);
    const auto place_of = [&] {
        components_.gather(next);
        return static_cast<std::uint32_t>(places.insert(next).first);
    };
    open_every_lock(next);
    std::size_t arc_count = place_of();
    for (std::uint32_t from = home; from < places.size(); ++from) {
        std::ranges::copy(places.state(StateId{from}), state.begin());
        std::vector<Arc>& arcs = arcs_.emplace_back();
        macros_.for_each_successor(state, next, [&](GuardedMove last, Steps, bool wins) {
            const Node* node = last.move.jump == 0
                                   ? task_.node_at(last.from + task_.open().offset(last.move.direction))
                                   : nullptr;
            arcs.push_back(
                {from, wins ? goal : place_of(), last, node, node != nullptr && !wins ? pass_for(*node) : 0});
        });
        allowance_.raise_to(2 * (arc_count += arcs.size() + 2) * sizeof(Arc));
    }
    return bits.size() <= 64;
}

std::vector<std::vector<ReversibilityProof::Passes>> ReversibilityProof::least_passes(bool is_outward) const {
    std::vector<std::vector<std::pair<std::uint32_t, Passes>>> ways(arcs_.size());
    for (const std::vector<Arc>& arcs : arcs_) {
        for (const Arc& arc : arcs) {
            if (arc.to != goal)
                ways[is_outward ? arc.from : arc.to].emplace_back(is_outward ? arc.to : arc.from, arc.passes);
        }
    }
    // The smaller sets go first, so none is kept that a later one would replace.
    std::array<std::vector<std::pair<std::uint32_t, Passes>>, 65> by_size{{{{home, 0}}}};
    std::vector<std::vector<Passes>> least(arcs_.size());
    for (auto& stack : by_size) {
        while (!stack.empty()) {
            const auto [place, passes] = stack.back();
            stack.pop_back();
            watchdog_.spend(20 + least[place].size());
            if (std::ranges::any_of(least[place],
                                    [&, all = passes](Passes known) { return (known & ~all) == 0; }))
                continue;
            least[place].push_back(passes);
            for (const auto& [next, more] : ways[place])
                by_size[count_bits(passes | more)].emplace_back(next, passes | more);
        }
    }
    return least;
}

bool ReversibilityProof::is_proved() {
    assert(suits(task_));
    if (!map_places()) return false;
    const auto outward = least_passes(/*is_outward=*/true), homeward = least_passes(/*is_outward=*/false);
    for (std::size_t place = 0; place < arcs_.size(); ++place) {
        for (const Passes held : outward[place]) {
            watchdog_.spend(homeward[place].size());
            if (std::ranges::none_of(homeward[place], [&](Passes asked) { return (asked & ~held) == 0; }))
                return false;
        }
    }
    return true;
}

bool ReversibilityProof::spends(State state, const Arc& arc) const {
    if (arc.node == nullptr) return false;
    const NodeProperties& node = task_.properties_of(*arc.node);
    return node.sort == NodeProperties::toll && task_.value(state, node.marker) == 0;
}

void ReversibilityProof::spread(Flood& flood) const {
    for (std::vector<std::uint64_t> before; std::exchange(before, flood.state) != flood.state;) {
        std::vector<const Arc*> arcs = std::exchange(flood.waiting, {});
        for (; !arcs.empty(); watchdog_.spend(10)) {
            const Arc& arc = *arcs.back();
            arcs.pop_back();
            std::optional<bool> wins = false;
            if (arc.node != nullptr)
                wins = spends(flood.state, arc) ? std::nullopt : enter(flood.state, *arc.node);
            // A key that is out of order can be crossed now, and picked up later.
            if (!wins ||
                (arc.node != nullptr && (task_.edges_of(*arc.node)[0].guard.flags & ~flags_of(flood.state))))
                flood.waiting.push_back(&arc);
            if (!wins) continue;
            flood.wins = *wins;
            if (flood.wins) return;
            if (flood.places[arc.to]) continue;
            flood.places[arc.to] = true;
            for (const Arc& next : arcs_[arc.to]) arcs.push_back(&next);
        }
    }
}

/// If a task can be won without spending another key, no spending can spoil that, so the search goes no
/// further there.
std::optional<std::vector<GuardedMove>> ReversibilityProof::find_loss() {
    const Arc beginning{home, home, {}, nullptr, 0};
    std::vector<Flood> floods{{task_.first_state(), std::vector<bool>(arcs_.size()), {&beginning}}};
    StateTable<bool> seen(task_.first_state().size(), watchdog_);
    while (!floods.empty()) {
        Flood flood = std::move(floods.back());
        floods.pop_back();
        ++watchdog_.progress.states;
        spread(flood);
        if (flood.wins) continue;
        bool goes_on = false;
        for (PackedState state; const Arc* arc : flood.waiting) {
            const std::optional<bool> wins =
                spends(flood.state, *arc) ? enter(state = flood.state, *arc->node) : std::nullopt;
            goes_on |= wins.has_value();
            if (wins != false || !seen.insert(state).second) continue;
            floods.push_back({state, flood.places, flood.waiting, flood.opened});
            floods.back().opened.push_back(task_.properties_of(*arc->node).marker);
        }
        if (!goes_on) return moves_through(flood.opened);
    }
    return {};
}

/// Each leg is a breadth-first search for the nearest pickup, or for the next toll.
std::vector<GuardedMove> ReversibilityProof::moves_through(std::span<const VariableId> tolls) const {
    std::vector<GuardedMove> actions;
    PackedState state = task_.first_state(), next;
    std::vector<const Arc*> came_by(arcs_.size());
    std::deque<std::uint32_t> queue{home};
    for (std::uint32_t start = home; !queue.empty() && !tolls.empty();) {
        const std::uint32_t place = queue.front();
        queue.pop_front();
        for (const Arc& arc : arcs_[place]) {
            watchdog_.spend(20);
            next = state;
            if (arc.to == goal || (spends(state, arc) && task_.properties_of(*arc.node).marker != tolls[0]) ||
                (arc.node != nullptr && !enter(next, *arc.node)))
                continue;
            if (next != state) {
                const auto leg = actions.size();
                for (const Arc* back = &arc; back != nullptr;
                     back = back->from == start ? nullptr : came_by[back->from])
                    actions.push_back(back->last);
                std::ranges::reverse(std::span(actions).subspan(leg));
                if (spends(state, arc)) tolls = tolls.subspan(1);
                state = next;
                std::ranges::fill(came_by, nullptr);
                queue = {start = arc.to};
                break;
            }
            if (came_by[arc.to] != nullptr) continue;
            came_by[arc.to] = &arc;
            queue.push_back(arc.to);
        }
    }
    return actions;
}

}  // namespace keymaze
