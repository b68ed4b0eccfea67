#include "task/task.hpp"

#include <bit>

#include "task/areas.hpp"
#include "task/crate_reach.hpp"

namespace keymaze {

void Task::seal() {
    node_ranks_.reset(open());
    for (const Node& node : nodes) node_ranks_.add(node.cell);
    if (!scripts.cells.empty()) script_ranks_.reset(open());
    for (const ScriptedCell& scripted : scripts.cells) script_ranks_.add(scripted.cell);
    passages_ = passages ? passages->data() : nullptr;
    areas_.reset();
    crate_reach_owner_ = nullptr;
    lay_out_states();
    mark_edges_to_goal();
    properties.compute(*this);
}

void Task::lay_out_states() {
    std::uint32_t word = 1 + walkers() / 2;
    int used = 32 * (walkers() % 2);
    for (Variable& variable : variables) {
        const int bits = std::bit_width(static_cast<std::uint64_t>(variable.most));
        if (used + bits > 64) {
            ++word;
            used = 0;
        }
        variable.bits = bits == 0 ? BitField() : BitField(word, used, bits);
        used += bits;
    }
    first_state_.assign(word + (used > 0), 0);
    first_state_[0] = first_flags;
    for (int walker = 0; walker < walkers(); ++walker) set_position(first_state_, walker, starts[walker]);
    for (const Variable& variable : variables) variable.bits.set(first_state_, variable.first);
    if (!crates.is_empty()) settle_crates(first_state_);
}

void Task::mark_edges_to_goal() {
    if (!goal) return;
    const auto is_read = [&](const Effect& effect) {
        return std::ranges::count(conditions_of(*goal), effect.variable, &Condition::variable) > 0;
    };
    for (Edge& edge : edges)
        edge.may_meet_goal = (edge.raises & goal->flags) || std::ranges::any_of(effects_of(edge), is_read);
}

void Task::start_from(State state) {
    is_reduced = false;
    first_flags = flags_of(state);
    for (int walker = 0; walker < walkers(); ++walker) starts[walker] = position(state, walker);
    for (Variable& variable : variables) variable.first = variable.bits.get(state);
    seal();
}

const std::shared_ptr<const Areas>& Task::areas() const {
    if (!areas_) areas_ = std::make_shared<Areas>(*this);
    return areas_;
}

const CrateReach& Task::crate_reach() const {
    if (crate_reach_owner_ != this) {
        crate_reach_ = std::make_shared<CrateReach>(*this);
        crate_reach_owner_ = this;
    }
    return *crate_reach_;
}

bool Task::changes(const Edge& edge, State state) const {
    return (edge.raises & ~flags_of(state)) ||
           std::ranges::any_of(effects_of(edge), [&](const Effect& effect) {
               return effect.operation != Effect::set || value(state, effect.variable) != effect.value;
           });
}

void Task::apply(const Effect& effect, MutableState state) const {
    const BitField& bits = variables[effect.variable].bits;
    bits.set(state, effect.applied_to(bits.get(state)));
}

bool Task::apply(const Edge& edge, MutableState state) const {
    const bool may_win = edge.may_meet_goal && changes(edge, state);
    state[0] |= edge.raises;
    for (const Effect& effect : effects_of(edge)) apply(effect, state);
    return may_win && meets_goal(state);
}

bool Task::assign(std::span<const Assignment> assignments, MutableState state, Index cell) const {
    return std::ranges::all_of(assignments, [&](const Assignment& one) {
        const std::int64_t result = evaluate(one.value, state, cell);
        const bool is_in_range = result >= 0 && result <= variables[one.variable].most;
        if (is_in_range) variables[one.variable].bits.set(state, result);
        return is_in_range;
    });
}

std::optional<Outcome> Task::jump(MutableState state, Move move) const {
    const Index at = position(state, move.walker);
    const Departure* departure = departure_at(at);
    if (departure == nullptr || move.jump > hubs[departure->hub].size()) return {};
    const std::uint32_t stop = hubs[departure->hub][move.jump - 1];
    if (stop == at) return {};
    set_position(state, move.walker, stop);
    return Outcome{departure->cost};
}

std::optional<Outcome> Task::play(MutableState state, Move move, std::vector<const Node*>* entered) const {
    if (is_scripted()) return play_with_scripts(state, move);
    if (move.jump != 0) return jump(state, move);
    if (move.direction >= ways().size()) return {};

    Index at = position(state, move.walker);
    static constexpr Edge plain;
    const std::ptrdiff_t offset = grid->offset(move.direction);
    const auto edge_at = [&](Index cell) {
        const Node* node = node_at(cell);
        return node != nullptr ? edge_into(*node, state) : &plain;
    };
    const Edge* edge = edge_at(at + offset);
    if (edge == nullptr) return {};
    if (edge != &plain && !grid->test(at + offset) && is_straight(move.direction))
        return Outcome{1, apply(*edge, state)};
    if (!allows(at, move.direction)) return {};

    Outcome outcome{passage(at + offset).cost()};
    while (edge != nullptr && !outcome.wins) {
        at += offset;
        if (entered != nullptr && edge != &plain) entered->push_back(node_at(at));
        outcome.wins = apply(*edge, state);
        const Destination& destination = edge->destination;
        edge = carries_on(at, move.direction) ? edge_at(at + offset) : nullptr;
        if (!destination.ends_the_move() || (edge != nullptr && destination.only_at_rest)) continue;
        outcome = {outcome.cost + destination.cost, outcome.wins || destination.wins};
        if (destination.sends_to != 0) at = destination.sends_to;
        break;
    }
    set_position(state, move.walker, at);
    return outcome;
}

std::pair<Move, Steps> Task::cheapest_move(State from, std::optional<State> to) const {
    std::pair<Move, Steps> best({}, endless);
    PackedState state;
    for_each_move(from, [&](Move move) {
        state.assign(from.begin(), from.end());
        const std::optional<Outcome> outcome = play(state, move);
        if (outcome && outcome->cost < best.second &&
            (outcome->wins ? !to : to && std::ranges::equal(state, *to)))
            best = {move, outcome->cost};
    });
    assert(best.second < endless);
    return best;
}

PackedState Task::state_after(std::string_view route) const {
    PackedState state = first_state_;
    for (MoveReader moves(route, walkers()); const auto move = moves.next();) play(state, *move);
    return state;
}

}  // namespace keymaze
