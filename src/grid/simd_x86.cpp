#include "grid/simd.hpp"

#ifdef __x86_64__

#include <immintrin.h>

#include <cstring>

#include "grid/step_tiles.hpp"

#define KEYMAZE_AVX2 [[gnu::target("avx2,bmi2")]]
#define KEYMAZE_AVX512 [[gnu::target("avx512f,avx512bw,avx512vl,bmi2")]]

namespace keymaze {
namespace {
namespace avx2 {

KEYMAZE_AVX2 __m256i load(const void* bytes) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(bytes));
}

KEYMAZE_AVX2 std::uint64_t matches(__m256i bytes, char symbol) {
    return static_cast<std::uint32_t>(
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(symbol))));
}

KEYMAZE_AVX2 void classify(const char* text, std::size_t blocks, char wall, char floor, std::uint64_t* open,
                           std::uint64_t* other) {
    for (std::size_t block = 0; block < blocks; ++block, text += 64) {
        const __m256i low = load(text), high = load(text + 32);
        const std::uint64_t walls = matches(low, wall) | matches(high, wall) << 32;
        open[block] = ~walls;
        other[block] = ~(walls | matches(low, floor) | matches(high, floor) << 32);
    }
}

/// Byte i is all ones if bit i is set, else zero.
KEYMAZE_AVX2 __m256i bits_as_bytes(std::uint32_t bits) {
    const __m256i byte_of_bit =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i bit = _mm256_set1_epi64x(static_cast<std::int64_t>(0x8040201008040201));
    const __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(bits)), byte_of_bit);
    return _mm256_cmpeq_epi8(_mm256_and_si256(copies, bit), bit);
}

KEYMAZE_AVX2 void find_ways(const BitGrid& open, BitGrid::Index first, std::size_t blocks,
                            std::uint8_t* ways) {
    for (BitGrid::Index index = first; index < first + 64 * blocks; index += 64, ways += 64) {
        const auto planes = ways_at(open, index);
        for (int half = 0; half < 64; half += 32) {
            __m256i bytes = _mm256_setzero_si256();
            // Doubling shifts each byte left by a bit, and subtracting -1 sets its lowest bit.
            for (int way = 3; way >= 0; --way) {
                bytes = _mm256_sub_epi8(_mm256_add_epi8(bytes, bytes), bits_as_bytes(planes[way] >> half));
            }
            _mm256_storeu_si256(reinterpret_cast<__m256i*>(ways + half), bytes);
        }
    }
}

KEYMAZE_AVX2 void step_tiles(const TileStep& step, std::span<const std::uint32_t> tiles) {
    step_tiles_with_vectors(step, tiles);
}

KEYMAZE_AVX2 void find_tiny(const char* cells, std::array<char, 2> symbol, TinyPlane& plane) {
    for (int y = 0; y < 16; y += 2) {
        const __m256i two_rows = load(cells + 16 * y);
        const std::uint32_t bits = matches(two_rows, symbol[0]) | matches(two_rows, symbol[1]);
        std::memcpy(&plane[y], &bits, sizeof bits);
    }
}

KEYMAZE_AVX2 void classify_tiny(const char* cells, const TinySymbols& symbols, TinyRoles& roles) {
    find_tiny(cells, symbols.wall, roles.wall);
    find_tiny(cells, symbols.floor, roles.floor);
    find_tiny(cells, symbols.start, roles.start);
    find_tiny(cells, symbols.exit, roles.exit);
    find_tiny(cells, symbols.key, roles.key);
    find_tiny(cells, symbols.door, roles.door);
}

/// A plane's cells and their neighbours. Rows are 16-bit lanes, so shifting by a row has to cross the two
/// halves of the register.
KEYMAZE_AVX2 __m256i grown(__m256i plane) {
    const __m256i from_above = _mm256_alignr_epi8(plane, _mm256_permute2x128_si256(plane, plane, 0x08), 14);
    const __m256i from_below = _mm256_alignr_epi8(_mm256_permute2x128_si256(plane, plane, 0x81), plane, 2);
    return plane | _mm256_slli_epi16(plane, 1) | _mm256_srli_epi16(plane, 1) | (from_above | from_below);
}

/// After n rounds, `bare` and `keyed` hold the cells within n steps without and with the key.
KEYMAZE_AVX2 int solve_tiny(const TinyMaze& maze) {
    const __m256i without_key = load(&maze.without_key), with_key = load(&maze.with_key);
    const __m256i keys = load(&maze.keys), exits = load(&maze.exits);
    __m256i bare = load(&maze.start), keyed = _mm256_setzero_si256();
    for (int steps = 1;; ++steps) {
        const __m256i old_bare = bare, old_keyed = keyed;
        bare = grown(bare) & without_key;
        keyed = (grown(keyed) & with_key) | (bare & keys);
        if (_mm256_testz_si256(bare | keyed, exits) == 0) return steps;
        const __m256i changed = (bare ^ old_bare) | (keyed ^ old_keyed);
        if (_mm256_testz_si256(changed, changed) != 0) return -1;
    }
}

}  // namespace avx2

namespace avx512 {

KEYMAZE_AVX512 void classify(const char* text, std::size_t blocks, char wall, char floor, std::uint64_t* open,
                             std::uint64_t* other) {
    for (std::size_t block = 0; block < blocks; ++block, text += 64) {
        const __m512i bytes = _mm512_loadu_si512(text);
        const std::uint64_t walls = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(wall));
        open[block] = ~walls;
        other[block] = ~(walls | _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(floor)));
    }
}

KEYMAZE_AVX512 void find_ways(const BitGrid& open, BitGrid::Index first, std::size_t blocks,
                              std::uint8_t* ways) {
    for (BitGrid::Index index = first; index < first + 64 * blocks; index += 64, ways += 64) {
        const auto planes = ways_at(open, index);
        __m512i bytes = _mm512_setzero_si512();
        for (const Direction way : directions) {
            bytes = _mm512_mask_add_epi8(bytes, planes[way], bytes,
                                         _mm512_set1_epi8(static_cast<char>(1 << way)));
        }
        _mm512_storeu_si512(ways, bytes);
    }
}

KEYMAZE_AVX512 void step_tiles(const TileStep& step, std::span<const std::uint32_t> tiles) {
    step_tiles_with_vectors(step, tiles);
}

}  // namespace avx512
}  // namespace

constinit const Kernels avx2_kernels{avx2::classify, avx2::find_ways, avx2::step_tiles, avx2::classify_tiny,
                                     avx2::solve_tiny};

// A tiny maze fills 256 bits, so wider registers have nothing to add there.
constinit const Kernels avx512_kernels{avx512::classify, avx512::find_ways, avx512::step_tiles,
                                       avx2::classify_tiny, avx2::solve_tiny};

}  // namespace keymaze

#endif
