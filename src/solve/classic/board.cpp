#include "solve/classic/board.hpp"

#include <queue>

#include "solve/route.hpp"

namespace keymaze::classic {

std::optional<Cell> Wave::nearest(const std::vector<Cell>& cells) const {
    std::optional<Cell> best;
    for (const Cell cell : cells) {
        if (reaches(cell) && (!best || (*this)[cell] < (*this)[*best])) best = cell;
    }
    return best;
}

std::string Wave::walk_back(Cell& cell) const {
    const int height = static_cast<int>(steps_.size() / width_);
    std::string path;
    while ((*this)[cell] > 0) {
        const auto is_one_nearer = [&](Direction direction) {
            const Cell next = neighbour(cell, direction);
            const bool inside = next.x >= 0 && next.x < width_ && next.y >= 0 && next.y < height;
            return inside && (*this)[next] == (*this)[cell] - 1;
        };
        const auto back = std::ranges::find_if(directions, is_one_nearer);
        if (back == directions.end()) break;  // A source that set out late, as a key does in `marking`.
        path += letter_of(*back);
        cell = neighbour(cell, *back);
    }
    return path;
}

std::string Wave::path_to(Cell cell) const { return reversed(walk_back(cell)); }

Board::Board(const MazeData& maze, Watchdog& watchdog)
    : open_(maze.open),
      locked_(open_.width(), open_.height()),
      key_cells_(locked_),
      exit_cells_(locked_),
      watchdog_(watchdog) {
    for (const Feature& feature : maze.features) {
        if (feature.role == Role::start) start = feature.cell;
        if (feature.role == Role::key) keys.push_back(feature.cell);
        if (feature.role == Role::exit) exits.push_back(feature.cell);
        if (feature.role != Role::key && feature.kind) locked_.set(feature.cell);
    }
    for (const Cell cell : keys) key_cells_.set(cell);
    for (const Cell cell : exits) exit_cells_.set(cell);
}

void Board::count_cell() {
    constexpr std::uint64_t nanoseconds_each = 10;
    ++cells_taken;
    watchdog_.spend(nanoseconds_each);
}

Wave Board::spread(const std::vector<Cell>& sources, bool has_key) {
    Wave steps = empty_wave();
    std::queue<Cell> queue;
    for (const Cell source : sources) {
        steps[source] = 0;
        queue.push(source);
    }
    for (; !queue.empty(); queue.pop()) {
        const Cell cell = queue.front();
        count_cell();
        for (const Direction direction : directions) {
            const Cell next = neighbour(cell, direction);
            if (!can_enter(next, has_key) || steps.reaches(next)) continue;
            steps[next] = steps[cell] + 1;
            queue.push(next);
        }
    }
    return steps;
}

}  // namespace keymaze::classic
