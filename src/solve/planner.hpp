#pragma once

#include "solve/graph_solver.hpp"
#include "solve/one_key.hpp"

namespace keymaze {

/// Solves a task by the first of its solvers that suits the task and does not give up. It keeps their scratch
/// memory from one task to the next.
class Planner {
public:
    explicit Planner(const Kernels& kernels) : one_key(kernels), graph(kernels) {}

    /// It reduces the task, unless that has been done. Throws `LimitReached`.
    void solve(Task& task, Watchdog& watchdog, Result& result);

    OneKeySolver one_key;
    GraphSolver graph;
    bool tries_whole_states =
        true;  ///< Before a decoupled search. A test turns it off, so that small mazes reach that.
};

}  // namespace keymaze
