#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "reduce/editing.hpp"
#include "reduce/reduce.hpp"

namespace keymaze {
namespace {

/// The cells that are not plain floor, and that no walker is ever in. To wall one up changes no slide, since
/// a cell that is never entered already stops every slide that comes to it.
std::vector<Index> unvisited_cells(const Task& task, const RelaxedReach& reach, SimpleNodes simple_nodes) {
    std::vector<Index> cells;
    const auto consider = [&](Index cell) {
        if (!reach.visits(cell)) cells.push_back(cell);
    };
    for (const Node& node : task.nodes) {
        if (simple_nodes == SimpleNodes::drop || !task.properties_of(node).is_simple) consider(node.cell);
    }
    task.for_each_departure_cell(consider);
    for (Index cell = 0; task.passages && cell < task.passages->size(); ++cell) {
        if (!task.passage(cell).is_plain()) consider(cell);
    }
    return cells;
}

void wall_up(Task& task, std::span<const Index> cells) {
    BitGrid walled(task.open().width(), task.open().height()), open = task.open();
    for (const Index cell : cells) {
        walled.set(cell);
        open.reset(cell);
        if (!task.departures.empty()) task.departure_cells.reset(cell);
    }
    task.grid = std::make_shared<BitGrid>(std::move(open));
    std::erase_if(task.nodes, [&](const Node& node) { return walled.test(node.cell); });
    if (!task.passages) return;
    auto passages = std::make_shared<std::vector<Passage>>(*task.passages);
    for (const Index cell : cells) (*passages)[cell] = {};
    task.worst_passage = Passage::worst_of(*passages);
    task.passages = task.worst_passage.is_plain() ? nullptr : passages;
}

/// A hub that nothing departs to is emptied, so that the others keep their numbers.
void drop_unused_hubs(Task& task) {
    std::vector<bool> is_used(task.hubs.size());
    task.for_each_departure_cell([&](Index cell) { is_used[task.departure_at(cell)->hub] = true; });
    if (std::ranges::count(is_used, true) == 0) task.departures.clear();
    for (std::size_t hub = 0; hub < is_used.size(); ++hub) {
        if (!is_used[hub]) task.hubs[hub].clear();
    }
}

/// Constant propagation: drops the edges that are never taken, and the conditions that always hold.
bool fold_constants(Task& task, const RelaxedReach& reach, std::span<const std::uint32_t> spared) {
    bool has_changed = task.first_flags != 0;
    const auto always_holds = [&](const Condition& condition) {
        const auto [least, most] = reach.range_of(condition.variable);
        return condition.least <= least && most <= condition.most;
    };
    const auto simplify = [&](Guard& guard) {
        guard.flags &= ~task.first_flags;
        has_changed |= erase_from(task.conditions, guard.conditions, always_holds);
    };
    for (Node& node : task.nodes) {
        if (std::ranges::binary_search(spared, node.cell)) continue;
        has_changed |= erase_from(task.edges, node.edges, [&](const Edge& edge) {
            return !reach.enters(node.cell) ||
                   !reach.may_hold(edge.guard.flags, task.conditions_of(edge.guard));
        });
        for (Edge& edge : task.edges_of(node)) {
            simplify(edge.guard);
            edge.raises &= ~task.first_flags;
        }
    }
    if (task.goal) simplify(*task.goal);
    task.first_flags = 0;
    return has_changed;
}

}  // namespace

bool drop_unreachable(Task& task, const RelaxedReach& reach, SimpleNodes simple_nodes) {
    std::vector<std::uint32_t> spared;
    for (const Node& node : task.nodes) {
        if (simple_nodes == SimpleNodes::keep && task.properties_of(node).is_simple)
            spared.push_back(node.cell);
    }
    const std::vector<Index> cells = unvisited_cells(task, reach, simple_nodes);
    if (!cells.empty()) wall_up(task, cells);
    drop_unused_hubs(task);
    const bool has_changed = fold_constants(task, reach, spared) || !cells.empty();
    if (has_changed) task.seal();
    return has_changed;
}

}  // namespace keymaze
