#include "overlays/fields.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "graph/macro_moves.hpp"
#include "mechanics/compile.hpp"
#include "mechanics/one_key_maze.hpp"
#include "mechanics/what_if.hpp"
#include "search/bucket_queue.hpp"
#include "solve/classic/methods.hpp"

namespace keymaze {
namespace {

struct LateSource {
    Cell cell;
    int steps;
};

BitGrid without(BitGrid grid, const std::vector<Cell>& cells) {
    for (const Cell cell : cells) grid.reset(cell);
    return grid;
}

/// Breadth-first search from sources that each set out late by their own steps. It enters `ends` but does
/// not leave them. Merging the sorted sources into the queue keeps the cells in order of steps.
Wave spread(const BitGrid& open, const std::vector<Cell>& ends, std::vector<LateSource> sources) {
    const BitGrid leavable = without(open, ends);
    Wave wave(open.width(), open.height());
    std::ranges::sort(sources, std::greater(), &LateSource::steps);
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

/// Dijkstra's search from one start, for a task whose moves change nothing but the walker's cell.
std::vector<Steps> costs_by_playing(const Task& task, Index start) {
    std::vector<Steps> costs(task.open().end(), MacroMoves::unreached);
    BucketQueue<std::uint32_t> queue;
    queue.bucket(costs[start] = 0).push_back(start);
    PackedState from = task.first_state(), to;
    std::vector<std::uint32_t> cells;
    for (Steps cost = 0; (cost = queue.next()) != queue.never;) {
        queue.take(cost, cells);
        for (const std::uint32_t cell : cells) {
            if (costs[cell] != cost) continue;
            Task::set_position(from, 0, cell);
            task.for_each_move(from, [&](Move move) {
                const std::optional<Outcome> outcome =
                    move.walker == 0 ? task.play(to = from, move) : std::nullopt;
                if (!outcome) return;
                Steps& least = costs[Task::position(to, 0)];
                if (least == MacroMoves::unreached || cost + outcome->cost < least)
                    queue.bucket(least = cost + outcome->cost).push_back(Task::position(to, 0));
            });
        }
    }
    return costs;
}

/// The cost to each cell in which a move can end, where nothing ever changes.
Wave costs_when_frozen(const Rules& rules, bool is_all_open) {
    const MazeData maze = frozen(rules, is_all_open);
    const Task task = compile(Rules(maze));
    Wave wave(maze.open.width(), maze.open.height());
    const auto note = [&](std::span<const Steps> costs) {
        for (Index index = 0; index < maze.open.end(); ++index) {
            if (costs[index] == MacroMoves::unreached) continue;
            if (costs[index] > INT32_MAX) throw Error("a picture of distances has a limit of 2^31 steps");
            int& least = wave[maze.open.cell(index)];
            if (least == Wave::unreached || costs[index] < least) least = static_cast<int>(costs[index]);
        }
    };
    if (task.is_scripted()) {
        for (const Index start : task.starts) note(costs_by_playing(task, start));
        return wave;
    }
    const MoveTable moves(task);
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    MacroMoves macros(moves, watchdog);
    for (const Index start : task.starts) note(macros.flood(start));
    return wave;
}

/// With every door shut, or with every door open.
Wave steps_ignoring_keys(const Rules& rules, bool doors_are_open) {
    if (!has_only_keys_and_doors(rules)) return costs_when_frozen(rules, doors_are_open);
    std::vector<LateSource> starts;
    std::vector<Cell> shut, exits;
    for (const Feature& feature : rules.maze.features) {
        const Purpose purpose = rules.purpose(feature);
        if (purpose.starts) starts.push_back({feature.cell, 0});
        if (purpose.ends) exits.push_back(feature.cell);
        if (purpose.needs() != 0 && !doors_are_open) shut.push_back(feature.cell);
    }
    return spread(without(rules.maze.open, shut), exits, starts);
}

}  // namespace

std::array<Wave, 2> steps_from_start(const Rules& rules) {
    const MazeData& maze = rules.maze;
    OneKeyProblem problem;
    pose_one_key_problem(rules, problem);
    std::vector<Cell> ends;
    ends.reserve(problem.waypoints.size());
    for (const auto& waypoint : problem.waypoints) ends.push_back(waypoint.cell);
    Wave bare = spread(without(maze.open, problem.shut), ends, {{problem.start, 0}});
    std::vector<LateSource> keys;
    for (const auto [cell, is_key] : problem.waypoints) {
        if (is_key && bare.reaches(cell)) keys.push_back({cell, bare[cell]});
    }
    return {std::move(bare), spread(maze.open, problem.exits, keys)};
}

std::array<Wave, 2> steps_to_goal(const Rules& rules) {
    const MazeData& maze = rules.maze;
    OneKeyProblem problem;
    pose_one_key_problem(rules, problem);
    std::vector<LateSource> sources;
    if (!rules.ends_at_exit) {  // With the key in hand the goal is met, wherever the walker is.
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

std::vector<Panel> distance_panels(const Rules& rules, Method method) {
    std::vector<Panel> panels;
    if (method != Method::automatic) {
        const Limits no_limits;  // The method has just been run within its limits.
        Watchdog watchdog(no_limits);
        OneKeyProblem problem;
        pose_one_key_problem(rules, problem);
        classic::Board board(problem, watchdog);
        for (auto& [title, wave] : classic::teach(board, method).waves)
            panels.push_back({std::string(title), std::move(wave)});
    } else if (is_one_key_maze(rules) && rules.census.keys != 0 && rules.ends_at_exit) {
        auto [bare, keyed] = steps_from_start(rules);
        panels.push_back({"without the key", std::move(bare)});
        panels.push_back({"with the key", std::move(keyed)});
    } else if (rules.maze.is_scripted() || rules.maze.involves_crates()) {
        panels.push_back({"if nothing ever changed", steps_ignoring_keys(rules, false)});
        panels.push_back({"with nothing shut or in the way", steps_ignoring_keys(rules, true)});
    } else if (std::ranges::any_of(rules.maze.features,
                                   [&](const Feature& one) { return rules.purpose(one).is_gate; })) {
        panels.push_back({"with doors shut and gates as drawn", steps_ignoring_keys(rules, false)});
        panels.push_back({"with every door and gate open", steps_ignoring_keys(rules, true)});
    } else if (rules.census.locks != 0 || (rules.ends_at_exit && rules.wanted != 0)) {
        panels.push_back({"with every door shut", steps_ignoring_keys(rules, false)});
        panels.push_back({"with every door open", steps_ignoring_keys(rules, true)});
    } else {
        panels.push_back({"from the start", steps_ignoring_keys(rules, true)});
    }
    return panels;
}

}  // namespace keymaze
