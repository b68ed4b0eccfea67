#include "task/move_table.hpp"

#include <cstring>

#include "grid/simd.hpp"

namespace keymaze {
void raise_in_bytes(std::uint8_t* bytes, std::uint64_t bits, std::uint8_t flags) {
    for (; bits != 0; bits >>= 8, bytes += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, bytes, 8);
        const std::uint64_t own_bits = (bits & 255) * each_byte & 0x8040201008040201;
        eight |= ((own_bits + 127 * each_byte) >> 7 & each_byte) * flags;
        std::memcpy(bytes, &eight, 8);
    }
}

bool MoveTable::is_gate(const Node& node) const {
    const std::span<const Edge> edges = task.edges_of(node);
    return !task.properties.has_slides && edges.size() == 1 && !edges[0].has_effects() &&
           !edges[0].destination.ends_the_move() && task.open().test(node.cell) &&
           task.passage(node.cell).is_walkable();
}

MoveTable::MoveTable(const Task& its_task, Gates its_gates)
    : task(its_task),
      guarded(task.open().width(), task.open().height()),
      plain(guarded),
      smooth(guarded),
      cells(guarded.end() + 64),
      offsets{} {
    const BitGrid& open = task.open();
    assert(!task.is_scripted());
    for (const Direction way : eight_directions) offsets[way] = open.offset(way);
    BitGrid special = guarded;
    if (task.properties.has_slides)
        task.mark_passages(smooth,
                           [](Passage one) { return int{one.carries_on()} & int{!one.bars_a_step()}; });
    task.mark_unwalkable_cells(special);
    for (const Node& node : task.nodes) {
        if (its_gates == Gates::are_floor && is_gate(node)) {
            gates.push_back(&node);
            continue;
        }
        special.set(node.cell);
        smooth.reset(node.cell);
        if (!task.properties_of(node).is_fixed) guarded.set(node.cell);
    }

    const Index first = open.index({0, 0}), last = open.index({0, open.height()});
    for (Index at = first; at < last; at += 64) plain.merge_at(at, open.bits_at(at) & ~special.bits_at(at));
    best_kernels().find_ways(plain, first, (last - first + 63) / 64, &cells[first]);
    for (Index at = first; at < last; at += 64) {
        std::uint64_t beside = task.has_diagonals ? open.bits_at(at) : special.bits_at(at);
        for (const Direction way : directions) beside |= special.bits_at(at + offsets[way]);
        raise_in_bytes(&cells[at], beside, has_other_steps);
        if (!task.departures.empty()) raise_in_bytes(&cells[at], task.departure_cells.bits_at(at), has_jumps);
    }
}

}  // namespace keymaze
