// Solvers with techniques turned off, so that small mazes reach the parts that only hard ones would.
#pragma once

#include <initializer_list>

#include "engine/engine.hpp"

namespace keymaze::test {

inline Solver solver_without(std::initializer_list<Technique> techniques) {
    Solver solver;
    for (const Technique technique : techniques) solver.engine().techniques.turn_off(technique);
    return solver;
}

/// A* with no bound on a graph of all the cells, and a search of all states for a trap.
inline Solver plainest_solver() {
    Solver solver;
    for (int number = 0; number < technique_count; ++number)
        solver.engine().techniques.turn_off(static_cast<Technique>(number));
    return solver;
}

/// It goes straight to the graph, and to the bounds that a long search earns.
inline Solver long_search_solver() {
    Solver solver =
        solver_without({Technique::one_key_kernels, Technique::presolve, Technique::dense_search});
    solver.engine().planner.graph.short_search = 0;
    solver.engine().planner.tries_whole_states = false;
    solver.engine().techniques.turn_off(Technique::meeting_search);
    solver.engine().planner.graph.fewest_tour_stops = 4;
    return solver;
}

}  // namespace keymaze::test
