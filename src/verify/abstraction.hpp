#pragma once

#include "graph/macro_moves.hpp"

namespace keymaze {

/// A macro-move, made as if none of the untracked cells had been used, or as if just one had.
struct AbstractTransition {
    GuardedMove last;
    /// If not 0, the move is a slide that a used cell stops. This is 1 more than the place of that cell's bit
    /// in a state.
    std::uint32_t stopper = 0;
};

/// A projection of a task that forgets whether some *untracked* single-use cells have been used. Each such
/// cell doubles the states, and few of them matter.
///
/// A transition that enters no untracked cell is a *must-transition*: it is the same whichever of those cells
/// have been used. Any other transition may go through, or slide to a stop before any of its untracked cells.
/// So every reachable state projects to a reachable abstract state, and an abstract win by must-transitions
/// alone is a real win.
class Abstraction {
public:
    /// Which single-use cells are untracked at first.
    enum class Forgets : std::uint8_t { nothing, all };

    /// The task must outlive this.
    Abstraction(const Task& its_task, Forgets forgets);

    const Task& task;

    PackedState projected(State state) const;

    /// As `MacroMoves::for_each_successor`, but `visit` also hears whether the transition is a
    /// must-transition.
    void for_each_transition(MacroMoves& macros, State state, MutableState next, const auto& visit) {
        macros.for_each_successor(state, next, [&](GuardedMove last, Steps cost, bool wins) {
            forget(next);
            visit(AbstractTransition{last}, cost, wins, met_.empty());
            if (met_.empty() || !task.properties.has_slides) return;
            const Steps walk = cost - play(state, next, {last})->cost;
            for (const std::uint32_t bit : std::vector(met_)) {
                const auto outcome = play(state, next, {last, bit + 1});
                forget(next);
                if (outcome)
                    visit(AbstractTransition{last, bit + 1}, walk + outcome->cost, outcome->wins, false);
            }
        });
    }

    /// Replays an abstract path from the first state, and gives the real state after it. If some transition
    /// does not go as it did in the abstraction, this gives nothing, and the cells of that transition are
    /// tracked from now on.
    std::optional<PackedState> follow(std::span<const AbstractTransition> path);
    /// Tracks from now on the cells that an abstract path from a state enters.
    void refine_along(State state, std::span<const AbstractTransition> path);

private:
    /// Leaves set in `next` the bits of the untracked cells that the transition enters.
    std::optional<Outcome> play(State state, MutableState next, AbstractTransition transition) const;
    /// Clears the bits of the untracked cells, and notes their places in `met_`.
    void forget(MutableState state);
    void track_met(std::vector<std::uint64_t>& untracked) const;

    std::vector<std::uint64_t> untracked_;  ///< Their bits in a state. Empty if there never were any.
    std::vector<std::uint32_t> met_;
};

}  // namespace keymaze
