#pragma once

#include "solve/planner.hpp"

namespace keymaze {

/// What is behind `Solver`. Tests use it to choose the instruction set, and to turn techniques off.
class detail::Engine {
public:
    explicit Engine(const Kernels& kernels = best_kernels()) : planner(kernels) {}

    Solution solve(const Maze& maze, const SolveOptions& options);
    /// The same, and the same for a task, under a watchdog that may have been running for other work.
    Solution solve(const Maze& maze, bool wants_route, Watchdog& watchdog, Method method = Method::automatic);
    Solution solve(Task& task, bool wants_route, Watchdog& watchdog);

    Planner planner;
    Techniques techniques;
};

using detail::Engine;

/// Whether `solve` is sure to take time and memory linear in the cells.
bool is_linear(const Maze& maze);

}  // namespace keymaze
