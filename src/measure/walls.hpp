#pragma once

#include "grid/bit_grid.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// The measures `regions` and `longest`, for a maze of any size. The second throws `LimitReached`; it mostly
/// takes a few sweeps of each region, and one for each cell at worst.
std::int64_t count_regions(const BitGrid& open);
std::int64_t longest_walk(const BitGrid& open, Watchdog& watchdog);

}  // namespace keymaze
