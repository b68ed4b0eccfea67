#pragma once

#include <functional>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// Shrinks each small room to one shortest path between each pair of its exits, by turning its other cells
/// into wall. Distances between cells outside the rooms do not change. A room is a connected set of cells
/// that each lie in an open 2x2 square and are not in `kept`. `spend` is called with the amount of work done.
void thin_rooms(BitGrid& open, const BitGrid& kept, const std::function<void(std::uint64_t)>& spend);

}  // namespace keymaze
