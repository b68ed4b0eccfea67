// One source serves every instruction set, since the compiler maps these generic vectors to the target's
// registers.
#pragma once

#include <cstring>

#include "grid/simd.hpp"

namespace keymaze {

#ifdef __GNUC__

[[gnu::always_inline]] inline void step_tiles_with_vectors(const TileStep& step,
                                                           std::span<const std::uint32_t> tiles) {
    using Rows [[gnu::vector_size(sizeof(TinyPlane))]] = std::uint16_t;
    const auto [open, now, next, phase, strip] = step;
    for (const std::size_t tile : tiles) {
        const std::size_t top = 16 * tile;
        Rows here, above, below, west, east, allowed;
        std::memcpy(&here, now + top, sizeof(Rows));
        std::memcpy(&above, now + top - 1, sizeof(Rows));
        std::memcpy(&below, now + top + 1, sizeof(Rows));
        std::memcpy(&west, now + top - strip, sizeof(Rows));
        std::memcpy(&east, now + top + strip, sizeof(Rows));
        std::memcpy(&allowed, open + top, sizeof(Rows));
        const Rows grown = (here | above | below | here << 1 | here >> 1 | west >> 15 | east << 15) & allowed;
        std::memcpy(next + top, &grown, sizeof(Rows));
        if (phase == nullptr) continue;
        Rows noted;
        std::memcpy(&noted, phase + top, sizeof(Rows));
        noted |= grown ^ here;
        std::memcpy(phase + top, &noted, sizeof(Rows));
    }
}

#else

inline void step_tiles_with_vectors(const TileStep& step, std::span<const std::uint32_t> tiles) {
    const auto [open, now, next, phase, strip] = step;
    for (const std::size_t tile : tiles) {
        for (std::size_t row = 16 * tile; row < 16 * tile + 16; ++row) {
            next[row] = (now[row] | now[row - 1] | now[row + 1] | now[row] << 1 | now[row] >> 1 |
                         now[row - strip] >> 15 | now[row + strip] << 15) &
                        open[row];
            if (phase != nullptr) phase[row] |= next[row] ^ now[row];
        }
    }
}

#endif

}  // namespace keymaze
