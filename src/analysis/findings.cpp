#include "analysis/findings.hpp"

#include <deque>
#include <unordered_set>

namespace keymaze {

constexpr std::size_t most_named = 3;

Features features_of(const Rules& rules, Kind kind, bool keys) {
    Features found;
    for (const Feature& feature : rules.maze.features) {
        const Effect effect = rules.effect(feature);
        if ((keys ? effect.gives : effect.lock) == bit_of(kind)) found.push_back(&feature);
    }
    return found;
}

std::vector<Cell> cells_of(const Features& features) {
    std::vector<Cell> cells;
    for (const Feature* feature : features) cells.push_back(feature->cell);
    return cells;
}

std::int64_t count_objects(const Features& features) {
    std::unordered_set<std::uint32_t> objects;
    for (const Feature* feature : features) objects.insert(feature->object);
    return std::ssize(objects);
}

std::string describe(const MazeData& maze, const Features& features, std::string_view conjunction,
                     Aspect aspect) {
    std::vector<std::string> items;
    std::unordered_set<std::uint32_t> objects;
    for (const Feature* feature : features) {
        if (objects.insert(feature->object).second && items.size() < most_named)
            items.push_back(aspect == Aspect::gate ? describe_gate(maze, *feature)
                                                   : describe(maze, *feature));
    }
    if (objects.size() > most_named) items.push_back(concat(objects.size() - most_named, " more"));
    return join(items, concat(' ', conjunction, ' '));
}

std::string describe(const MazeData& maze, std::span<const Cell> cells) {
    std::vector<std::string> items;
    for (const Cell cell : cells.first(std::min(cells.size(), most_named)))
        items.push_back(describe(maze.place(cell)));
    if (cells.size() > most_named) items.push_back(concat(cells.size() - most_named, " more"));
    return join(items, " and ");
}

std::string key_noun(const MazeData& maze, Kind kind) { return kind_adjective(maze, kind) + "key"; }

EasiestWays::EasiestWays(const Regions& regions, std::span<const PartId> sources,
                         const std::function<bool(PartId)>& is_costly)
    : cost(regions.parts.size(), none), previous(cost) {
    std::deque<PartId> queue(sources.begin(), sources.end());
    for (const PartId source : sources) cost[source] = 0;
    while (!queue.empty()) {
        const PartId part = queue.front();
        queue.pop_front();
        if (regions.parts[part].is_exit && previous[part] != none) continue;
        for (const PartId next : regions.neighbours(part)) {
            if (cost[next] != none)
                continue;  // The cost lies on the part entered, so the first way is the best.
            const bool costs = is_costly(next);
            cost[next] = cost[part] + costs;
            previous[next] = part;
            costs ? queue.push_back(next) : queue.push_front(next);
        }
    }
}

}  // namespace keymaze
