#include "symbolic/variable_order.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace keymaze {
namespace {

constexpr std::size_t few_places = 3;

/// By place: its turn in a depth-first walk of a spanning tree. The tree is made of two-way links as far as
/// it can be, since those are the level's backbone.
std::vector<std::uint32_t> rank_places(std::uint32_t places, const std::vector<Link>& links) {
    std::vector<std::set<std::uint32_t>> next(places);
    for (const Link& link : links) next[link.from].insert(link.to);

    std::vector<std::vector<std::uint32_t>> children(places + 1);
    std::vector<std::uint32_t> joined;
    std::vector<bool> is_joined(places);
    const auto join_branch = [&](std::uint32_t parent, std::uint32_t root) {
        const auto join = [&](std::uint32_t above, std::uint32_t place) {
            if (is_joined[place]) return;
            is_joined[place] = true;
            children[above].push_back(joined.emplace_back(place));
        };
        std::size_t at = joined.size();
        for (join(parent, root); at < joined.size(); ++at) {
            const std::uint32_t from = joined[at];
            for (const std::uint32_t to : next[from]) {
                if (next[to].contains(from)) join(from, to);
            }
        }
    };
    for (std::uint32_t root = 0, at = 0; root < places; ++root) {
        for (join_branch(places, root); at < joined.size(); ++at) {
            const std::uint32_t from = joined[at];
            for (const std::uint32_t to : next[from]) join_branch(from, to);
        }
    }

    std::vector<std::uint32_t> sizes(places, 1), ranks(places);
    for (const std::uint32_t place : joined | std::views::reverse) {
        for (const std::uint32_t child : children[place]) sizes[place] += sizes[child];
    }
    const auto rank_children = [&](std::uint32_t parent, std::uint32_t rank) {
        std::ranges::stable_sort(children[parent], {}, [&](std::uint32_t child) { return sizes[child]; });
        for (const std::uint32_t child : children[parent])
            ranks[child] = std::exchange(rank, rank + sizes[child]);
    };
    rank_children(places, 0);
    for (const std::uint32_t place : joined) rank_children(place, ranks[place] + 1);
    return ranks;
}

}  // namespace

std::vector<std::uint32_t> order_variables(std::uint32_t variables, std::uint32_t places,
                                           const std::vector<Link>& links) {
    const std::vector<std::uint32_t> ranks = rank_places(places, links);
    std::vector<std::set<std::uint32_t>> users(variables);
    for (const Link& link : links) {
        for (const std::uint32_t variable : link.variables)
            users[variable].insert(std::max(ranks[link.from], ranks[link.to]));
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> order;
    order.reserve(places);
    for (std::uint32_t place = 0; place < places; ++place)
        order.emplace_back(2 * ranks[place], variables + place);
    for (std::uint32_t variable = 0; variable < variables; ++variable) {
        if (users[variable].empty()) continue;
        order.emplace_back(
            users[variable].size() > few_places ? 2 * places : 2 * *users[variable].rbegin() + 1, variable);
    }
    std::ranges::sort(order);
    const auto items = order | std::views::values;
    return {items.begin(), items.end()};
}

}  // namespace keymaze
