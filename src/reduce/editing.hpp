#pragma once

#include <algorithm>
#include <vector>

#include "task/task.hpp"

namespace keymaze {

/// Removes the items of a slice that pass a test, and says whether there were any. Slices may share items, so
/// what is left is copied to the end of the list.
template <class Item>
bool erase_from(std::vector<Item>& items, Slice& slice, const auto& is_unwanted) {
    const std::uint32_t first = slice.first, end = first + slice.count;
    if (std::none_of(items.begin() + first, items.begin() + end, is_unwanted)) return false;
    slice.first = items.size();
    for (std::uint32_t i = first; i < end; ++i) {
        if (!is_unwanted(items[i])) items.push_back(Item(items[i]));
    }
    slice.count = items.size() - slice.first;
    return true;
}

/// Calls `visit` with each edge that a node has.
void for_each_edge(Task& task, const auto& visit) {
    for (const Node& node : task.nodes) std::ranges::for_each(task.edges_of(node), visit);
}

/// Calls `visit` with the guard of each edge, and with the goal.
void for_each_guard(Task& task, const auto& visit) {
    for_each_edge(task, [&](Edge& edge) { visit(edge.guard); });
    if (task.goal) visit(*task.goal);
}

}  // namespace keymaze
