// What the two kinds of breadth-first search share. Each spreads one or two waves, a layer to a wave.
#pragma once

#include <cstdint>

#include "keymaze/maze.hpp"

namespace keymaze {

struct WaveSource {
    int layer;
    Cell cell;
};

/// A wave has met a watched cell. If that happens twice, the first is the nearer.
struct Arrival {
    int layer;
    std::uint32_t id;
    std::int64_t steps;
    Cell cell;
    Cell crossing;  ///< The cell itself or, on a lattice, the crossing from which it was entered.
};

}  // namespace keymaze
