#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "keymaze/replay.hpp"
#include "keymaze/solve.hpp"
#include "support/mazes.hpp"
#include "support/naive.hpp"

namespace keymaze::test {

/// Checks that a step throws an `Error` whose message holds some words.
inline void expect_error(const std::function<void()>& step, std::string_view words) {
    try {
        step();
        ADD_FAILURE() << "no error; expected: " << words;
    } catch (const Error& error) {
        EXPECT_NE(std::string_view(error.what()).find(words), std::string_view::npos)
            << error.what() << "\nexpected: " << words;
    }
}

/// Whether a solution has these steps and, if there are any, a route that both the library's replay and the
/// naive rules accept.
inline testing::AssertionResult is_right(const Maze& maze, const Solution& solution,
                                         std::optional<std::int64_t> steps) {
    if (solution.steps != steps || solution.status != (steps ? Status::solved : Status::unsolvable)) {
        return testing::AssertionFailure()
               << solution.steps.value_or(-1) << " steps, not " << steps.value_or(-1) << shown(maze);
    }
    const Replay walk = replay(maze, solution.route);
    const bool replays = walk.finished && !walk.fault &&
                         (maze.settings().count == Count::pushes ? walk.pushes : walk.cost) == steps;
    if (steps && (!replays || naive::winning_cost(maze, solution.route) != steps)) {
        return testing::AssertionFailure() << "a wrong route: " << solution.route << shown(maze);
    }
    return testing::AssertionSuccess();
}

}  // namespace keymaze::test
