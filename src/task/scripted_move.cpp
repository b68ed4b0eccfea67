// `Task::play` for a task that has scripts or crates.
#include "task/slide_watch.hpp"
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
        std::optional<Entry> entry = step(way, /*may_push=*/is_straight(way));
        if (!entry) return {};
        outcome_.cost = entry->passage.cost();
        outcome_.pushes = task_.crate_at(state_, entry->cell) != nullptr;
        if (outcome_.pushes && !task_.push(state_, walker_, way)) return {};
        for (SlideWatch watch(task_); entry;) {
            if (!enter(entry, way) || (entry && watch.is_endless(at_, way, state_))) return {};
        }
        return outcome_;
    }

    /// Ends a move that was legal so far. False if that leaves a walker on a crate.
    bool settle_crates(bool wins) const {
        const bool restores = restores_ && !wins;
        for (const Crates::Piece& piece :
             std::span(task_.crates.pieces).first(restores ? task_.crates.pieces.size() : 0))
            task_.variables[piece.cell].bits.set(state_, piece.drawn_at);
        restores ? task_.settle_crates(state_) : task_.read_plates(state_);
        for (int walker = 0; walker < task_.walkers(); ++walker) {
            if (task_.crate_at(state_, Task::position(state_, walker)) != nullptr) return false;
        }
        return true;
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
        bool is_deadly = false;  ///< `step` sets it.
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
    std::optional<Entry> step(Direction way, bool may_push = false) const {
        const Index to = at_ + task_.open().offset(way);
        if (!task_.open().test(to) || !task_.may_leave(state_, at_, way) || !task_.clears_corners(at_, way))
            return {};
        Entry entry = entry_into(to);
        if (entry.is_bumped || !entry.passage.may_enter(way) || !admits(entry) ||
            (!may_push && task_.crate_at(state_, to) != nullptr))
            return {};
        entry.is_deadly = holds(entry.stage->script.deadly, to);
        return entry;
    }

    void stand(Index cell) {
        Task::set_position(state_, walker_, at_ = cell);
        if (!task_.crates.gauges.empty()) task_.read_plates(state_);
    }

    /// Does all that a cell does to the state. False if that is illegal.
    bool take(const Entry& entry) {
        outcome_.wins = task_.apply(*entry.edge, state_) || (outcome_.pushes && task_.meets_goal(state_));
        restores_ |= entry.stage->script.restores;
        if (!task_.assign(entry.stage->script.effects, state_, entry.cell)) return false;
        if (entry.stage->next != 0)
            task_.variables[entry.scripted->stage].bits.set(state_, entry.stage->next);
        return true;
    }

    /// Takes one step, and leaves the next in `next` and `way`, if there is one. False if the move is
    /// illegal.
    bool enter(std::optional<Entry>& next, Direction& way) {
        const Entry entry = *next;
        const ParsedScript& script = entry.stage->script;
        stand(entry.cell);
        if ((entry.is_deadly && !script.at_rest) || !take(entry)) return false;
        if (entry.stage->next != 0) stand(entry.cell);  // A plate that has become another is held no more.

        const bool is_carried = !outcome_.wins && (script.sends[way] || entry.passage.carries_on() ||
                                                   holds(script.slippery, at_));
        way = script.sends[way].value_or(way);
        next = is_carried ? step(way) : std::nullopt;
        const Destination& destination = entry.edge->destination;
        if (next && (!destination.ends_the_move() || destination.only_at_rest)) return true;

        next.reset();
        outcome_.cost += destination.cost;
        outcome_.wins |= destination.wins;
        if (destination.sends_to == 0) return !entry.is_deadly;
        stand(destination.sends_to);
        if (is_carried && script.momentum) next = step(way);
        return true;
    }

    const Task& task_;
    MutableState state_;
    int walker_;
    Index at_ = Task::position(state_, walker_);
    Outcome outcome_;
    bool restores_ = false;
};

}  // namespace

std::optional<Outcome> Task::play_with_scripts(MutableState state, Move move) const {
    trial_.assign(state.begin(), state.end());
    ScriptedMove scripted(*this, trial_, move.walker);
    const std::optional<Outcome> outcome = move.jump != 0                   ? jump(trial_, move)
                                           : move.direction == in_place     ? scripted.wait()
                                           : move.direction < ways().size() ? scripted.walk(move.direction)
                                                                            : std::nullopt;
    if (outcome && !crates.is_empty() && !scripted.settle_crates(outcome->wins)) return {};
    if (!outcome || !assign(scripts.each_move, trial_, position(trial_, move.walker))) return {};
    std::ranges::copy(trial_, state.begin());
    return outcome;
}

}  // namespace keymaze
