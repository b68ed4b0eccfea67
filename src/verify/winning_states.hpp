#pragma once

#include "search/components.hpp"
#include "search/state_table.hpp"
#include "solve/scripted_macros.hpp"
#include "task/task.hpp"

namespace keymaze {

/// Says of any state whether it can still win, by a depth-first search for strongly connected components. It
/// assumes nothing of a task, and is for one that has scripts. No state is searched from twice, so all calls
/// together are linear in the states.
class WinningStates {
public:
    /// Both must outlive this.
    WinningStates(const Task& task, Watchdog& watchdog) : task_(task), watchdog_(watchdog) {}

    /// Throws `LimitReached`, and is then of no more use.
    bool can_win(State state);

private:
    /// A state's note is one of these, or else its height in the search.
    static constexpr std::uint32_t unseen = 0, winning = ~0U, lost = ~1U;

    StateId id_of(State state);
    /// True if a move from the state wins, or leads to one that is known to.
    bool enter(StateId id);
    bool is_plainly_lost();

    const Task& task_;
    Watchdog& watchdog_;
    PackedState state_ = task_.first_state();
    ScriptedMacros macros_{task_, watchdog_};
    StateTable<std::uint32_t> states_{state_.size(), watchdog_};
    ComponentSearch<StateId> search_;
    MemoryAllowance allowance_{watchdog_};
    std::int64_t work_for_relaxations_ = 0;  ///< What they have earned and not yet spent.
};

}  // namespace keymaze
