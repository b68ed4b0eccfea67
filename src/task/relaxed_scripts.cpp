// The part of `RelaxedReach` that follows scripts. Once a cell has been entered, it may be in any of its
// later stages.
#include "task/crate_reach.hpp"
#include "task/relaxed_reach.hpp"

namespace keymaze {

Range RelaxedReach::range_of(const Formula& formula, Index cell) const {
    return formula.range([&, cell](const Formula& leaf) -> Range {
        if (leaf.op == Formula::Op::variable) return ranges_[leaf.value];
        if (leaf.op == Formula::Op::flag)
            return {static_cast<std::int64_t>(first_flags_ >> leaf.value & 1),
                    static_cast<std::int64_t>(flags_ >> leaf.value & 1)};
        if (cell == 0) return task_.scripts.coordinates;
        return {task_.scripts.coordinate(leaf, cell), task_.scripts.coordinate(leaf, cell)};
    });
}

std::span<const ScriptStage> RelaxedReach::stages_at(Index cell) const {
    static const ScriptStage plain;
    const ScriptedCell* scripted = task_.script_at(cell);
    return scripted != nullptr ? task_.scripts.chains[scripted->chain] : std::span(&plain, 1);
}

Range RelaxedReach::stage_range(Index cell) const {
    return stages_at(cell).size() > 1 ? ranges_[task_.script_at(cell)->stage] : Range();
}

void RelaxedReach::note_stages(Index cell) {
    const std::span<const ScriptStage> stages = stages_at(cell);
    // Only a crate takes a cell to the stage `filled`, which is the last. The stage before that may lead back
    // to an earlier one.
    const std::int64_t last = std::ssize(stages) - (stages[0].filled != 0 ? 2 : 1);
    const std::int64_t first = std::min<std::int64_t>(stage_range(cell).least, stages[last].next);
    if (stages.size() > 1)
        ranges_[task_.script_at(cell)->stage] = {first, std::max(last, stage_range(cell).most)};
    has_new_stages_ |= stages.size() > 1;
    for (const ScriptStage& stage : stages.subspan(first)) {
        for (const Assignment& effect : stage.script.effects) assignments_.emplace_back(&effect, cell);
    }
}

/// Whether a walker may enter or bump a cell in one stage, and live. The cell's node is left to the caller.
bool RelaxedReach::may_admit(Index cell, std::uint32_t stage, Direction way) const {
    const auto& [script, passage, is_wall, next, filled] = stages_at(cell)[stage];
    const ScriptedCell* scripted = task_.script_at(cell);
    const bool is_bumped =
        stage == 0 && (scripted != nullptr ? scripted->is_bumped : !task_.open().test(cell));
    return !is_wall && range_of(script.condition, cell).may_be_true() &&
           (is_bumped ? is_straight(way)
                      : (stage == 0 ? task_.passage(cell) : passage).may_enter(way) &&
                            (script.at_rest || range_of(script.deadly, cell).may_be_false()));
}

/// In any state, whatever the ranges say.
bool RelaxedReach::may_be_blocked(Index from, Direction way) const {
    const Index to = from + stood_.offset(way);
    const Node* node = task_.node_at(to);
    const std::span<const ScriptStage> stages = stages_at(to);
    return !task_.crates.pieces.empty() || !task_.allows(from, way) ||
           (node != nullptr && task_.may_refuse(*node)) || stages.size() > 1 ||
           !stages[0].script.condition.is_always_true();
}

void RelaxedReach::go_on(Index cell, std::uint32_t stage, const Destination& destination, Direction way) {
    const ParsedScript& script = stages_at(cell)[stage].script;
    const bool is_carried = script.sends[way] || script.slippery.is_always_true() ||
                            (stage == 0 ? task_.passage(cell) : stages_at(cell)[stage].passage).carries_on(),
               may_be_carried = is_carried || !script.slippery.is_never_true();
    const Direction onward = script.sends[way].value_or(way);
    const auto carry_on_from = [&](Index from) {
        if (!slid_on_[onward].test(from)) steps_.push_back({static_cast<std::uint32_t>(from), onward});
        slid_on_[onward].set(from);
    };
    const bool can_be_passed = !destination.ends_the_move() || destination.only_at_rest;
    if (may_be_carried && can_be_passed) carry_on_from(cell);
    if (is_carried && can_be_passed && !may_be_blocked(cell, onward)) return;
    can_win_ |= destination.wins;
    if (destination.sends_to != 0) {
        stand(destination.sends_to);
        if (may_be_carried && script.momentum) carry_on_from(destination.sends_to);
    } else if (!destination.wins && !script.deadly.is_always_true()) {
        stand(cell);
    }
}

void RelaxedReach::try_scripted_step(Index from, Direction way) {
    const Index to = from + stood_.offset(way);
    const bool can_step = task_.open().test(to) &&
                          (task_.passage(from).may_leave(way) || stages_at(from)[0].filled != 0) &&
                          task_.clears_corners(from, way);
    if (!areas_.special.test(to)) return can_step ? stand(to) : void();

    spend(60);
    const Node* node = task_.node_at(to);
    const ScriptedCell* scripted = task_.script_at(to);
    const bool is_bumped = scripted != nullptr ? scripted->is_bumped : !task_.open().test(to);
    if (!can_step && !is_bumped) return;
    bool must_wait = false;
    // The range grows as the cell is entered.
    for (auto stage = static_cast<std::uint32_t>(stage_range(to).least); stage < stages_at(to).size();
         ++stage) {
        if (stages_at(to)[stage].is_wall || (stage > 0 && !can_step)) continue;
        if (stage > stage_range(to).most || !may_admit(to, stage, way)) {
            must_wait |= scripted != nullptr;
            continue;
        }
        static constexpr Edge plain;
        for (const Edge& edge :
             stage == 0 && node != nullptr ? task_.edges_of(*node) : std::span(&plain, 1)) {
            must_wait |= !may_hold(edge.guard) && edge.destination != task_.edges_of(*node)[0].destination;
            if (!may_hold(edge.guard)) continue;
            enter(to);
            if (stage > 0 || !is_bumped) go_on(to, stage, edge.destination, way);
        }
    }
    const bool is_barred = node != nullptr && stage_range(to).least == 0 && is_shut(*node);
    if (must_wait || is_barred) waiting_.push_back({from, way, is_barred ? node : nullptr});
}

void RelaxedReach::try_scripted_move(Index from, Direction way) {
    try_scripted_step(from, way);
    while (!steps_.empty()) {
        const Areas::Exit step = steps_.back();
        steps_.pop_back();
        try_scripted_step(step.from, step.way);
    }
}

/// A range that grows by a formula is taken to the end at once, or a counter would need a round for each of
/// its values.
bool RelaxedReach::apply_scripts() {
    bool has_grown = std::exchange(has_new_stages_, false);
    spend(50 * assignments_.size());
    for (const auto& [effect, cell] : assignments_) {
        Range& range = ranges_[effect->variable];
        const std::int64_t most = task_.variables[effect->variable].most;
        const Range values = range_of(effect->value, cell);
        if (values.most < 0 || values.least > most || range.hull(values) == range) continue;
        const Range before = range;
        range = effect->value.is_constant() ? range.hull(values)
                                            : Range{values.least < range.least ? 0 : range.least,
                                                    values.most > range.most ? most : range.most};
        has_grown |= range != before;
    }
    std::erase_if(assignments_, [](const auto& one) { return one.first->value.is_constant(); });
    return has_grown;
}

void RelaxedReach::widen_by_crates(State state) {
    const Crates& crates = task_.crates;
    const CrateReach& reach = task_.crate_reach();
    const CrateReach::Prospects prospects = reach.prospects(state);
    spend((200 + 60 * crates.pieces.size()) * (1 + crates.gauges.size()) +
          10 * crates.pieces.size() * crates.targets.size());
    for (const Index cell : prospects.filled)
        ranges_[task_.script_at(cell)->stage].most = stages_at(cell)[0].filled;
    if (crates.placed) ranges_[*crates.placed] = {0, prospects.may_place_all};
    for (std::size_t i = 0; const Crates::Gauge& gauge : crates.gauges) {
        const std::int64_t plates = std::ranges::count(crates.plates, gauge.circuit, &Crates::Spot::number),
                           held = std::min<std::int64_t>(
                               plates, prospects.held[i++] + reach.do_walkers_count(gauge) * task_.walkers());
        ranges_[gauge.variable] = {0, gauge.needs == 0 ? held : held >= gauge.needs};
    }
}

std::vector<Index> RelaxedReach::scripts_that_refuse() const {
    std::vector<Index> cells;
    for (const Waiting& move : waiting_) {
        if (const Index cell = move.from + stood_.offset(move.way); task_.script_at(cell) != nullptr)
            cells.push_back(cell);
    }
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

}  // namespace keymaze
