#pragma once

#include <algorithm>
#include <vector>

namespace keymaze {

/// The longest of the shortest walks within a connected region, or `longest` if that is more. Two sweeps give
/// only a lower bound. This sweeps on until every cell is proved to be no end of a longer walk, by one of two
/// rules:
///
/// - A cell at a distance d from one whose farthest is e away has none farther than d + e (Takes and Kosters,
/// 2011).
/// - A longer walk has an end that is more than half of `longest` from the centre (Crescenzi and others,
/// 2013).
///
/// `sweep` searches from the first cell of a set. Its result has `farthest`, which is a distance, and
/// `within`, which gives the cells up to one.
template <class Cells>
int diameter_of(const Cells& region, int longest, const auto& sweep) {
    Cells candidates = region;
    const auto sweep_from = [&](const Cells& cells) {
        auto found = sweep(cells);
        longest = std::max(longest, found.farthest);
        candidates = candidates - found.within(longest - found.farthest);
        return found;
    };
    const auto rim_of = [](const auto& found, const Cells& cells) {
        int least = 0, most = found.farthest;  // The greatest distance of any of the cells lies between.
        while (least < most) {
            const int middle = (least + most) / 2;
            (cells - found.within(middle)) ? least = middle + 1 : most = middle;
        }
        return least == 0 ? cells : cells - found.within(least - 1);
    };
    // The centre is as near as a cell can be to all the far cells that are known.
    std::vector<decltype(sweep(region))> from_far_cells;
    from_far_cells.reserve(4);
    const auto near_to_all = [&](int radius) {
        Cells cells = region;
        for (const auto& found : from_far_cells) cells = cells & found.within(radius);
        return cells;
    };
    auto from_centre = sweep_from(region);
    for (int round = 0; round < 2 && candidates; ++round) {
        from_far_cells.push_back(sweep_from(rim_of(from_centre, region)));
        from_far_cells.push_back(sweep_from(rim_of(from_far_cells.back(), region)));
        int least = 0, most = longest;
        while (least < most) {
            const int middle = (least + most) / 2;
            near_to_all(middle) ? most = middle : least = middle + 1;
        }
        from_centre = sweep_from(near_to_all(least));
        if (!(candidates - from_centre.within(longest / 2))) return longest;
    }
    for (;;) {
        const Cells open = candidates - from_centre.within(longest / 2);
        if (!open) return longest;
        sweep_from(rim_of(from_centre, open));
    }
}

}  // namespace keymaze
