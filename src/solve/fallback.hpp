#pragma once

#include <optional>

#include "symbolic/symbolic_check.hpp"

namespace keymaze {

/// Finds some route, not the best, for a search that may meet a limit before it has one of its own. Each call
/// throws `LimitReached`.
class Fallback {
public:
    /// Both must outlive this.
    Fallback(const Task& task, Watchdog& watchdog) : task_(task), watchdog_(watchdog) {}

    std::optional<Route> route;

    /// For a task whose very graph takes long to build: goes each time to the nearest key that raises a flag,
    /// or exit. It takes about one flood of the grid at most.
    void try_greedily();

    /// A best-first search may be lost among states that cannot win, as it is where there is no route at all.
    /// This gives some work to decision diagrams, which either prove that or yield a route.
    bool proves_no_route(std::uint64_t work);

private:
    void keep(std::optional<Route> found);

    const Task& task_;
    Watchdog& watchdog_;
    std::optional<SymbolicCheck> check_;
};

}  // namespace keymaze
