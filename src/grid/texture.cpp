#include "grid/texture.hpp"

namespace keymaze {

std::optional<Lattice> find_lattice(const BitGrid& open) {
    constexpr std::uint64_t even_columns = 0x5555555555555555;
    for (int post_y = 0; post_y < 2; ++post_y) {
        std::uint64_t columns = 0;  // The columns, modulo 64, that have an open cell in a row of this parity.
        const auto both_parities = [&] { return (columns & even_columns) && (columns & ~even_columns); };
        for (int y = post_y; y < open.height() && !both_parities(); y += 2) {
            for (int x = 0; x < open.width(); x += 64) {
                columns |= open.bits_at(open.index({x, y})) & low_bits(open.width() - x);
            }
        }
        if (!both_parities()) return Lattice{columns & even_columns ? 0 : 1, 1 - post_y};
    }
    return {};
}

std::size_t estimate_rectangles(const BitGrid& open) {
    constexpr std::size_t most_samples = 256;
    const BitGrid::Index first = open.index({0, 0});
    const std::size_t positions = open.stride() * open.height();
    const std::size_t spacing = std::max<std::size_t>(64, positions / most_samples | 1);
    std::size_t corners = 0;
    for (BitGrid::Index index = first; index < first + positions; index += spacing) {
        // Each set bit of `ends` is where a run of open cells begins or ends. A rectangle has a corner
        // wherever that differs from the row above.
        const auto ends = [&](BitGrid::Index at) { return open.bits_at(at) ^ open.bits_at(at - 1); };
        corners += count_bits(ends(index) ^ ends(index - open.stride()));
    }
    return corners * spacing / 64 / 2;
}

}  // namespace keymaze
