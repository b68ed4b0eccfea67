#pragma once

#include <optional>

#include "solve/decoupled_search.hpp"
#include "solve/planner.hpp"
#include "verify/winning_states.hpp"

namespace keymaze {

/// The two verdicts on a task that keeps its scripts, or has crates. Its first state must not meet the goal.
class ScriptedVerifier {
public:
    /// All must outlive this.
    ScriptedVerifier(const Task& task, Planner& planner, Watchdog& watchdog)
        : task_(task), planner_(planner), watchdog_(watchdog) {}

    /// Both throw `LimitReached`. The second is for a task that can be won.
    bool can_finish();
    std::optional<Route> find_trap();

    /// Set if `can_finish` has proved it on the way.
    std::optional<Steps> least_steps;

private:
    /// Exact, by the quickest search that suits the task.
    bool can_win(State state);
    /// A trap that is near the start, if one is found soon.
    std::optional<Route> find_near_trap();
    /// Ends a route that leads into a dead end with the move that loses, unless it takes too long to tell
    /// which that is.
    Route cut_at_losing_move(const Route& route);

    const Task& task_;
    Planner& planner_;
    Watchdog& watchdog_;
    bool is_sokoban_ = false;
    std::optional<DecoupledSearch> decoupled_;
    std::optional<WinningStates> winning_;
};

}  // namespace keymaze
