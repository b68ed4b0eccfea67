#include "task/areas.hpp"

#include <bit>
#include <numeric>

namespace keymaze {

Areas::Areas(const Task& task) : special(task.open().width(), task.open().height()), walkable_(task.open()) {
    find_special_cells(task);
    special.for_each_cell([&](Index cell) { walkable_.reset(cell); });
    join_runs();
    if (task.has_diagonals) join_across_corners(task);

    numbers_.assign(parents_.size(), none);
    task.for_each_arrival([&](Index cell) { number(cell); });
    std::vector<std::pair<AreaId, Exit>> exits;
    special.for_each_cell([&](Index cell) {
        for (const Direction way : task.ways()) {
            const auto from = static_cast<std::uint32_t>(cell - special.offset(way));
            if (const AreaId area = number(from); area != none) exits.emplace_back(area, Exit{from, way});
        }
    });
    std::vector<std::pair<AreaId, std::uint32_t>> pickups;
    for (std::uint32_t node = 0; node < task.nodes.size(); ++node) {
        if (const AreaId area = number(task.nodes[node].cell); area != none) pickups.emplace_back(area, node);
    }
    exits_.assign(count_, exits);
    pickups_.assign(count_, pickups);
}

void Areas::find_special_cells(const Task& task) {
    task.mark_unwalkable_cells(special);
    for (const Node& node : task.nodes) {
        if (task.properties_of(node).sort != NodeProperties::pickup || !task.open().test(node.cell))
            special.set(node.cell);
    }
    for (const ScriptedCell& scripted : task.scripts.cells) special.set(scripted.cell);
    task.for_each_departure_cell([&](Index cell) { special.set(cell); });
    // A walker who is put on a pickup has not entered it, and may have no way to step off and on again.
    task.for_each_arrival([&](Index cell) {
        if (task.node_at(cell) != nullptr) special.set(cell);
    });
}

void Areas::join_runs() {
    words_.resize(walkable_.end() / 64 + 1);
    std::uint32_t runs = 0;
    for (std::size_t word = 1; word < words_.size(); ++word) {
        words_[word] = {walkable_.bits_at(64 * word) & ~walkable_.bits_at(64 * word - 1), runs};
        runs += count_bits(words_[word].run_starts);
    }
    parents_.resize(runs);
    std::iota(parents_.begin(), parents_.end(), 0);

    // Two runs in neighbouring rows share one stretch of columns, so its first column stands for all of it.
    const auto shared = [&](Index at) {
        return walkable_.bits_at(at) & walkable_.bits_at(at - walkable_.stride());
    };
    for (Index at = walkable_.index({0, 1}); at < walkable_.index({0, walkable_.height()}); at += 64) {
        for (std::uint64_t bits = shared(at) & ~shared(at - 1); bits != 0; bits &= bits - 1) {
            const Index cell = at + std::countr_zero(bits);
            join(cell, cell - walkable_.stride());
        }
    }
}

void Areas::join_across_corners(const Task& task) {
    for (const Direction way : {up_left, up_right}) {
        const std::ptrdiff_t offset = walkable_.offset(way);
        for (Index at = walkable_.index({0, 1}); at < walkable_.index({0, walkable_.height()}); at += 64) {
            const std::uint64_t joined = walkable_.bits_at(at - walkable_.stride());
            for_each_bit(walkable_.bits_at(at) & walkable_.bits_at(at + offset) & ~joined, [&](int bit) {
                if (task.clears_corners(at + bit, way)) join(at + bit, at + bit + offset);
            });
        }
    }
}

AreaId Areas::number(Index cell) {
    if (!walkable_.test(cell)) return none;
    AreaId& area = numbers_[root(run_at(cell))];
    if (area == none) area = count_++;
    return area;
}

}  // namespace keymaze
