#include "solve/fields.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "solve/one_key.hpp"

namespace keymaze {
namespace {

struct Source {
    Cell cell;
    int steps;
};

BitGrid without(BitGrid grid, const std::vector<Cell>& cells) {
    for (const Cell cell : cells) grid.reset(cell);
    return grid;
}

/// Breadth-first search from sources that each set out late by their own steps. It enters `ends` but does
/// not leave them. Merging the sorted sources into the queue keeps the cells in order of steps.
Wave spread(const BitGrid& open, const std::vector<Cell>& ends, std::vector<Source> sources) {
    const BitGrid leavable = without(open, ends);
    Wave wave(open.width(), open.height());
    std::ranges::sort(sources, std::greater(), &Source::steps);
    std::queue<Cell> queue;
    const auto enter = [&](Cell cell, int steps) {
        if (!open.test(cell) || wave.reaches(cell)) return;
        wave[cell] = steps;
        if (leavable.test(cell)) queue.push(cell);
    };
    while (!queue.empty() || !sources.empty()) {
        if (!sources.empty() && (queue.empty() || sources.back().steps <= wave[queue.front()])) {
            enter(sources.back().cell, sources.back().steps);
            sources.pop_back();
            continue;
        }
        for (const Direction direction : directions)
            enter(neighbour(queue.front(), direction), wave[queue.front()] + 1);
        queue.pop();
    }
    return wave;
}

}  // namespace

std::array<Wave, 2> steps_from_start(const MazeData& maze) {
    OneKeyProblem problem;
    pose_one_key_problem(maze, problem);
    std::vector<Cell> ends;
    ends.reserve(problem.waypoints.size());
    for (const auto& waypoint : problem.waypoints) ends.push_back(waypoint.cell);
    Wave bare = spread(without(maze.open, problem.shut), ends, {{problem.start, 0}});
    std::vector<Source> keys;
    for (const auto [cell, is_key] : problem.waypoints) {
        if (is_key && bare.reaches(cell)) keys.push_back({cell, bare[cell]});
    }
    return {std::move(bare), spread(maze.open, problem.exits, keys)};
}

std::array<Wave, 2> steps_to_goal(const MazeData& maze) {
    OneKeyProblem problem;
    pose_one_key_problem(maze, problem);
    std::vector<Source> sources;
    if (maze.goal == Goal::keys) {  // With the key in hand the goal is met, wherever the walker is.
        for (int y = 0; y < maze.open.height(); ++y) {
            for (int x = 0; x < maze.open.width(); ++x) sources.push_back({{x, y}, 0});
        }
    }
    for (const Cell cell : problem.exits) sources.push_back({cell, 0});
    Wave keyed = spread(maze.open, {}, std::exchange(sources, {}));
    for (const auto& waypoint : problem.waypoints) {
        if (keyed.reaches(waypoint.cell)) sources.push_back({waypoint.cell, keyed[waypoint.cell]});
    }
    return {spread(without(maze.open, problem.shut), {}, sources), std::move(keyed)};
}

Wave steps_ignoring_keys(const MazeData& maze, bool doors_are_open) {
    std::vector<Source> starts;
    std::vector<Cell> shut, exits;
    for (const Feature& feature : maze.features) {
        const Role role = role_under(maze.goal, feature);
        const bool needs_key =
            role != Role::key && (feature.kind || (role == Role::exit && maze.goal != Goal::exit));
        if (role == Role::start) starts.push_back({feature.cell, 0});
        if (role == Role::exit) exits.push_back(feature.cell);
        if (needs_key && !doors_are_open) shut.push_back(feature.cell);
    }
    return spread(without(maze.open, shut), exits, starts);
}

}  // namespace keymaze
