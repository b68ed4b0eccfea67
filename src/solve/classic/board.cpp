#include "solve/classic/board.hpp"

#include <queue>

namespace keymaze::classic {

Board::Board(const OneKeyProblem& problem, Watchdog& watchdog)
    : start(problem.start),
      exits(problem.exits),
      open_(*problem.open),
      locked_(open_.width(), open_.height()),
      key_cells_(locked_),
      exit_cells_(locked_),
      watchdog_(watchdog) {
    for (const auto [cell, is_key] : problem.waypoints) {
        if (is_key) keys.push_back(cell);
    }
    for (const Cell cell : problem.shut) locked_.set(cell);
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
        if (is_exit(cell) && steps[cell] > 0) continue;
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
