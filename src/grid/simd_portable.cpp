// Eight bytes at a time in ordinary 64-bit words.
#include <cstring>

#include "grid/step_tiles.hpp"

namespace keymaze {
namespace {

static_assert(std::endian::native == std::endian::little, "byte i of a word must be its bits 8i to 8i+7");

/// Bit i is set if byte i of the `count` at `text` is `symbol`. `count` is a multiple of 8.
std::uint64_t matches(const char* text, int count, char symbol) {
    constexpr std::uint64_t low_seven = 0x7f * each_byte;
    std::uint64_t found = 0;
    for (int i = 0; i < count; i += 8) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, text + i, 8);
        bytes ^= static_cast<unsigned char>(symbol) * each_byte;
        const std::uint64_t zero_bytes = ~(((bytes & low_seven) + low_seven) | bytes | low_seven);
        found |= lowest_bits_of_bytes(zero_bytes >> 7) << i;
    }
    return found;
}

void classify(const char* text, std::size_t blocks, char wall, char floor, std::uint64_t* open,
              std::uint64_t* other) {
    for (std::size_t block = 0; block < blocks; ++block, text += 64) {
        open[block] = ~matches(text, 64, wall);
        other[block] = open[block] & ~matches(text, 64, floor);
    }
}

/// Byte i of entry n is bit i of n.
constexpr auto bits_as_bytes = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::uint64_t n = 0; n < 256; ++n) {
        for (int i = 0; i < 8; ++i) table[n] |= (n >> i & 1) << 8 * i;
    }
    return table;
}();

void find_ways(const BitGrid& open, BitGrid::Index first, std::size_t blocks, std::uint8_t* ways) {
    for (BitGrid::Index index = first; index < first + 64 * blocks; index += 64, ways += 64) {
        const auto planes = ways_at(open, index);
        for (int i = 0; i < 64; i += 8) {
            std::uint64_t bytes = 0;
            for (const Direction way : directions) bytes |= bits_as_bytes[planes[way] >> i & 255] << way;
            std::memcpy(ways + i, &bytes, 8);
        }
    }
}

void step_tiles(const TileStep& step, std::span<const std::uint32_t> tiles) {
    step_tiles_with_vectors(step, tiles);
}

void classify_tiny(const char* cells, const TinySymbols& symbols, TinyRoles& roles) {
    const auto find = [&](std::array<char, 2> symbol, TinyPlane& plane) {
        for (int y = 0; y < 16; ++y) {
            plane[y] = matches(cells + 16 * y, 16, symbol[0]) | matches(cells + 16 * y, 16, symbol[1]);
        }
    };
    find(symbols.wall, roles.wall);
    find(symbols.floor, roles.floor);
    find(symbols.start, roles.start);
    find(symbols.exit, roles.exit);
    find(symbols.key, roles.key);
    find(symbols.door, roles.door);
}

/// After n rounds, `bare` and `keyed` hold the cells within n steps without and with the key.
int solve_tiny(const TinyMaze& maze) {
    const auto grown = [](const TinyPlane& plane, int y) {
        return plane[y] | plane[y] << 1 | plane[y] >> 1 | (y > 0 ? plane[y - 1] : 0) |
               (y < 15 ? plane[y + 1] : 0);
    };
    TinyPlane bare = maze.start, keyed{};
    for (int steps = 1;; ++steps) {
        const TinyPlane old_bare = bare, old_keyed = keyed;
        int at_exit = 0;
        for (int y = 0; y < 16; ++y) {
            bare[y] = grown(old_bare, y) & maze.without_key[y];
            keyed[y] = (grown(old_keyed, y) & maze.with_key[y]) | (bare[y] & maze.keys[y]);
            at_exit |= (bare[y] | keyed[y]) & maze.exits[y];
        }
        if (at_exit != 0) return steps;
        if (bare == old_bare && keyed == old_keyed) return -1;
    }
}

}  // namespace

constinit const Kernels portable_kernels{classify, find_ways, step_tiles, classify_tiny, solve_tiny};

}  // namespace keymaze
