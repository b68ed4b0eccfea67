#include "solve/zone_leaf.hpp"

#include "search/bucket_queue.hpp"

namespace keymaze {

ZoneLeaf::ZoneLeaf(const Task& whole, BitGrid its_zone, Watchdog& watchdog)
    : zone(std::move(its_zone)), whole_(whole), watchdog_(watchdog) {}

void ZoneLeaf::note_variables(const Task& whole, Index cell, std::vector<bool>& is_shared) {
    const auto note_guard = [&](const Guard& guard) {
        shared_flags_ |= guard.flags;
        for (const Condition& condition : whole.conditions_of(guard)) is_shared[condition.variable] = true;
    };
    if (const Crates::Barrier* barrier = whole.crates.barrier_at(cell); barrier != nullptr && barrier->lifted)
        note_guard(*barrier->lifted);
    const Node* node = whole.node_at(cell);
    for (const Edge& edge : node != nullptr ? whole.edges_of(*node) : std::span<const Edge>()) {
        note_guard(edge.guard);
        if (edge.may_meet_goal) note_guard(*whole.goal);
        shared_flags_ |= edge.raises;
        for (const Effect& effect : whole.effects_of(edge)) is_shared[effect.variable] = true;
        has_effects_ |= edge.has_effects();
    }
    const ScriptedCell* scripted = whole.script_at(cell);
    if (scripted == nullptr) return;
    const std::vector<ScriptStage>& stages = whole.scripts.chains[scripted->chain];
    if (stages.size() > 1) own_variables.push_back(scripted->stage);
    for (const ScriptStage& stage : stages) {
        has_effects_ |= !stage.script.effects.empty() || stages[0].next != 0;
        for (const Assignment& effect : stage.script.effects) is_shared[effect.variable] = true;
        ParsedScript::for_each_formula(stage.script, [&](const Formula& formula) {
            formula.for_each_leaf([&](const Formula& leaf) {
                if (leaf.op == Formula::Op::variable) is_shared[leaf.value] = true;
                if (leaf.op == Formula::Op::flag) shared_flags_ |= flag_bit(static_cast<int>(leaf.value));
            });
        });
    }
}

/// The variables keep their numbers, but those that the zone does not touch lose their bits.
Task ZoneLeaf::cut_out(const Task& whole) {
    Task task = whole;
    Crates& crates = task.crates;
    std::erase_if(crates.pieces, [&](const Crates::Piece& piece) { return !zone.test(piece.drawn_at); });
    for (auto* spots : {&crates.targets, &crates.plates})
        std::erase_if(*spots, [&](Crates::Spot spot) { return !zone.test(spot.cell); });
    std::erase_if(crates.gauges, [&](const Crates::Gauge& gauge) {
        return std::ranges::count(crates.plates, gauge.circuit, &Crates::Spot::number) == 0;
    });
    if (crates.placed) task.goal.reset();

    std::vector<bool> is_shared(task.variables.size());
    zone.for_each_cell([&](Index cell) { note_variables(whole, cell, is_shared); });
    for (const Crates::Gauge& gauge : crates.gauges) is_shared[gauge.variable] = false;
    reads_others_ = shared_flags_ != 0 || std::ranges::count(is_shared, true) > 0;
    for (const Crates::Gauge& gauge : crates.gauges) is_shared[gauge.variable] = true;
    for (const Crates::Piece& piece : crates.pieces) own_variables.push_back(piece.cell);
    if (crates.placed) own_variables.push_back(*crates.placed);

    std::vector<Variable> variables(task.variables.size());
    for (VariableId id = 0; id < variables.size(); ++id) {
        if (is_shared[id]) shared_variables_.push_back(id);
        if (is_shared[id] || std::ranges::count(own_variables, id) > 0)
            variables[id].most = task.variables[id].most;
    }
    task.variables = std::move(variables);
    task.seal();
    return task;
}

/// Take a zone with one way in, in which nothing depends on the outside. A visit that changes nothing that
/// the outside can see may then as well be a part of the next visit, at no more cost. A doorstep that touches
/// two of the zone's cells counts twice, since a walker may need it to get round a crate.
bool ZoneLeaf::can_postpone_visits(const Task& whole) const {
    std::vector<Index> doorsteps;
    zone.for_each_cell([&](Index cell) {
        for (const Direction way : whole.ways()) {
            const Index beside = cell + zone.offset(way);
            if (!zone.test(beside) && (whole.open().test(beside) || whole.node_at(beside) != nullptr ||
                                       whole.script_at(beside) != nullptr))
                doorsteps.push_back(beside);
        }
    });
    if (has_effects_ || reads_others_ || doorsteps.size() != 1) return false;
    const Node* node = whole.node_at(doorsteps[0]);
    const ScriptedCell* scripted = whole.script_at(doorsteps[0]);
    const auto acts = [](const Edge& edge) { return edge.has_effects() || edge.destination.ends_the_move(); };
    return (node == nullptr || std::ranges::none_of(whole.edges_of(*node), acts)) &&
           (scripted == nullptr || (whole.scripts.chains[scripted->chain].size() == 1 &&
                                    whole.scripts.chains[scripted->chain][0].script.effects.empty()));
}

/// It is if nothing that reads the zone's plates is ever shut by more of them being held.
bool ZoneLeaf::is_more_always_better(const Task& whole) const {
    const auto is_shared = [&](std::int64_t variable) {
        return std::ranges::count(shared_variables_, variable) > 0;
    };
    bool is_so = std::ranges::none_of(whole.conditions, [&](const Condition& one) {
        return is_shared(one.variable) && one.most < whole.variables[one.variable].most;
    });
    for (const std::vector<ScriptStage>& stages : whole.scripts.chains) {
        for (const ScriptStage& stage : stages)
            ParsedScript::for_each_formula(stage.script, [&](const Formula& formula) {
                formula.for_each_leaf([&](const Formula& leaf) {
                    is_so &= leaf.op != Formula::Op::variable || !is_shared(leaf.value);
                });
            });
    }
    return is_so;
}

bool ZoneLeaf::gains_nothing(const Visit& visit, std::uint32_t shared, bool placed) const {
    const auto has_not_risen = [&](VariableId variable) {
        return task_.value(shareds_.state(StateId{shared}), variable) <=
               task_.value(shareds_.state(StateId{visit.shared}), variable);
    };
    return (!placed || is_placed(visit.prices)) &&
           (shared == visit.shared ||
            (more_is_better_ && std::ranges::all_of(shared_variables_, has_not_risen)));
}

PackedState ZoneLeaf::mask_of(std::span<const VariableId> variables, FlagSet flags) const {
    PackedState mask(task_.first_state().size());
    for (const VariableId variable : variables) task_.variables[variable].bits.fill(mask);
    mask[0] = flags;
    return mask;
}

std::uint32_t ZoneLeaf::number_of_part(StateTable<bool>& table, const PackedState& mask, State state) {
    std::ranges::transform(state, mask, part_.begin(), std::bit_and());
    return static_cast<std::uint32_t>(table.insert(part_).first);
}

ZoneLeaf::PriceId ZoneLeaf::intern(Prices prices) {
    const PriceId id = std::ranges::find(prices_, prices) - prices_.begin();
    watchdog_.spend(prices_.size() + 20 * prices.by_layout.size());
    if (id < prices_.size()) return id;
    priced_ += prices.by_layout.size() + 8;
    prices_.push_back(std::move(prices));
    return id;
}

/// A state of the whole task keeps like crates in order, whatever their zones, so they are picked out by
/// their cells.
ZoneLeaf::PriceId ZoneLeaf::prices_of(State whole_state) {
    PackedState state(state_.size());
    for (const VariableId variable : own_variables)
        task_.variables[variable].bits.set(state, whole_.value(whole_state, variable));
    std::vector<Crates::Piece> left = whole_.crates.pieces;
    for (const Crates::Piece& piece : task_.crates.pieces) {
        const auto found = std::ranges::find_if(left, [&](const Crates::Piece& one) {
            return one.is_like(piece) && zone.test(static_cast<Index>(whole_.value(whole_state, one.cell)));
        });
        task_.variables[piece.cell].bits.set(
            state, found != left.end() ? whole_.value(whole_state, found->cell) : 0);
        if (found != left.end()) left.erase(found);
    }
    task_.settle_crates(state);
    return intern({{{number_of_part(layouts_, layout_mask_, state), 0}},
                   task_.crates.placed && task_.value(state, *task_.crates.placed) == 1});
}

std::uint32_t ZoneLeaf::shared_of(const Task& other, State state) {
    PackedState own(state_.size());
    own[0] = flags_of(state);
    for (const VariableId variable : shared_variables_)
        task_.variables[variable].bits.set(own, other.value(state, variable));
    return number_of_part(shareds_, shared_mask_, own);
}

void ZoneLeaf::write_shared(std::uint32_t shared, const Task& other, MutableState state) const {
    const State own = shareds_.state(StateId{shared});
    state[0] |= flags_of(own);
    for (const VariableId variable : shared_variables_)
        other.variables[variable].bits.set(state, task_.value(own, variable));
}

StateId ZoneLeaf::vertex_of(State state) {
    const auto [id, is_new] = vertices_.insert(state);
    if (is_new)
        vertices_.note(id) = {number_of_part(layouts_, layout_mask_, state),
                              number_of_part(shareds_, shared_mask_, state)};
    return id;
}

void ZoneLeaf::expand(StateId id) {
    std::ranges::copy(vertices_.state(id), state_.begin());
    const std::uint32_t first = arcs_.size();
    ++watchdog_.progress.states;
    const bool has_won = task_.meets_goal(state_),
               may_win = whole_.goal && task_.crates.placed && task_.value(state_, *task_.crates.placed) == 1;
    if (has_won || may_win) arcs_.push_back({{}, 0, {}});
    if (!has_won) {
        macros_.for_each(
            state_,
            [&](ScriptedMacros::Action action, Steps cost, bool, State after) {
                arcs_.push_back({vertex_of(after), cost, action});
            },
            [&](Index cell, Steps cost) {
                if (zone.test(cell)) arcs_.push_back({{}, cost, {static_cast<std::uint32_t>(cell), {}}});
            });
    }
    vertices_.note(id).first_arc = first;
    vertices_.note(id).last_arc = arcs_.size();
    allowance_.raise_to(2 * arcs_.size() * sizeof(Arc) + 16 * priced_);
}

void ZoneLeaf::search(const Visit& visit, const std::function<void(StateId, const Arc&)>& on_ending) {
    BucketQueue<StateId> queue;
    ++searches_;
    const auto reach = [&](StateId id, Steps cost, StateId parent, std::uint32_t arc) {
        Vertex& vertex = vertices_.note(id);
        if (vertex.search == searches_ && vertex.cost <= cost) return;
        std::tie(vertex.search, vertex.cost, vertex.parent, vertex.arc) =
            std::tuple(searches_, cost, static_cast<std::uint32_t>(parent), arc);
        queue.bucket(cost).push_back(id);
    };
    for (const auto& [layout, price] : prices_[visit.prices].by_layout) {
        std::ranges::transform(layouts_.state(StateId{layout}), shareds_.state(StateId{visit.shared}),
                               state_.begin(), std::bit_or());
        Task::set_position(state_, 0, visit.cell);
        const StateId id = vertex_of(state_);
        reach(id, price, id, 0);
    }
    std::vector<StateId> ids;
    for (Steps cost = 0; (cost = queue.next()) != queue.never;) {
        queue.take(cost, ids);
        for (const StateId id : ids) {
            if (vertices_.note(id).cost != cost) continue;
            if (vertices_.note(id).first_arc == unexpanded) expand(id);
            const Vertex vertex = vertices_.note(id);
            watchdog_.spend(30 + 15 * (vertex.last_arc - vertex.first_arc));
            for (std::uint32_t arc = vertex.first_arc; arc < vertex.last_arc; ++arc)
                arcs_[arc].to ? reach(*arcs_[arc].to, cost + arcs_[arc].cost, id, arc)
                              : on_ending(id, arcs_[arc]);
        }
    }
}

const std::vector<ZoneLeaf::Ending>& ZoneLeaf::endings(const Visit& visit) {
    if (const auto known = endings_.find(visit); known != endings_.end()) return known->second;
    // By the shared part, the cell and whether the crates are placed.
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, Prices> found;
    search(visit, [&](StateId id, const Arc& arc) {
        const Vertex& vertex = vertices_.note(id);
        const bool is_placed =
            task_.crates.placed && task_.value(vertices_.state(id), *task_.crates.placed) == 1;
        found[{vertex.shared, arc.action.from, is_placed}].by_layout.emplace_back(vertex.layout,
                                                                                  vertex.cost + arc.cost);
    });
    std::vector<Ending> all;
    for (auto& [key, prices] : found) {
        const auto [shared, cell, placed] = key;
        if (cell != 0 && postpones_visits_ && !zone.test(visit.cell) &&
            gains_nothing(visit, shared, placed) && watchdog_.fires(Technique::postponed_visits))
            continue;
        auto& costs = prices.by_layout;
        std::ranges::sort(costs);
        costs.erase(std::unique(costs.begin(), costs.end(),
                                [](const auto& a, const auto& b) { return a.first == b.first; }),
                    costs.end());
        const Steps least = std::ranges::min(costs, {}, &std::pair<std::uint32_t, Steps>::second).second;
        for (auto& [layout, cost] : costs) cost -= least;
        prices.is_placed = placed;
        all.push_back({shared, cell, least, intern(std::move(prices))});
    }
    return endings_[visit] = std::move(all);
}

Steps ZoneLeaf::gap(PriceId cheaper, PriceId dearer) {
    if (cheaper == dearer) return 0;
    const auto [known, is_new] = gaps_.try_emplace({cheaper, dearer}, 0);
    if (!is_new) return known->second;
    const auto& costs = prices_[cheaper].by_layout;
    for (auto next = costs.begin(); const auto& [layout, cost] : prices_[dearer].by_layout) {
        while (next != costs.end() && next->first < layout) ++next;
        if (next == costs.end() || next->first != layout) return known->second = ScriptedMacros::too_much;
        known->second = std::max(known->second, next->second - cost);
    }
    return known->second;
}

std::vector<ScriptedMacros::Action> ZoneLeaf::trace(const Visit& visit, const Ending& ending,
                                                    std::optional<std::uint32_t>& layout) {
    if (!layout)
        layout =
            std::ranges::find(prices_[ending.prices].by_layout, 0, &std::pair<std::uint32_t, Steps>::second)
                ->first;
    std::pair<Steps, StateId> best(ScriptedMacros::too_much, {});
    search(visit, [&](StateId id, const Arc& arc) {
        const Vertex& vertex = vertices_.note(id);
        if (vertex.layout == layout && vertex.shared == ending.shared && arc.action.from == ending.cell)
            best = std::min(best, {vertex.cost + arc.cost, id});
    });
    std::vector<ScriptedMacros::Action> actions;
    StateId id = best.second;
    for (; StateId{vertices_.note(id).parent} != id; id = StateId{vertices_.note(id).parent})
        actions.push_back(arcs_[vertices_.note(id).arc].action);
    std::ranges::reverse(actions);
    layout = vertices_.note(id).layout;
    return actions;
}

}  // namespace keymaze
