#pragma once

#include <cstdint>
#include <vector>

#include "grid/bit_grid.hpp"

namespace keymaze::sokoban {

/// Plain Sokoban: walls, one walker, and as many like crates as there are targets. A cell is `y * width + x`.
/// Every pruning rule in this folder assumes just that, and so that each crate must end on a target.
struct Puzzle {
    int width = 0, height = 0, walker = 0;
    std::vector<bool> is_floor;
    std::vector<int> crates, targets;

    int cells() const { return width * height; }
    /// The floor cell beside another, or -1.
    int beside(int cell, Direction way) const {
        const Cell to = neighbour({cell % width, cell / width}, way);
        return to.x >= 0 && to.x < width && to.y >= 0 && to.y < height && is_floor[to.y * width + to.x]
                   ? to.y * width + to.x
                   : -1;
    }
};

/// What a search makes least.
enum class Aim : std::uint8_t { moves, pushes, pushes_then_moves };

using Path = std::vector<Direction>;
/// The cells of all the crates, in order.
using Placement = std::vector<int>;

}  // namespace keymaze::sokoban
