#pragma once

#include "minigrid/world.hpp"
#include "search/watchdog.hpp"

namespace keymaze::minigrid {

/// Finds actions that win from the world's first state, not necessarily the fewest. An empty result proves
/// that the level cannot be won. Throws `LimitReached`.
std::vector<Action> any_plan(const World& world, std::int64_t steps_left, Watchdog& watchdog);

}  // namespace keymaze::minigrid
