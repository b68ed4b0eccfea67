// Measures what kind of maze a grid is, in order to choose a kernel.
#pragma once

#include <optional>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// A lattice maze branches only at *crossings*, which lie on every second row and column. These are the
/// parities (0 or 1) of the crossings' x and y. Every cell that has neither parity is a wall, so a cell that
/// has just one of them can only link two crossings.
struct Lattice {
    int x = 0;
    int y = 0;
};

/// The result is exact. A grid that is no lattice is usually rejected after a few words, and a lattice takes
/// one pass.
std::optional<Lattice> find_lattice(const BitGrid& open);

/// About how many rectangles the open cells fall into, from a sample of the grid.
std::size_t estimate_rectangles(const BitGrid& open);

}  // namespace keymaze
