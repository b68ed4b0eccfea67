#include "solve/graph/graph_solver.hpp"

#include "solve/doors/door_search.hpp"
#include "solve/route.hpp"

namespace keymaze {

void GraphSolver::solve(const MazeData& maze, const Census& census, Watchdog& watchdog) {
    best_.steps = endless;
    contraction.work = {};
    if (maze.goal != Goal::keys && census.exits == 0) return;
    puzzle_.reset(maze, census, contraction.contract(maze, census, watchdog));
    if (!puzzle_.is_feasible) return;
    flood_.reset(*puzzle_.graph);
    estimator_.reset(puzzle_, flood_, watchdog);
    mover_.reset(puzzle_, estimator_, flood_, watchdog);
    if (!Search(puzzle_, estimator_, mover_, watchdog, best_).advance(short_search))
        search_at_length(maze, watchdog);
}

/// Takes turns: each helper gets a small share of the work so far, so none can slow the search by much.
void GraphSolver::search_at_length(const MazeData& maze, Watchdog& watchdog) {
    Search(puzzle_, estimator_, mover_, watchdog, best_).scout(1);
    estimator_.strengthen(flood_, watchdog);
    mover_.forget();
    std::optional<Search> search;

    // Where keys are used up there may be no route, and sets of doors are far fewer to go through than
    // states.
    std::optional<Regions> regions;
    if (!puzzle_.tokens.empty()) regions.emplace(maze);
    for (std::uint64_t turn = 2 * short_search + 1;; turn *= 4) {
        if (estimator_.tabulate_errands(turn, flood_, watchdog) || !search)
            search.emplace(puzzle_, estimator_, mover_, watchdog, best_);
        Search(puzzle_, estimator_, mover_, watchdog, best_).scout(1 + turn / 512);
        if (best_.steps == endless && regions) {
            const std::optional<bool> can_finish = DoorSearch(*regions, watchdog).can_finish(turn);
            if (can_finish == false) return;
            if (can_finish) regions.reset();
        }
        if (search->advance(turn)) return;
    }
}

void GraphSolver::describe(bool want_route, Solution& solution) {
    solution.stats = contraction.work;
    if (!want_route || best_.steps == endless) return;
    solution.route = route();
    // A search that was cut short may have shortened the start of its best route without yet counting that
    // in.
    if (solution.best_steps)
        solution.best_steps = std::ranges::count_if(solution.route, [](char step) { return step > '9'; });
}

std::string GraphSolver::route() {
    const Limits no_limits;
    Watchdog unlimited(no_limits);
    mover_.reset(puzzle_, estimator_, flood_, unlimited);
    RouteWriter writer(puzzle_.walker_count() > 1);
    std::vector<std::uint64_t> state = puzzle_.first_state();
    for (const Move move : best_.moves) {
        for (const auto [from, edge] : mover_.walk(state, move))
            writer.add(move.walker, contraction.path(from, *edge));
        puzzle_.apply(state, move.walker, move.node);
    }
    return writer.route();
}

}  // namespace keymaze
