#include "engine/engine.hpp"

#include <cassert>
#include <optional>
#include <string_view>

#include "base/strings.hpp"
#include "keymaze/replay.hpp"
#include "mechanics/compile.hpp"
#include "mechanics/one_key_maze.hpp"
#include "replay/playthrough.hpp"
#include "solve/classic/methods.hpp"

namespace keymaze {
namespace {

void require_fitting(const Rules& rules, Method method) {
    if (method == Method::automatic || (is_one_key_maze(rules) && rules.ends_at_exit && rules.wanted == 0))
        return;
    throw Error(concat("the method '", name_of(method),
                       "' needs one walker, at most one kind of key, kept, and the goal 'exit'",
                       has_only_keys_and_doors(rules) ? "" : ", with no other mechanic", "; use 'auto'"));
}

Solution solution_of(bool want_route, Watchdog& watchdog, const auto& search) {
    Result result{want_route};
    const std::optional<LimitReached> limit = within_limits([&] { search(result); });

    Solution solution{.stats = result.work, .solvers = std::move(result.solvers)};
    solution.stats.states = watchdog.progress.states;
    if (limit) {
        solution.status = Status::limit;
        solution.out_of_memory = limit->by_memory;
        solution.lower_bound = watchdog.progress.lower_bound;
        // A search that was cut short may have shortened the start of its best route without counting that
        // in.
        solution.best_steps = result.route ? result.route->cost() : watchdog.progress.best_steps;
    } else if (result.steps) {
        assert(want_route == result.route.has_value() &&
               (!want_route || result.route->cost() == result.steps));
        assert(watchdog.progress.lower_bound <= result.steps);
        solution.status = Status::solved;
        solution.steps = result.steps;
    }
    if (result.route) solution.route = std::move(*result.route).text();
    return solution;
}

/// Adds what a solution has in a maze with crates. `before` is the route that it follows.
Solution with_pushes(const Rules& rules, Solution solution, std::string_view before = {}) {
    if (rules.maze.count == Count::pushes && rules.maze.crates.empty()) {
        solution.lower_bound = 0;
        for (std::optional<std::int64_t>* count : {&solution.steps, &solution.best_steps}) {
            if (*count) *count = 0;
        }
    }
    if (rules.maze.crates.empty() || (solution.route.empty() && solution.steps != 0)) return solution;
    Playthrough game(rules);
    game.play(before, [](const Step&) {});
    const std::int64_t earlier = game.pushes();
    std::string_view rest = solution.route;
    for (MoveReader moves(rest, game.walkers()); const auto move = moves.next();) {
        const std::int64_t pushes = game.pushes();
        game.play(*move);
        const std::string_view text = rest.substr(0, rest.size() - moves.rest().size());
        solution.lurd += game.pushes() > pushes ? std::string(text) : lower_case(text);
        rest = moves.rest();
    }
    solution.pushes = game.pushes() - earlier;
    return solution;
}

}  // namespace

Solution Engine::solve(const Maze& maze, const SolveOptions& options) {
    Watchdog watchdog(options.limits, &techniques);
    return solve(maze, options.route, watchdog, options.method);
}

Solution Engine::solve(const Maze& maze, bool wants_route, Watchdog& watchdog, Method method) {
    const Rules rules(maze.data());
    require_fitting(rules, method);
    Solution solution = solution_of(wants_route, watchdog, [&](Result& result) {
        const bool is_taught = method != Method::automatic;
        if (!is_taught && !(is_one_key_maze(rules) && watchdog.fires(Technique::one_key_kernels))) {
            Task task = compile(rules);
            return planner.solve(task, watchdog, result);
        }
        pose_one_key_problem(rules, planner.one_key.problem);
        result.note_solver(is_taught ? name_of(method) : "one-key");
        is_taught ? classic::solve(planner.one_key.problem, method, watchdog, result)
                  : planner.one_key.solve(watchdog, result);
    });
    return wants_route || maze.crates().empty() ? with_pushes(rules, std::move(solution)) : solution;
}

Solution Engine::solve(Task& task, bool wants_route, Watchdog& watchdog) {
    return solution_of(wants_route, watchdog, [&](Result& result) { planner.solve(task, watchdog, result); });
}

Solution solve_after(const Maze& maze, std::string_view route, const Limits& limits) {
    const Replay so_far = replay(maze, route);
    if (so_far.fault) throw Error("the route is not legal: " + *so_far.fault);
    if (so_far.finished) return with_pushes(Rules(maze.data()), {Status::solved, 0}, route);
    Watchdog watchdog(limits);
    const Rules rules(maze.data());
    Task task = compile(rules);
    if (within_limits([&] { task.start_from(task.state_after(route)); }))
        return {.status = Status::limit, .out_of_memory = true};
    return with_pushes(rules, Engine().solve(task, /*wants_route=*/true, watchdog), route);
}

bool is_linear(const Maze& maze) { return is_one_key_maze(Rules(maze.data())); }

std::string_view solver_for(const Maze& maze, Method method) {
    const Rules rules(maze.data());
    require_fitting(rules, method);
    return method != Method::automatic ? name_of(method) : is_one_key_maze(rules) ? "one-key" : "general";
}

std::string_view instruction_set() { return name_of(best_simd()); }

Solver::Solver() : engine_(std::make_unique<Engine>()) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Maze& maze, const SolveOptions& options) {
    return engine_->solve(maze, options);
}

}  // namespace keymaze
