#pragma once

#include "minigrid/world.hpp"
#include "search/watchdog.hpp"

namespace keymaze::minigrid {

/// Some actions that win from the world's first state, or none if it is proved that none do. They need not be
/// the fewest. Throws `LimitReached`.
std::vector<Action> any_plan(const World& world, std::int64_t steps_left, Watchdog& watchdog);

}  // namespace keymaze::minigrid
