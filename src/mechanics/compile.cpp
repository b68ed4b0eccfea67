#include "mechanics/compile.hpp"

#include <algorithm>
#include <cassert>
#include <memory>
#include <utility>

#include "mechanics/builder.hpp"

namespace keymaze {

Node& TaskBuilder::node(Index cell) {
    if (!std::exchange(is_merging_, true)) {
        std::swap(earlier_, task.nodes);
        task.nodes.clear();
        task.nodes.reserve(std::max<std::size_t>(earlier_.size(), rules.census.keys_and_barriers));
        merged_ = 0;
    }
    while (merged_ < earlier_.size() && earlier_[merged_].cell <= cell)
        task.nodes.push_back(earlier_[merged_++]);
    if (!task.nodes.empty() && task.nodes.back().cell == cell) return task.nodes.back();
    assert(task.nodes.empty() || task.nodes.back().cell < cell);
    task.edges.emplace_back();
    return task.nodes.emplace_back(
        Node{static_cast<std::uint32_t>(cell), {static_cast<std::uint32_t>(task.edges.size() - 1), 1}});
}

void TaskBuilder::merge_nodes() {
    if (std::exchange(is_merging_, false))
        task.nodes.insert(task.nodes.end(), earlier_.begin() + merged_, earlier_.end());
}

Task compile(const Rules& rules, std::vector<Fact>* facts) {
    TaskBuilder builder(rules, facts);
    Task& task = builder.task;
    task.grid =
        std::shared_ptr<const BitGrid>(std::shared_ptr<void>(), &rules.maze.open);  // It owns nothing.
    task.drawn_grid = task.grid;
    task.has_diagonals = rules.maze.has_diagonals;
    task.corners = rules.maze.corners;
    const std::size_t things =
        rules.has(Role::gate) ? rules.maze.features.size() : rules.census.keys_and_barriers;
    task.edges.reserve(things * (rules.maze.spent != 0 ? 2 : 1) + 2 * rules.census.exits);
    for (const Feature& feature : rules.maze.features) {
        if (feature.role == Role::start) task.starts.push_back(task.open().index(feature.cell));
        if (task.walkers() == rules.census.starts) break;
    }
    for (const auto mechanic : mechanics) {
        mechanic(builder);
        builder.merge_nodes();
    }
    if (facts != nullptr) std::ranges::stable_sort(*facts, {}, &Fact::sort);
    task.seal();
    return std::move(task);
}

}  // namespace keymaze
