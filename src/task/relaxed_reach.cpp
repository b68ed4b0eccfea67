#include "task/relaxed_reach.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace keymaze {

RelaxedReach::RelaxedReach(const Task& task, State state, Watchdog& watchdog, bool keeps_rounds)
    : task_(task),
      watchdog_(watchdog),
      keeps_rounds_(keeps_rounds),
      flags_(flags_of(state)),
      area_rounds_(areas_.count(), unreached),
      stood_(task.open().width(), task.open().height()),
      entered_(stood_),
      hub_is_used_(task.hubs.size()),
      cell_rounds_(keeps_rounds ? stood_.end() : 0) {
    spend(300 + stood_.end() / 64 + 4 * task.variables.size());
    if (task.properties.has_slides || task.is_scripted())
        std::fill_n(slid_on_.begin(), task.ways().size(), stood_);
    for (const Assignment& effect : task.scripts.each_move) assignments_.emplace_back(&effect, 0);
    ranges_.reserve(task.variables.size());
    for (const Variable& variable : task.variables)
        ranges_.push_back({variable.bits.get(state), variable.bits.get(state)});
    if (!task.crates.is_empty()) widen_by_crates(state);
    for (int walker = 0; walker < task.walkers(); ++walker) stand(Task::position(state, walker));
    do {
        for (const Waiting& move : std::exchange(waiting_, {})) try_move(move.from, move.way);
        spread();
    } while (apply_effects());
    can_win_ |= task.goal && may_hold(*task.goal);
}

void RelaxedReach::spend(std::uint64_t work) {
    work_ += work;
    watchdog_.spend(work);
}

bool RelaxedReach::may_hold(FlagSet flags, std::span<const Condition> conditions) const {
    return (flags & ~flags_) == 0 && std::ranges::all_of(conditions, [&](const Condition& condition) {
               const Range range = ranges_[condition.variable];
               return condition.least <= range.most && range.least <= condition.most;
           });
}

void RelaxedReach::spread() {
    while (!fresh_areas_.empty() || !fresh_cells_.empty()) {
        if (!fresh_areas_.empty()) {
            const AreaId area = fresh_areas_.back();
            fresh_areas_.pop_back();
            for (const std::uint32_t node : areas_.pickups_in(area)) note_edges(task_.nodes[node]);
            for (const auto [from, way] : areas_.exits_of(area)) try_move(from, way);
            continue;
        }
        const Index cell = fresh_cells_.back();
        fresh_cells_.pop_back();
        for (const Direction way : task_.ways()) try_move(cell, way);
        const Departure* departure = task_.departure_at(cell);
        if (departure == nullptr || hub_is_used_[departure->hub]) continue;
        hub_is_used_[departure->hub] = true;
        for (const Index stop : task_.hubs[departure->hub]) stand(stop);
    }
}

void RelaxedReach::stand(Index cell) {
    if (!areas_.special.test(cell)) {
        const AreaId area = areas_.at(cell);
        if (area_rounds_[area] != unreached) return;
        area_rounds_[area] = round();
        return fresh_areas_.push_back(area);
    }
    if (stood_.test(cell)) return;
    stood_.set(cell);
    fresh_cells_.push_back(cell);
    // A walker who is put on a node takes none of its edges.
    if (const Node* node = task_.node_at(cell);
        (node == nullptr || task_.properties_of(*node).is_fixed) && task_.script_at(cell) == nullptr)
        enter(cell);
}

void RelaxedReach::enter(Index cell) {
    if (entered_.test(cell)) return;
    entered_.set(cell);
    if (keeps_rounds_) cell_rounds_[cell] = round();
    if (const Node* node = task_.node_at(cell)) note_edges(*node);
    if (task_.script_at(cell) != nullptr) note_stages(cell);
}

void RelaxedReach::note_edges(const Node& node) {
    for (const Edge& edge : task_.edges_of(node)) {
        if (edge.has_effects()) unapplied_.push_back(&edge);
    }
}

/// A node counts as shut until its first destination can be had, as an exit does that is floor while it is
/// locked.
bool RelaxedReach::is_shut(const Node& node) const {
    const std::span<const Edge> edges = task_.edges_of(node);
    return std::ranges::none_of(edges, [&](const Edge& edge) {
        return edge.destination == edges[0].destination && may_hold(edge.guard);
    });
}

void RelaxedReach::try_move(Index from, Direction way) {
    if (task_.is_scripted()) return try_scripted_move(from, way);
    const std::ptrdiff_t offset = stood_.offset(way);
    if (!task_.allows(from, way)) {
        if (is_straight(way) && !task_.open().test(from + offset) && areas_.special.test(from + offset))
            enter(from + offset);
        return;
    }
    for (Index at = from + offset;; at += offset) {
        spend(10);
        if (!areas_.special.test(at)) return stand(at);
        // A slide may end before any node that can refuse it, whatever the ranges say.
        const bool may_go_on = task_.carries_on(at, way);
        const Node *node = task_.node_at(at), *ahead = may_go_on ? task_.node_at(at + offset) : nullptr;
        const bool may_rest = !may_go_on || (ahead != nullptr && task_.may_refuse(*ahead));

        bool goes_on = false, has_waiting_edge = false;
        const auto take = [&](const Destination& destination) {
            enter(at);
            goes_on |= may_go_on && (!destination.ends_the_move() || destination.only_at_rest);
            if (!may_rest && (!destination.ends_the_move() || destination.only_at_rest)) return;
            can_win_ |= destination.wins;
            if (!destination.wins) stand(destination.sends_to != 0 ? destination.sends_to : at);
        };
        if (node == nullptr) take({});
        for (const Edge& edge : node != nullptr ? task_.edges_of(*node) : std::span<const Edge>()) {
            if (may_hold(edge.guard)) take(edge.destination);
            has_waiting_edge |=
                edge.destination != task_.edges_of(*node)[0].destination && !may_hold(edge.guard);
        }
        if (node != nullptr && (has_waiting_edge || is_shut(*node)))
            waiting_.push_back({at - offset, way, node});
        // The rest of a slide is the same however it began, so it is followed once.
        if (!goes_on || slid_on_[way].test(at)) return;
        slid_on_[way].set(at);
    }
}

void RelaxedReach::widen(const Effect& effect) {
    Range& range = ranges_[effect.variable];
    const std::int64_t most = task_.variables[effect.variable].most;
    const Use use = task_.properties.uses[effect.variable];
    if (effect.operation == Effect::set) {
        range = {std::min<std::int64_t>(range.least, effect.value),
                 std::max<std::int64_t>(range.most, effect.value)};
    } else if (effect.operation == Effect::flip || use == Use::arbitrary) {
        range = {0, most};
    } else if (effect.value < 0) {
        range.least = 0;
    } else {
        // Each edge that adds to a counter happens once, and it is applied once here.
        range.most = std::min(most, range.most + effect.value);
    }
}

bool RelaxedReach::apply_effects() {
    std::vector<const Node*> opened = keeps_rounds_ ? barriers() : std::vector<const Node*>();
    spend(10 * unapplied_.size());
    const auto applied = std::erase_if(unapplied_, [&](const Edge* edge) {
        if (!may_hold(edge->guard)) return false;
        flags_ |= edge->raises;
        for (const Effect& effect : task_.effects_of(*edge)) widen(effect);
        return true;
    });
    const bool has_assigned = apply_scripts();
    std::erase_if(opened, [&](const Node* node) { return is_shut(*node); });
    if (!opened.empty()) opened_.push_back(std::move(opened));
    return applied > 0 || has_assigned;
}

std::vector<const Node*> RelaxedReach::barriers() const {
    std::vector<const Node*> met;
    for (const Waiting& move : waiting_) {
        if (move.barrier != nullptr && is_shut(*move.barrier)) met.push_back(move.barrier);
    }
    std::ranges::sort(met);
    met.erase(std::unique(met.begin(), met.end()), met.end());
    return met;
}

int RelaxedReach::round_of(Index cell) const {
    const AreaId area = areas_.at(cell);
    return area != Areas::none ? area_rounds_[area] : cell_rounds_[cell];
}

}  // namespace keymaze
