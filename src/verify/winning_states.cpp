#include "verify/winning_states.hpp"

#include "task/relaxed_reach.hpp"

namespace keymaze {

StateId WinningStates::id_of(State state) {
    const auto [id, is_new] = states_.insert(state);
    if (is_new) states_.note(id) = unseen;
    return id;
}

/// A relaxed search takes as long as many moves do. So it gets a part of the work, and more while it finds
/// dead ends.
bool WinningStates::is_plainly_lost() {
    if (work_for_relaxations_ < 0 || !watchdog_.is_on(Technique::relaxed_dead_ends)) return false;
    const RelaxedReach reach(task_, state_, watchdog_);
    work_for_relaxations_ += static_cast<std::int64_t>(reach.work()) * (reach.can_win() ? -1 : 8);
    return !reach.can_win() && watchdog_.fires(Technique::relaxed_dead_ends);
}

bool WinningStates::enter(StateId id) {
    std::ranges::copy(states_.state(id), state_.begin());
    ++watchdog_.progress.states;
    if (is_plainly_lost()) {
        states_.note(id) = lost;
        return false;
    }
    states_.note(id) = search_.enter(id);
    bool wins = false;
    macros_.for_each(state_, [&](ScriptedMacros::Action, Steps, bool is_the_last, State after) {
        work_for_relaxations_ += 30;
        wins |= is_the_last;
        if (wins) return;
        const StateId next = id_of(after);
        wins = states_.note(next) == winning;
        search_.add_arc(next);
    });
    allowance_.raise_to(search_.bytes());
    return wins;
}

bool WinningStates::can_win(State state) {
    const StateId first = id_of(state);
    bool wins = states_.note(first) == unseen && enter(first);
    while (!wins && !search_.is_over()) {
        const std::optional<StateId> next = search_.take_arc();
        if (!next) {
            search_.leave([&](std::span<const StateId> component) {
                for (const StateId id : component) states_.note(id) = lost;
            });
        } else if (const std::uint32_t note = states_.note(*next); note == unseen) {
            wins = enter(*next);
        } else if (note != lost) {
            search_.close_loop(note);
        }
    }
    for (const StateId id : search_.open()) states_.note(id) = winning;
    search_.clear();
    return states_.note(first) == winning;
}

}  // namespace keymaze
