// Ways to make a route into a trap shorter. Each gives a route that still ends in a dead end, and none throws
// at a limit: it then gives the best that it has.
#pragma once

#include <functional>

#include "graph/route_builder.hpp"

namespace keymaze {

/// True only if it has proved that a state is a dead end. Throws `LimitReached`.
using IsSurelyLost = std::function<bool(State)>;

/// Takes the detours out of a route. Its *events* are the moves that change the state. They are put in a
/// better order, and ever smaller runs of them are left out, as in delta debugging (Zeller and Hildebrandt,
/// 2002). The walks between them are found anew each time.
Route without_detours(const MoveTable& moves, Route route, const IsSurelyLost& is_lost, Watchdog& watchdog);

/// Finds by bisection the move that loses, and drops the moves after it.
Route cut_at_the_loss(const Task& task, const Route& route, const IsSurelyLost& is_lost, Watchdog& watchdog);

}  // namespace keymaze
