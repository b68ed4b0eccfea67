// Searches written for one problem alone, as a contestant would. Each reads a maze's rows, with `@` for the
// start and `$` for the exit, and gives the least steps or -1.
#pragma once

#include <cstdint>
#include <string_view>

namespace keymaze::bench {

/// Small letters are portals of choice, and a jump is free.
std::int64_t bfs_with_portals(std::string_view text);
/// `/` toggles, `=` is a shut gate and `:` an open one.
std::int64_t bfs_with_toggle(std::string_view text);
/// The keys `1` to `9` are picked up in order, and there is no exit.
std::int64_t bfs_in_order(std::string_view text);
/// A digit is the cost of a step.
std::int64_t dial_with_costs(std::string_view text);
/// All the floor is ice, and the exit acts in passing.
std::int64_t bfs_on_ice(std::string_view text);
/// A step may be diagonal.
std::int64_t bfs_with_diagonals(std::string_view text);
/// `^` is deadly on the first 6 moves of every 12, and `v` on the others. A walker may wait.
std::int64_t bfs_with_spikes(std::string_view text);

}  // namespace keymaze::bench
