// Kernels on 16 bytes at a time, for ARM's NEON and for WebAssembly. The two differ only in how they pack
// bytes into bits.
#include "grid/simd.hpp"

#if defined(__aarch64__) || defined(__wasm_simd128__)

#ifdef __aarch64__
#include <arm_neon.h>
#else
#include <wasm_simd128.h>
#endif

#include <bit>
#include <cstring>

#include "grid/step_tiles.hpp"

namespace keymaze {
namespace {
namespace simd128 {

using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
using Words [[gnu::vector_size(16)]] = std::uint64_t;
using HalfPlane [[gnu::vector_size(16)]] = std::uint16_t;

constexpr Bytes own_bit{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

template <class Vector>
Vector load(const void* bytes) {
    Vector vector;
    std::memcpy(&vector, bytes, sizeof vector);
    return vector;
}

/// Bit i is set if byte i is the symbol.
std::uint64_t matches(Bytes bytes, char symbol) {
    const auto equal = std::bit_cast<Bytes>(bytes == static_cast<std::uint8_t>(symbol));
#ifdef __aarch64__
    const auto bits = std::bit_cast<uint8x16_t>(equal & own_bit);
    return vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8;
#else
    return wasm_i8x16_bitmask(std::bit_cast<v128_t>(equal));
#endif
}

void classify(const char* text, std::size_t blocks, char wall, char floor, std::uint64_t* open,
              std::uint64_t* other) {
    for (std::size_t block = 0; block < blocks; ++block) {
        std::uint64_t walls = 0, floors = 0;
        for (int shift = 0; shift < 64; shift += 16, text += 16) {
            walls |= matches(load<Bytes>(text), wall) << shift;
            floors |= matches(load<Bytes>(text), floor) << shift;
        }
        open[block] = ~walls;
        other[block] = ~(walls | floors);
    }
}

void find_ways(const BitGrid& open, BitGrid::Index first, std::size_t blocks, std::uint8_t* ways) {
    for (BitGrid::Index index = first; index < first + 64 * blocks; index += 64) {
        const auto planes = ways_at(open, index);
        for (int shift = 0; shift < 64; shift += 16, ways += 16) {
            Bytes bytes{};
            for (const Direction way : directions) {
                const Words copies{(planes[way] >> shift & 255) * each_byte,
                                   (planes[way] >> shift >> 8 & 255) * each_byte};
                bytes |= std::bit_cast<Bytes>((std::bit_cast<Bytes>(copies) & own_bit) != 0) &
                         static_cast<std::uint8_t>(1 << way);
            }
            std::memcpy(ways, &bytes, sizeof bytes);
        }
    }
}

void step_tiles(const TileStep& step, std::span<const std::uint32_t> tiles) {
    step_tiles_with_vectors(step, tiles);
}

void classify_tiny(const char* cells, const TinySymbols& symbols, TinyRoles& roles) {
    for (int y = 0; y < 16; ++y) {
        const auto find = [row = load<Bytes>(cells + 16 * y)](std::array<char, 2> symbol) {
            return matches(row, symbol[0]) | matches(row, symbol[1]);
        };
        roles.wall[y] = find(symbols.wall);
        roles.floor[y] = find(symbols.floor);
        roles.start[y] = find(symbols.start);
        roles.exit[y] = find(symbols.exit);
        roles.key[y] = find(symbols.key);
        roles.door[y] = find(symbols.door);
    }
}

struct Plane {
    HalfPlane top, bottom;

    Plane operator&(Plane other) const { return {top & other.top, bottom & other.bottom}; }
    Plane operator|(Plane other) const { return {top | other.top, bottom | other.bottom}; }
    Plane operator^(Plane other) const { return {top ^ other.top, bottom ^ other.bottom}; }
    bool is_empty() const {
        const auto words = std::bit_cast<Words>(top | bottom);
        return (words[0] | words[1]) == 0;
    }
    /// These cells and their neighbours.
    Plane grown() const {
        const auto around = [](HalfPlane above, HalfPlane half, HalfPlane below) {
            return half | half << 1 | half >> 1 |
                   __builtin_shufflevector(above, half, 7, 8, 9, 10, 11, 12, 13, 14) |
                   __builtin_shufflevector(half, below, 1, 2, 3, 4, 5, 6, 7, 8);
        };
        return {around(HalfPlane{}, top, bottom), around(top, bottom, HalfPlane{})};
    }
};

/// After n rounds, `bare` and `keyed` hold the cells within n steps without and with the key.
int solve_tiny(const TinyMaze& maze) {
    const auto without_key = load<Plane>(&maze.without_key), with_key = load<Plane>(&maze.with_key);
    const auto keys = load<Plane>(&maze.keys), exits = load<Plane>(&maze.exits);
    Plane bare = load<Plane>(&maze.start), keyed{};
    for (int steps = 1;; ++steps) {
        const Plane old_bare = bare, old_keyed = keyed;
        bare = bare.grown() & without_key;
        keyed = (keyed.grown() & with_key) | (bare & keys);
        if (!((bare | keyed) & exits).is_empty()) return steps;
        if (((bare ^ old_bare) | (keyed ^ old_keyed)).is_empty()) return -1;
    }
}

}  // namespace simd128
}  // namespace

constinit const Kernels simd128_kernels{simd128::classify, simd128::find_ways, simd128::step_tiles,
                                        simd128::classify_tiny, simd128::solve_tiny};

}  // namespace keymaze

#endif
