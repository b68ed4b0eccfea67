#include "grid/corridors.hpp"

#include <algorithm>

namespace keymaze {
namespace {

constexpr unsigned one_way = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8;  // Bit n is set if n has exactly one set bit.

/// Indexed by `1 << direction`: a mask of every bit except the opposite direction's.
constexpr std::array<std::uint8_t, 9> all_but_back{0xff, 0xfd, 0xfe, 0, 0xf7, 0, 0, 0, 0xfb};

/// Indexed by `1 << direction`: the byte of a cell that leads straight on and is not a stop. In a labyrinth
/// every second cell is like that, so the branch on it is well predicted, and two steps take the time of one.
constexpr std::array<std::uint8_t, 9> straight_through{0xff, 3, 3, 0, 12, 0, 0, 0, 12};

}  // namespace

void Corridors::reset(const BitGrid& open, std::span<const Cell> kept) {
    const Index first = open.index({0, 0});
    const std::size_t blocks = (open.stride() * open.height() + 63) / 64;
    kernels_->find_ways(open, first, blocks, cells_.reserve(first + 64 * blocks) + first);
    for (const Direction direction : directions) offsets_[1 << direction] = open.offset(direction);
    for (const Cell cell : kept) stop_at(open.index(cell));

    dead_ends_.reserve(64 * blocks + 1);
    forks_.clear();
    std::size_t count = 0;
    for (Index index = first; index < first + 64 * blocks; index += 64) {
        const auto [west, east, north, south] = ways_at(open, index);
        const std::uint64_t odd = west ^ east ^ north ^ south, straight = (west & east) | (north & south);
        for (std::uint64_t bits = odd & ~straight; bits != 0; bits &= bits - 1) {
            dead_ends_[count] = index + std::countr_zero(bits);
            count += !(cells_[dead_ends_[count]] & stop);
        }
        for (std::uint64_t bits = straight & (west | east) & (north | south); bits != 0; bits &= bits - 1) {
            forks_.push_back(index + std::countr_zero(bits));
        }
    }
    fill_dead_ends(count);
}

/// Advances each dead end a little in turn, so that the processor can overlap the work on many of them.
void Corridors::fill_dead_ends(std::size_t count) {
    std::uint8_t* const cells = cells_.data();
    std::uint32_t* tail = dead_ends_.data() + count;
    for (const std::uint32_t* head = dead_ends_.data(); head != tail; ++head) {
        const Index index = *head;
        // This is 0 if filling from the corridor's other end got here first.
        const unsigned way = cells[index];
        Index next = index + offsets_[way];
        cells[index] = 0;
        if (cells[next] == straight_through[way]) {
            cells[next] = 0;
            next += offsets_[way];
        }
        const unsigned left_over = cells[next] & all_but_back[way];
        cells[next] = left_over;
        *tail = next;
        tail += one_way >> left_over & 1;
    }
}

Corridors::End Corridors::follow(Index from, Direction direction, std::string* path) const {
    unsigned way = 1 << direction;
    std::uint32_t length = 0;
    const auto step = [&] {
        if (path != nullptr) *path += letter_of(static_cast<Direction>(std::countr_zero(way)));
        from += offsets_[way];
        ++length;
    };
    for (;;) {
        step();
        if (cells_[from] == straight_through[way]) step();
        const unsigned onward = cells_[from] & all_but_back[way];
        if (onward & stop) return {from, opposite(static_cast<Direction>(std::countr_zero(way))), length};
        way = onward;
    }
}

}  // namespace keymaze
