#pragma once

#include <optional>

#include "solve/planner.hpp"
#include "symbolic/symbolic_check.hpp"
#include "task/relaxed_reach.hpp"
#include "verify/door_trap.hpp"
#include "verify/scripted_verifier.hpp"

namespace keymaze {

/// Gives the two verdicts on a task: whether it can be won, and whether a player can get stuck. The first
/// proof that suits the reduced task decides:
///
/// - A task that keeps its scripts, or has crates, goes to `ScriptedVerifier`.
/// - One that can lose nothing is won if a relaxed search wins, and has no trap.
/// - One that has only keys and doors, once distances are forgotten, is searched by its sets of doors.
/// - For any other, the planner and the dead-end detector each take turns with decision diagrams.
class Verifier {
public:
    /// The planner and the watchdog must outlive this.
    Verifier(Task task, Planner& planner, Watchdog& watchdog);

    /// Both throw `LimitReached`. The second is for a task that can be won.
    bool can_finish();
    std::optional<Route> find_trap();

    /// The task with all of its cells, whether they can be reached or not.
    const Task& task() const { return task_; }
    /// From the first state of `task()`. Null if `can_finish` has not come so far.
    const RelaxedReach* reach() const { return reach_ ? &*reach_ : nullptr; }
    /// For the planner, after `can_finish` has said yes.
    Task& reduced() { return reduced_ ? *reduced_ : task_; }
    /// If `can_finish` has proved them on the way.
    std::optional<Steps> least_steps() const { return scripted_ ? scripted_->least_steps : std::nullopt; }
    /// After `can_finish` has said no: where the keys run out, if that is all that is wrong.
    std::optional<KeyShortage> key_shortage() const;

private:
    bool can_lose_nothing();
    bool has_route();
    bool has_scripted_route();
    /// Sets up the search over doors, if the places of the task allow it.
    bool has_only_doors_between_places();
    SymbolicCheck& symbolic();

    Task task_;
    Planner& planner_;
    Watchdog& watchdog_;
    std::optional<RelaxedReach> reach_;
    std::optional<Task> reduced_;
    bool loses_nothing_ = false, has_tried_places_ = false;
    std::optional<RegionGraph> regions_;
    std::optional<DoorSearch> doors_;
    std::optional<SymbolicCheck> symbolic_;
    std::optional<ScriptedVerifier> scripted_;
};

}  // namespace keymaze
