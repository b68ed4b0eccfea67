#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace keymaze {

/// A list of items for each number from 0 to some count, all in one array.
template <class Item>
class Grouped {
public:
    /// Items of one group keep the order in which they are given.
    void assign(std::size_t count, const std::vector<std::pair<std::uint32_t, Item>>& pairs) {
        first_.assign(count + 2, 0);
        for (const auto& [group, item] : pairs) ++first_[group + 2];
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        items_.resize(pairs.size());
        for (const auto& [group, item] : pairs) items_[first_[group + 1]++] = item;
    }

    std::span<const Item> operator[](std::uint32_t group) const {
        return {items_.data() + first_[group], items_.data() + first_[group + 1]};
    }

private:
    std::vector<std::uint32_t> first_;
    std::vector<Item> items_;
};

}  // namespace keymaze
