#include "repair/examiner.hpp"

#include "mechanics/compile.hpp"
#include "replay/playthrough.hpp"
#include "verify/verifier.hpp"

namespace keymaze::mending {
namespace {

/// About the nanoseconds that it takes to build a level and its task.
std::uint64_t work_to_compile(const MazeData& maze) { return 20'000 + 10 * maze.open.end(); }

void mark_route(const Rules& rules, std::string_view route, BitGrid& cells) {
    Playthrough(rules).play(route, [&](const Step& step) {
        cells.set(step.from);
        cells.set(step.to);
    });
}

}  // namespace

std::optional<Fault> Examiner::fault_of(const Maze& maze, bool wants_cells) {
    const auto scope = watchdog_.memory_scope();
    watchdog_.spend(work_to_compile(maze.data()));
    const Rules rules(maze.data());
    Verifier verifier(compile(rules), engine_.planner, watchdog_);
    const bool has_route = verifier.can_finish();
    const std::optional<Route> trap = has_route && demands.has_no_trap ? verifier.find_trap() : std::nullopt;
    const Solution best = has_route && !trap && demands.steps ? solve(maze, wants_cells) : Solution();
    if (has_route && !trap && (!demands.steps || demands.steps->holds(*best.steps))) return {};
    if (!wants_cells || rules.maze.own || rules.maze.involves_crates()) return Fault();

    // A route that is too short stays so unless it is touched. A trap stays unless its route is, or what a
    // player can still reach after it. Any other fault is about all that can be reached from the start.
    BitGrid cells(maze.width(), maze.height());
    for (const Index start : verifier.task().starts) cells.set(start);
    if (best.steps && best.steps < demands.steps->least) {
        mark_route(rules, best.route, cells);
        return Fault{cells};
    }
    const Task task = compile(rules);
    const RelaxedReach reach(task, trap ? task.state_after(trap->text()) : task.first_state(), watchdog_);
    if (trap) mark_route(rules, trap->text(), cells);
    rules.maze.open.for_each_cell([&](Index cell) {
        if (reach.visits(cell)) cells.set(cell);
    });
    return Fault{cells};
}

bool Examiner::can_finish(const Maze& maze) {
    const auto scope = watchdog_.memory_scope();
    watchdog_.spend(work_to_compile(maze.data()));
    return Verifier(compile(Rules(maze.data())), engine_.planner, watchdog_).can_finish();
}

Solution Examiner::solve(const Maze& maze, bool wants_route) {
    const auto scope = watchdog_.memory_scope();
    watchdog_.progress = {};
    Solution solution = engine_.solve(maze, wants_route, watchdog_);
    if (solution.status == Status::limit) throw LimitReached{solution.out_of_memory};
    return solution;
}

}  // namespace keymaze::mending
