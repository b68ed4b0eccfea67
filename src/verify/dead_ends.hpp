#pragma once

#include <random>

#include "graph/cell_components.hpp"
#include "graph/macro_moves.hpp"
#include "search/components.hpp"
#include "search/state_table.hpp"

namespace keymaze {

/// Says which states are *dead ends*, from which no route wins. It looks for
/// strongly connected components with no way out to a win. It knows each walker only by its component of
/// cells, and visits each state at most once, however often it is asked. Each call throws `LimitReached`.
class DeadEndDetector {
public:
    /// All must outlive this.
    DeadEndDetector(const Task& task, const CellComponents& components, MacroMoves& macros,
                    Watchdog& watchdog);

    /// A path from the first state to a dead end, if there is one. The path may wander, and may go on past
    /// the move that loses. This must come before any call of `is_lost`.
    std::optional<std::vector<GuardedMove>> find_loss();
    bool is_lost(State state);

private:
    /// The status of a state that is being searched is its height in the component search, between `unknown`
    /// and `lost`.
    static constexpr std::uint32_t unknown = 0, lost = ~0U - 1, won = ~0U;

    struct Note {
        std::uint32_t status;
        StateId parent;
        GuardedMove last;
    };

    /// Numbers a state, after moving its walkers to the first cells of their components.
    StateId id_of(MutableState state, StateId parent, GuardedMove last);
    /// Lists the macro-moves of a state. True if one of them wins, or leads to a state that is known to be
    /// won.
    bool enter(StateId id);
    bool is_relaxed_dead_end();
    /// Searches until the state's status is known or, if `stops_at_a_loss`, any is known to be lost.
    void judge(StateId id, bool stops_at_a_loss);
    /// The end of a long walk at random, which prefers new states.
    StateId random_walk();
    void end_search(std::uint32_t status);

    const Task& task_;
    const CellComponents& components_;
    MacroMoves& macros_;
    Watchdog& watchdog_;
    PackedState state_ = task_.first_state(), next_ = state_;
    StateTable<Note> states_{state_.size(), watchdog_};
    ComponentSearch<StateId> search_;
    MemoryAllowance allowance_{watchdog_};
    std::optional<StateId> a_loss_;
    std::minstd_rand random_;
    std::uint64_t next_relaxed_test_ = 0;  ///< The work after which a relaxed search may be run again.
};

}  // namespace keymaze
