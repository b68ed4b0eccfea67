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

    void reset(const BitGrid& grid) {
        open = &grid;
        shut.clear();
        waypoints.clear();
        exits.clear();
    }

    /// Puts an open cell on the lists that it belongs to.
    void add(Cell cell, bool is_key, bool needs_key, bool ends_route) {
        if (ends_route) exits.push_back(cell);
        if (needs_key) {
            shut.push_back(cell);
        } else if (ends_route || is_key) {
            waypoints.push_back({cell, !ends_route});
        }
    }
};

}  // namespace keymaze
