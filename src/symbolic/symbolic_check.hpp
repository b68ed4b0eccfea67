#pragma once

#include <functional>
#include <optional>

#include "graph/macro_moves.hpp"
#include "symbolic/winning_set.hpp"

namespace keymaze {

/// Works out the winning set of a task a little at a time, so that it can take turns with a search of single
/// states. Neither is always the quicker.
class SymbolicCheck {
public:
    /// The task must outlive this. Linear in the cells. Throws `LimitReached`.
    SymbolicCheck(const Task& task, Watchdog& watchdog);

    const MoveTable moves;
    const CellComponents components;
    const PlaceGraph places;

    /// False once it is known that diagrams do not suit the task, or do not fit in memory.
    bool may_succeed() const { return may_succeed_; }
    /// Goes on for about so much work. Null until the set is known. Throws `LimitReached`.
    WinningSet* winning_set(std::uint64_t work) {
        return run(work, [](WinningSet& set) { set.compute(); }) ? &*set_ : nullptr;
    }
    /// After the set is known: a route that wins or that loses, of which there must be one. Each leg goes to
    /// the nearest state that is one event closer to that, so the route makes no detours. Nothing until it
    /// has had enough work.
    std::optional<Route> route_to(WinningSet::Aim aim, std::uint64_t work);

    /// With every way from one component into another, which a search for the least cost needs, and without
    /// the idle nodes.
    MacroMoves& macros();

private:
    bool run(std::uint64_t work, const std::function<void(WinningSet&)>& job);

    Watchdog& watchdog_;
    bool may_succeed_;
    std::optional<WinningSet> set_;
    std::optional<MacroMoves> macros_;
};

}  // namespace keymaze
