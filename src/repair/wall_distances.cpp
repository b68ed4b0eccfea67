#include "repair/wall_distances.hpp"

namespace keymaze::mending {

WallDistances::WallDistances(const MazeData& maze, std::span<const Index> sources,
                             std::span<const Index> shut, std::span<const Index> ends)
    : maze_(maze), walls_(maze.open.end()), ways_(maze.open.end() + 1, closed) {
    BitGrid is_free = maze.open, is_an_end(maze.open.width(), maze.open.height());
    for (const Index cell : ends) is_an_end.set(cell);
    for (const Feature& thing : maze.features) {
        if (maze.behaviour(thing).solid) is_free.set(thing.cell);
    }
    for (std::size_t i = 0; maze.own && i < maze.own->cells.size(); ++i)
        is_free.set(Index{maze.own->cells[i].cell});
    for (int y = 0, width = maze.open.width(); y < maze.open.height(); ++y) {
        const Index row = maze.open.index({0, y});
        const bool is_inner = y > 0 && y < maze.open.height() - 1 && maze.areas.size() <= 1;
        if (is_inner) std::fill_n(&ways_[row], width, unseen);
        for (int x = 0; x < width; x += is_inner ? std::max(1, width - 1) : 1)
            ways_[row + x] = is_free.test(row + x) || may_open(maze, row + x) ? unseen : closed;
    }
    for (const Index cell : shut) ways_[cell] = closed;

    std::vector<std::uint32_t> layer, next;
    for (const Index cell : sources) ways_[layer.emplace_back(cell)] = in_place;
    std::array<std::ptrdiff_t, 8> offsets{};
    std::ranges::transform(eight_directions, offsets.begin(),
                           [&](Direction way) { return maze.open.offset(way); });
    const std::size_t way_count = maze.ways().size();
    for (std::int32_t walls = 0; !layer.empty(); ++walls, layer.swap(next)) {
        while (!layer.empty()) {
            const Index from = layer.back();
            layer.pop_back();
            if (is_an_end.test(from)) return;
            for (std::size_t way = 0; way < way_count; ++way) {
                const Index to = from + offsets[way];
                if (ways_[to] != unseen) continue;
                ways_[to] = way;
                walls_[to] = walls + !is_free.test(to);
                (is_free.test(to) ? layer : next).push_back(to);
            }
        }
    }
}

std::int32_t WallDistances::nearest_of(std::span<const Index> cells) const {
    std::int32_t least = never;
    for (const Index cell : cells) least = std::min(least, (*this)[cell]);
    return least;
}

std::vector<Index> WallDistances::walls_towards(std::span<const Index> cells) const {
    std::vector<Index> walls;
    Index cell = std::ranges::min(cells, {}, [&](Index one) { return (*this)[one]; });
    for (; ways_[cell] != in_place; cell -= maze_.open.offset(static_cast<Direction>(ways_[cell]))) {
        if (!maze_.open.test(cell)) walls.push_back(cell);
    }
    return walls;
}

std::vector<Index> cells_with(const MazeData& maze, Role role) {
    std::vector<Index> cells;
    for (const Feature& thing : maze.features) {
        if (thing.role == role) cells.push_back(maze.open.index(thing.cell));
    }
    return cells;
}

}  // namespace keymaze::mending
