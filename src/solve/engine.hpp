#pragma once

#include <optional>

#include "solve/graph/graph_solver.hpp"
#include "solve/one_key.hpp"

namespace keymaze {

/// What is behind `Solver`. Tests use it to choose the instruction set and to tune its parts.
class Engine {
public:
    explicit Engine(const Kernels& kernels = best_kernels()) : one_key(kernels), graph(kernels) {}

    Solution solve(const Maze& maze, const SolveOptions& options);
    /// The same, under a watchdog that may have been running for other work on this maze.
    Solution solve(const Maze& maze, bool want_route, Method method, Watchdog& watchdog);

    OneKeySolver one_key;
    GraphSolver graph;
    bool use_fast_path = true;
};

}  // namespace keymaze
