#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace keymaze {

/// Junker's QuickXplain: the items that a test needs beside those that are `given`. It halves the list, so it
/// takes few tests where few items are needed.
template <class Item>
std::vector<Item> quick_explain(std::span<const Item> items, const std::vector<Item>& given,
                                const auto& passes) {
    if (items.size() <= 1) return {items.begin(), items.end()};
    const auto needed = [&](std::span<const Item> some, std::span<const Item> with) {
        std::vector<Item> more = given;
        more.insert(more.end(), with.begin(), with.end());
        return !with.empty() && passes(more) ? std::vector<Item>() : quick_explain(some, more, passes);
    };
    const auto early = items.first(items.size() / 2);
    const std::vector<Item> late = needed(items.subspan(early.size()), early);
    std::vector<Item> all = needed(early, late);
    all.insert(all.end(), late.begin(), late.end());
    return all;
}

/// A subset of the items with which a test passes, and from which no single item can be left out. Earlier
/// items are preferred. The test must pass with all of the items, and fail with none.
template <class Item>
std::vector<Item> minimal_subset(std::span<const Item> items, const auto& passes) {
    std::vector<Item> subset = quick_explain(items, {}, passes);
    // QuickXplain assumes that one more item never makes the test fail. That is untrue on ice, where a gate
    // that is taken away may have been a brake. So each item is tried once more.
    for (std::size_t next = 0; subset.size() > 1 && next < subset.size();) {
        std::vector<Item> fewer = subset;
        fewer.erase(fewer.begin() + next++);
        if (!passes(fewer)) continue;
        subset = std::move(fewer);
        next = 0;
    }
    return subset;
}

}  // namespace keymaze
