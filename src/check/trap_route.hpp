#pragma once

#include <span>

#include "keymaze/check.hpp"
#include "solve/doors/regions.hpp"
#include "solve/watchdog.hpp"

namespace keymaze {

/// A route that spends keys on these doors, in this order, and on no others. The order must be possible.
/// It fetches the nearest key each time that it needs one, so it is short but not always the shortest.
Softlock walk_into_trap(const Maze& maze, const Regions& regions, std::span<const std::uint32_t> doors,
                        Watchdog& watchdog);

}  // namespace keymaze
