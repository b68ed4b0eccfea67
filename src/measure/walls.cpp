#include "measure/walls.hpp"

#include <numeric>

#include "measure/diameter.hpp"
#include "repair/lock_graph.hpp"

namespace keymaze {
namespace {

/// Some of the cells of one region, by their places in its list.
struct RegionCells {
    std::vector<std::uint8_t> has;

    explicit operator bool() const { return std::ranges::find(has, 1) != has.end(); }
    friend RegionCells operator&(RegionCells one, const RegionCells& other) {
        std::ranges::transform(one.has, other.has, one.has.begin(), std::bit_and());
        return one;
    }
    friend RegionCells operator-(RegionCells one, const RegionCells& other) {
        std::ranges::transform(one.has, other.has, one.has.begin(), std::greater());
        return one;
    }
};

struct RegionSweep {
    std::vector<int> steps;
    int farthest = 0;

    RegionCells within(int radius) const {
        RegionCells cells{std::vector<std::uint8_t>(steps.size())};
        std::ranges::transform(steps, cells.has.begin(), [&](int one) { return one <= radius; });
        return cells;
    }
};

}  // namespace

std::int64_t count_regions(const BitGrid& open) {
    std::uint32_t count = 0;
    mending::number_pieces(open, count);
    return count;
}

std::int64_t longest_walk(const BitGrid& open, Watchdog& watchdog) {
    constexpr std::uint32_t unlisted = ~0U;
    std::vector<std::uint32_t> places(open.end(), unlisted), region, queue;
    const auto for_each_neighbour = [&](BitGrid::Index cell, const auto& visit) {
        for (const Direction way : directions) {
            if (open.test(cell + open.offset(way))) visit(cell + open.offset(way));
        }
    };
    const auto sweep = [&](const RegionCells& from) {
        watchdog.spend(40 * region.size());
        RegionSweep found{std::vector<int>(region.size(), -1)};
        queue.assign(1, std::ranges::find(from.has, 1) - from.has.begin());
        found.steps[queue[0]] = 0;
        for (std::size_t head = 0; head < queue.size(); ++head) {
            found.farthest = found.steps[queue[head]];
            for_each_neighbour(region[queue[head]], [&](BitGrid::Index next) {
                if (found.steps[places[next]] < 0)
                    found.steps[queue.emplace_back(places[next])] = found.farthest + 1;
            });
        }
        return found;
    };
    int longest = -1;
    open.for_each_cell([&](BitGrid::Index first) {
        if (places[first] != unlisted) return;
        region.assign(1, first);
        places[first] = 0;
        for (std::size_t head = 0; head < region.size(); ++head)
            for_each_neighbour(region[head], [&](BitGrid::Index next) {
                if (places[next] != unlisted) return;
                places[next] = region.size();
                region.push_back(next);
            });
        if (std::ssize(region) - 1 > longest)
            longest = diameter_of(RegionCells{std::vector<std::uint8_t>(region.size(), 1)},
                                  std::max(longest, 0), sweep);
    });
    return longest;
}

}  // namespace keymaze
