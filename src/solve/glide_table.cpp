#include "solve/glide_table.hpp"

#include <algorithm>
#include <ranges>

namespace keymaze {
namespace {

/// While the table is built, a move is known by 1 more than its length, or by 0 if it is no glide. These are
/// the moves into a cell of each sort. One onto ice is a cell longer than the move on from there, and wraps
/// to 0 if it is too long for a byte.
enum Entry : std::uint8_t { into_other, into_wall, into_floor, onto_ice = 255 };

constexpr auto move_into = [](std::uint8_t entry, std::uint8_t onward) -> std::uint8_t {
    const std::uint8_t on_ice = -(entry >> 7);
    return (entry & ~on_ice) | ((onward + (onward != 0)) & on_ice);
};

std::vector<std::uint8_t> list_entries(const MoveTable& moves) {
    std::vector<std::uint8_t> entries(moves.cells.size());
    const BitGrid& open = moves.task.open();
    for (Index at = 0; at < open.end(); at += 64) {
        const std::uint64_t ice = moves.smooth.bits_at(at), floor = moves.plain.bits_at(at);
        raise_in_bytes(&entries[at], ice, onto_ice);
        raise_in_bytes(&entries[at], floor, into_floor);
        raise_in_bytes(&entries[at], ~open.bits_at(at) & ~moves.guarded.bits_at(at), into_wall);
    }
    return entries;
}

}  // namespace

bool GlideTable::suits(const MoveTable& moves) {
    const Task& task = moves.task;
    if (!task.properties.has_slides || task.worst_passage.cost() > 1) return false;
    std::size_t ice = 0;
    for (Index at = 0; at < task.open().end(); at += 64) ice += count_bits(moves.smooth.bits_at(at));
    return ice > task.open().end() / 8;
}

GlideTable::GlideTable(MoveTable& moves) {
    const BitGrid& open = moves.task.open();
    const std::vector<std::uint8_t> entries = list_entries(moves);
    const Index first = open.index({0, 0}), last = open.index({0, open.height()}), stride = open.stride();
    for (auto& lengths : lengths_) lengths.resize(entries.size());
    const std::uint8_t* const entry = entries.data();
    std::uint8_t *const to_left = lengths_[left].data(), *const to_right = lengths_[right].data(),
                        *const to_up = lengths_[up].data(), *const to_down = lengths_[down].data(),
                        *const cells = moves.cells.data();

    for (std::uint8_t leftwards = 0, rightwards = 0; const Index at : std::views::iota(first, last)) {
        const Index mirrored = first + last - 1 - at;
        to_left[at] = leftwards = move_into(entry[at - 1], leftwards);
        to_right[mirrored] = rightwards = move_into(entry[mirrored + 1], rightwards);
    }
    for (Index row = first; row < last; row += stride) {
        const Index mirrored = first + last - stride - row;
        std::transform(entry + row - stride, entry + row, to_up + row - stride, to_up + row, move_into);
        std::transform(entry + mirrored + stride, entry + mirrored + 2 * stride, to_down + mirrored + stride,
                       to_down + mirrored, move_into);
    }

    // A node or a ledge may bar the way out of its own cell, so no move from there is a glide.
    for (Index at = first; at < last; ++at) cells[at] &= entry[at] == into_other ? 255 : MoveTable::has_jumps;
    for (auto& table : lengths_) {
        std::uint8_t* const lengths = table.data();
        for (Index at = first; at < last; ++at) {
            const std::uint8_t move = entry[at] == into_other ? 0 : lengths[at];
            cells[at] |= move == 0 ? MoveTable::has_other_steps : 0;
            lengths[at] = move - (move != 0);
        }
    }
}

}  // namespace keymaze
