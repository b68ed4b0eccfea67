#pragma once

#include "minigrid/goal_heuristic.hpp"

namespace keymaze::minigrid {

/// Finds actions that win from the world's first state within `steps_left`. They need not be the fewest, and
/// an empty result proves nothing.
///
/// This is a greedy best-first search under the real rules, with novelty pruning. The *view* of a state is
/// the agent's pose, its hand and the things within `radius` steps. A state is expanded only if its view is
/// new, so the many ways to leave objects in distant cells count as one. Throws `LimitReached`.
std::vector<Action> novelty_search(const World& world, const GoalHeuristic& heuristic,
                                   std::int64_t steps_left, int radius, Watchdog& watchdog);

}  // namespace keymaze::minigrid
