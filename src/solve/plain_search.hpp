// Dijkstra's search over whole states, one move at a time. It assumes nothing of a task, and is for one that
// has scripts. Both functions throw `LimitReached`.
#pragma once

#include <functional>

#include "search/watchdog.hpp"
#include "task/task.hpp"

namespace keymaze {

/// The cheapest route that wins.
std::optional<Route> cheapest_win(const Task& task, Watchdog& watchdog);

/// The cheapest route that does not win, and ends in a state that passes a test.
std::optional<Route> cheapest_route_to(const Task& task, const std::function<bool(State)>& is_wanted,
                                       Watchdog& watchdog);

}  // namespace keymaze
