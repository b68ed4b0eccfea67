#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/scratch.hpp"
#include "grid/simd.hpp"

namespace keymaze {

/// A maze as corridors between junctions, once its dead ends are filled in.
class Corridors {
public:
    using Index = BitGrid::Index;

    struct End {
        Index index;
        Direction back;  ///< The direction from this end back into the corridor.
        std::uint32_t length;
    };

    explicit Corridors(const Kernels& kernels) : kernels_(&kernels) {}

    /// Fills each dead end that contains no cell of `kept`. No shortest walk between two kept cells enters
    /// such a dead end, since the walk would have to come back through the same cell.
    void reset(const BitGrid& open, std::span<const Cell> kept);

    /// Bit d is set if the cell leads on in direction d. The result is 0 for a filled cell.
    unsigned ways(Index index) const { return cells_[index] & 15; }
    /// Makes corridors end at this cell.
    void stop_at(Index index) { cells_[index] |= stop; }
    /// Calls `visit` with each cell that has three or four ways and is not a stop.
    void for_each_junction(const auto& visit) const {
        for (const Index index : forks_) {
            if (is_junction(index)) visit(index);
        }
    }

    /// Follows a corridor to the next stop. Every junction must have been made a stop. Appends the steps to
    /// `path`, if that is given.
    End follow(Index from, Direction direction, std::string* path = nullptr) const;

private:
    static constexpr std::uint8_t stop = 16;
    // A lookup table in one word: bit n is set if n has three or four set bits.
    static constexpr unsigned three_or_four_ways = 0b1110'1000'1000'0000;

    bool is_junction(Index index) const { return three_or_four_ways >> cells_[index] & 1; }
    void fill_dead_ends(std::size_t count);

    const Kernels* kernels_;
    Scratch<std::uint8_t> cells_;
    Scratch<std::uint32_t> dead_ends_;
    std::vector<std::uint32_t> forks_;          ///< The junctions before any filling.
    std::array<std::ptrdiff_t, 16> offsets_{};  ///< Indexed by `1 << direction`.
};

}  // namespace keymaze
