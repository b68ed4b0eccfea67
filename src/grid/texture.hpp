// What kind of maze a grid is, as far as the choice of a kernel cares.
#pragma once

#include <optional>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// The parities (0 or 1) of x and y at which a lattice maze has its crossings. In such a maze every cell
/// with neither parity is a wall, so a cell with just one of them only links two crossings.
struct Lattice {
    int x = 0;
    int y = 0;
};

/// Exact. It usually takes a few words to say no, and one pass to say yes.
std::optional<Lattice> find_lattice(const BitGrid& open);

/// About how many rectangles the open cells fall into, from a sample of the grid.
std::size_t estimate_rectangles(const BitGrid& open);

}  // namespace keymaze
