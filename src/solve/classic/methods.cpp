#include "solve/classic/methods.hpp"

#include <algorithm>
#include <queue>

namespace keymaze::classic {
namespace {

constexpr bool without_key = false, with_key = true;

bool beats(std::int64_t steps, const std::optional<std::string>& route) {
    return !route || steps < std::ssize(*route);
}

}  // namespace

Lesson legs(Board& board) {
    Lesson lesson;
    Wave from_start = board.spread({board.start}, without_key);
    if (const auto exit = from_start.nearest(board.exits)) lesson.route = from_start.path_to(*exit);

    std::optional<Wave> from_best_key;
    for (const Cell key : board.keys) {
        if (!from_start.reaches(key) || !beats(from_start[key], lesson.route)) continue;
        Wave from_key = board.spread({key}, with_key);
        const auto exit = from_key.nearest(board.exits);
        if (!exit || !beats(from_start[key] + from_key[*exit], lesson.route)) continue;
        lesson.route = from_start.path_to(key) + from_key.path_to(*exit);
        from_best_key = std::move(from_key);
    }

    lesson.waves.push_back({"from the start, no key", std::move(from_start)});
    if (from_best_key) lesson.waves.push_back({"from the best key", std::move(*from_best_key)});
    return lesson;
}

Lesson marking(Board& board) {
    Wave steps[] = {board.empty_wave(), board.empty_wave()};  // Without the key, and with it.
    std::queue<std::pair<Cell, bool>> queue;
    steps[without_key][board.start] = 0;
    queue.emplace(board.start, without_key);

    for (; !queue.empty() && !board.is_exit(queue.front().first); queue.pop()) {
        const auto [cell, had_key] = queue.front();
        board.count_cell();
        for (const Direction direction : directions) {
            const Cell next = neighbour(cell, direction);
            if (!board.can_enter(next, had_key)) continue;
            const bool has_key = had_key || board.is_key(next);
            if (steps[has_key].reaches(next)) continue;
            steps[has_key][next] = steps[had_key][cell] + 1;
            queue.emplace(next, has_key);
        }
    }

    Lesson lesson;
    if (!queue.empty()) {
        auto [cell, has_key] = queue.front();
        const std::string from_key = has_key ? reversed(steps[with_key].walk_back(cell)) : "";
        steps[without_key][cell] = steps[has_key][cell];  // The walk changes layers on the key.
        lesson.route = steps[without_key].path_to(cell) + from_key;
    }
    lesson.waves.push_back({"marked without the key", std::move(steps[without_key])});
    lesson.waves.push_back({"marked with the key", std::move(steps[with_key])});
    return lesson;
}

Lesson two_wave(Board& board) {
    Lesson lesson;
    Wave from_start = board.spread({board.start}, without_key);
    Wave from_exits = board.spread(board.exits, with_key);
    if (const auto exit = from_start.nearest(board.exits)) lesson.route = from_start.path_to(*exit);

    const auto steps_by = [&](Cell key) { return from_start[key] + from_exits[key]; };
    std::optional<Cell> best;
    for (const Cell key : board.keys) {
        if (!from_start.reaches(key) || !from_exits.reaches(key)) continue;
        if (!best || steps_by(key) < steps_by(*best)) best = key;
    }
    if (best && beats(steps_by(*best), lesson.route)) {
        lesson.route = from_start.path_to(*best) + reversed(from_exits.path_to(*best));
    }

    lesson.waves.push_back({"from the start, no key", std::move(from_start)});
    lesson.waves.push_back({"from the exit, doors open", std::move(from_exits)});
    return lesson;
}

Lesson teach(Board& board, Method method) {
    return method == Method::legs      ? legs(board)
           : method == Method::marking ? marking(board)
                                       : two_wave(board);
}

void solve(const OneKeyProblem& problem, Method method, Watchdog& watchdog, Result& result) {
    Board board(problem, watchdog);
    std::optional<std::string> path = teach(board, method).route;
    result.work.cells = board.cells_taken;
    if (!path) return;
    result.steps = std::ssize(*path);
    if (result.wants_route) result.route.emplace().add_path(0, std::move(*path));
}

}  // namespace keymaze::classic
