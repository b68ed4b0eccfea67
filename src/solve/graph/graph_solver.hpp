#pragma once

#include "solve/graph/contraction.hpp"
#include "solve/graph/search.hpp"

namespace keymaze {

/// Solves any maze: grid, then graph, then a search over states, then steps again.
class GraphSolver {
public:
    explicit GraphSolver(const Kernels& kernels) : contraction(kernels) {}

    /// Throws `LimitReached`, after which `describe` still tells of the best route found.
    void solve(const MazeData& maze, const Census& census, Watchdog& watchdog);
    /// Adds the route, if there is one and it is wanted, and the work done.
    void describe(bool want_route, Solution& solution);

    const Plan& best() const { return best_; }

    // Open to tests, so that small mazes reach each part.
    Contraction contraction;
    /// The states after which a search counts as long, and earns dearer tools.
    std::uint64_t short_search = 128;

private:
    void search_at_length(const MazeData& maze, Watchdog& watchdog);
    std::string route();

    Puzzle puzzle_;
    Flood flood_;
    Estimator estimator_;
    Mover mover_;
    Plan best_;
};

}  // namespace keymaze
