#pragma once

#include "minigrid/goal_heuristic.hpp"

namespace keymaze::minigrid {

/// Actions that win from the world's first state within `steps_left`, or none. They need not be the fewest,
/// and finding none proves nothing.
///
/// It is a greedy best-first search under the real rules, with novelty pruning: a state is followed only if
/// no earlier one had the same pose, hand and things within `radius` steps of the agent. So the many ways to
/// leave objects in distant cells count as one. Throws `LimitReached`.
std::vector<Action> novelty_search(const World& world, const GoalHeuristic& heuristic,
                                   std::int64_t steps_left, int radius, Watchdog& watchdog);

}  // namespace keymaze::minigrid
