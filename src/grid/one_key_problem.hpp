#pragma once

#include <vector>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// A maze with one walker and at most one kept kind, whatever its goal. The lists are in reading order.
struct OneKeyProblem {
    /// A cell at which the part of a route without the key can end: a key, or an exit that needs no key.
    struct Waypoint {
        Cell cell;
        bool is_key;  ///< If false, the cell is one of `exits`.
    };

    const BitGrid* open = nullptr;
    Cell start;
    std::vector<Cell> shut;  ///< Open cells that cannot be entered without the key.
    std::vector<Waypoint> waypoints;
    std::vector<Cell> exits;  ///< Where a route with the key can end.
};

}  // namespace keymaze
