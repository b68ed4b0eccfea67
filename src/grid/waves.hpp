// The types that `CellWaves` and `TileWaves` share. Each runs one or two breadth-first searches, called
// waves, and each wave has its own layer.
#pragma once

#include <cstdint>

#include "keymaze/maze.hpp"

namespace keymaze {

struct WaveSource {
    int layer;
    Cell cell;
};

/// Reports that a wave has reached a watched cell. If a cell is reported twice, the first report has the
/// fewer steps.
struct Arrival {
    int layer;
    std::uint32_t id;
    std::int64_t steps;
    Cell cell;
    Cell crossing;  ///< The cell itself or, on a lattice, the crossing from which it was entered.
};

}  // namespace keymaze
