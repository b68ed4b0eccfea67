// `Task::play` for a task that has scripts.
#include <bit>

#include "search/watchdog.hpp"
#include "task/task.hpp"

namespace keymaze {
namespace {

/// One move, which changes the state as it goes. After an illegal one the state is of no use.
class ScriptedMove {
public:
    ScriptedMove(const Task& task, MutableState state, int walker)
        : task_(task), state_(state), walker_(walker) {}

    std::optional<Outcome> wait() const {
        if (!task_.scripts.may_wait || holds(entry_into(at_).stage->script.deadly, at_)) return {};
        return Outcome{1};
    }

    std::optional<Outcome> walk(Direction way) {
        if (const Entry ahead = entry_into(at_ + task_.open().offset(way)); ahead.is_bumped) {
            if (!is_straight(way) || !admits(ahead) || !take(ahead)) return {};
            outcome_.cost = 1;
            return outcome_;
        }
        std::optional<Entry> entry = step(way);
        if (!entry) return {};
        outcome_.cost = entry->passage.cost();
        for (std::uint64_t steps = 1; entry; ++steps) {
            if (!enter(entry, way) || (entry && is_endless(steps, way))) return {};
        }
        Task::set_position(state_, walker_, at_);
        return outcome_;
    }

private:
    /// A cell as it is in the present state.
    struct Entry {
        Index cell;
        Passage passage;
        const ScriptStage* stage;
        const ScriptedCell* scripted;
        const Edge* edge;  ///< Null if its node refuses.
        bool is_bumped;
    };

    static inline const ScriptStage no_script{};
    static constexpr Edge no_node{};

    bool holds(const Formula& formula, Index cell) const {
        return task_.evaluate(formula, state_, cell) != 0;
    }

    Entry entry_into(Index cell) const {
        const ScriptedCell* scripted = task_.script_at(cell);
        const std::uint32_t number = scripted != nullptr ? task_.stage_of(*scripted, state_) : 0;
        const ScriptStage* stage =
            scripted != nullptr ? &task_.scripts.chains[scripted->chain][number] : &no_script;
        if (number > 0) return {cell, stage->passage, stage, scripted, &no_node, false};
        const Node* node = task_.node_at(cell);
        return {cell,
                task_.passage(cell),
                stage,
                scripted,
                node != nullptr ? task_.edge_into(*node, state_) : &no_node,
                scripted != nullptr ? scripted->is_bumped : node != nullptr && !task_.open().test(cell)};
    }

    bool admits(const Entry& entry) const {
        return entry.edge != nullptr && !entry.stage->is_wall &&
               holds(entry.stage->script.condition, entry.cell);
    }

    /// Nothing if the step is blocked.
    std::optional<Entry> step(Direction way) const {
        const Index to = at_ + task_.open().offset(way);
        if (!task_.open().test(to) || !task_.passage(at_).may_leave(way) || !task_.clears_corners(at_, way))
            return {};
        const Entry entry = entry_into(to);
        return !entry.is_bumped && entry.passage.may_enter(way) && admits(entry) ? std::optional(entry)
                                                                                 : std::nullopt;
    }

    /// Does all that a cell does to the state. False if that is illegal.
    bool take(const Entry& entry) {
        outcome_.wins = task_.apply(*entry.edge, state_);
        if (entry.stage->next != 0)
            task_.variables[entry.scripted->stage].bits.set(state_, entry.stage->next);
        return task_.assign(entry.stage->script.effects, state_, entry.cell);
    }

    /// Takes one step, and leaves the next in `next` and `way`, if there is one. False if the move is
    /// illegal.
    bool enter(std::optional<Entry>& next, Direction& way) {
        const Entry entry = *next;
        const ParsedScript& script = entry.stage->script;
        const bool is_deadly = holds(script.deadly, entry.cell);
        if ((is_deadly && !script.at_rest) || !take(entry)) return false;
        at_ = entry.cell;

        const bool is_carried = !outcome_.wins && (script.sends[way] || entry.passage.carries_on() ||
                                                   holds(script.slippery, at_));
        way = script.sends[way].value_or(way);
        next = is_carried ? step(way) : std::nullopt;
        const Destination& destination = entry.edge->destination;
        if (next && (!destination.ends_the_move() || destination.only_at_rest)) return true;

        next.reset();
        outcome_ = {outcome_.cost + destination.cost, outcome_.wins || destination.wins};
        if (destination.sends_to == 0) return !is_deadly;
        at_ = destination.sends_to;
        if (is_carried && script.momentum) next = step(way);
        return true;
    }

    /// Brent's method: a slide is endless just if it comes back to where it was at the last power of two, in
    /// the same state.
    bool is_endless(std::uint64_t steps, Direction way) {
        if (at_ == mark_ && way == marked_way_ && std::ranges::equal(state_, marked_state_)) return true;
        if (steps < 16 || !std::has_single_bit(steps)) return false;
        if (steps > 8 * task_.open().end() + most_extra_slide_steps) throw LimitReached{.by_memory = true};
        mark_ = at_;
        marked_way_ = way;
        marked_state_.assign(state_.begin(), state_.end());
        return false;
    }

    const Task& task_;
    MutableState state_;
    int walker_;
    Index at_ = Task::position(state_, walker_);
    Outcome outcome_;

    Index mark_ = 0;
    Direction marked_way_ = left;
    PackedState marked_state_;
};

}  // namespace

std::optional<Outcome> Task::play_with_scripts(MutableState state, Move move) const {
    trial_.assign(state.begin(), state.end());
    ScriptedMove scripted(*this, trial_, move.walker);
    const std::optional<Outcome> outcome = move.jump != 0                   ? jump(trial_, move)
                                           : move.direction == in_place     ? scripted.wait()
                                           : move.direction < ways().size() ? scripted.walk(move.direction)
                                                                            : std::nullopt;
    if (!outcome || !assign(scripts.each_move, trial_, position(trial_, move.walker))) return {};
    std::ranges::copy(trial_, state.begin());
    return outcome;
}

}  // namespace keymaze
