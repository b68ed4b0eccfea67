// The loops that have a version for each instruction set. All versions give the same bits.
#pragma once

#include <array>
#include <cstdint>

#include "base/strings.hpp"
#include "grid/bit_grid.hpp"

namespace keymaze {

enum class Simd : std::uint8_t { portable, simd128, avx2, avx512 };

template <>
inline constexpr auto names<Simd> = words("portable",
#ifdef __wasm__
                                          "simd128",
#else
                                          "neon",
#endif
                                          "avx2", "avx512");

/// A set of cells of a maze of up to 16x16: a row in each element, column 0 in its lowest bit.
struct alignas(32) TinyPlane : std::array<std::uint16_t, 16> {};

/// A tiny maze with one walker and one kept kind.
struct TinyMaze {
    TinyPlane start, keys, exits;
    TinyPlane without_key, with_key;  ///< Where the walker may go.
};

/// The bytes that stand for each role in a tiny maze, in upper and in lower case.
struct TinySymbols {
    std::array<char, 2> wall, floor, start, exit, key, door;
};

struct TinyRoles {
    TinyPlane wall, floor, start, exit, key, door;
};

/// The bit planes for one step of `TileWaves`. Each element is a row of 16 cells.
struct TileStep {
    const std::uint16_t *open, *now;
    std::uint16_t *next, *phase;  ///< Newly reached cells are added to `phase`, unless that is null.
    std::size_t strip;            ///< The distance, in elements, from a tile to the tile on its right.
};

struct Kernels {
    /// Reads `blocks` times 64 bytes. Bit i of `open` is set unless byte i is `wall`, and bit i of `other`
    /// if it is neither `wall` nor `floor`.
    void (*classify)(const char* text, std::size_t blocks, char wall, char floor, std::uint64_t* open,
                     std::uint64_t* other);

    /// For `blocks` times 64 positions from `first` on, writes a byte to `ways`, with bit d set if that cell
    /// and its neighbour in direction d are both open.
    void (*find_ways)(const BitGrid& open, BitGrid::Index first, std::size_t blocks, std::uint8_t* ways);

    /// In each of the tiles, sets `next` to the cells of `now` and their open neighbours.
    void (*step_tiles)(const TileStep& step, std::span<const std::uint32_t> tiles);

    /// Sorts 16 rows of 16 bytes by role.
    void (*classify_tiny)(const char* cells, const TinySymbols& symbols, TinyRoles& roles);

    /// The least steps, or -1.
    int (*solve_tiny)(const TinyMaze& maze);
};

/// The best instruction set that this processor has.
Simd supported_simd();

/// `simd` must be supported.
const Kernels& kernels_for(Simd simd);

/// The best instruction set that is supported and that `KEYMAZE_SIMD` allows. Throws `Error` if that variable
/// has an unknown value.
Simd best_simd();
inline const Kernels& best_kernels() { return kernels_for(best_simd()); }

/// For the 64 positions from `index` on, one word for each direction, whose bits say whether that step is
/// open. `find_ways` transposes these words into bytes.
inline std::array<std::uint64_t, 4> ways_at(const BitGrid& open, BitGrid::Index index) {
    const std::uint64_t here = open.bits_at(index);
    return {here & open.bits_at(index - 1), here & open.bits_at(index + 1),
            here & open.bits_at(index - open.stride()), here & open.bits_at(index + open.stride())};
}

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

extern const Kernels portable_kernels, simd128_kernels, avx2_kernels, avx512_kernels;

}  // namespace keymaze
