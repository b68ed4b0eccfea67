#include "explain/wording.hpp"

#include <unordered_set>

namespace keymaze {

constexpr std::size_t most_named = 3;

Features features_of(const Rules& rules, Kind kind, bool keys) {
    return features_where(rules, [&](const Feature&, Purpose purpose) {
        return (keys ? purpose.gives : purpose.lock) == bit_of(kind);
    });
}

std::vector<Cell> cells_of(const Features& features) {
    std::vector<Cell> cells;
    for (const Feature* feature : features) cells.push_back(feature->cell);
    return cells;
}

std::int64_t count_objects(const Features& features) {
    std::vector<std::uint32_t> objects(features.size());
    std::ranges::transform(features, objects.begin(), &Feature::object);
    std::ranges::sort(objects);
    return std::unique(objects.begin(), objects.end()) - objects.begin();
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

}  // namespace keymaze
