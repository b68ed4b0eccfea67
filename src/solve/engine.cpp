#include "solve/engine.hpp"

#include "solve/classic/methods.hpp"
#include "solve/route.hpp"

namespace keymaze {
namespace {

void solve_plainly(const MazeData& maze, bool want_route, Method method, Watchdog& watchdog,
                   Solution& solution) {
    classic::require_fit(maze, method);
    classic::Board board(maze, watchdog);
    const std::optional<std::string> route = classic::teach(board, method).route;
    solution.stats.cells = board.cells_taken;
    if (route) set_solved(solution, std::ssize(*route));
    if (route && want_route) solution.route = *route;
}

}  // namespace

Solution Engine::solve(const Maze& maze, const SolveOptions& options) {
    Watchdog watchdog(options.limits);
    return solve(maze, options.route, options.method, watchdog);
}

Solution Engine::solve(const Maze& maze, bool want_route, Method method, Watchdog& watchdog) {
    const MazeData& data = maze.data();
    const Census census(data.features);
    const bool on_graph = method == Method::automatic && !(use_fast_path && has_one_kept_kind(data, census));
    Solution solution;
    const auto give_up = [&](bool by_memory) {
        solution.status = Status::limit;
        solution.out_of_memory = by_memory;
        solution.lower_bound = watchdog.progress.lower_bound;
        solution.best_steps = watchdog.progress.best_steps;
    };

    try {
        if (on_graph) {
            graph.solve(data, census, watchdog);
            if (graph.best().steps != endless) set_solved(solution, graph.best().steps);
        } else if (method == Method::automatic) {
            one_key.solve(data, want_route, watchdog, solution);
        } else {
            solve_plainly(data, want_route, method, watchdog, solution);
        }
    } catch (const LimitReached& limit) {
        give_up(limit.by_memory);
    } catch (const std::bad_alloc&) {
        solution = {};
        give_up(/*by_memory=*/true);
    }
    if (on_graph) graph.describe(want_route, solution);
    solution.stats.states = watchdog.progress.states;
    return solution;
}

struct Solver::Scratch : Engine {};

Solver::Solver() : scratch_(new Scratch) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Maze& maze, const SolveOptions& options) {
    return scratch_->solve(maze, options);
}

}  // namespace keymaze
