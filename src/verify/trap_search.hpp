#pragma once

#include <functional>
#include <optional>

#include "symbolic/symbolic_check.hpp"

namespace keymaze {

/// Whether a task can be won from a state. Throws `LimitReached`.
using CanWin = std::function<bool(State)>;

/// For a task that can be won: a route after which it no longer can, if there is one. It is the cheapest such
/// route, where that is cheap to find. Throws `LimitReached`.
std::optional<Route> find_trap_by_states(SymbolicCheck& symbolic, const CanWin& can_win, Watchdog& watchdog);

}  // namespace keymaze
