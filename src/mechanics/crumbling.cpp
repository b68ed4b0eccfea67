// Crumbling floors: a cell can be entered once. One that a walker starts on has been entered already.
#include <algorithm>

#include "mechanics/builder.hpp"

namespace keymaze {

void compile_crumbling(TaskBuilder& builder) {
    const MazeData& maze = builder.maze;
    if (!maze.any_tread.crumbles()) return;
    Task& task = builder.task;
    for (Index cell = 0; cell < maze.treads.size(); ++cell) {
        if (!maze.treads[cell].crumbles() || !maze.open.test(cell)) continue;
        const VariableId crumbled =
            task.add_variable({.first = std::ranges::count(task.starts, cell) > 0, .most = 1});
        for (Edge& edge : task.edges_of(builder.node(cell))) {
            task.add_condition(edge.guard, Condition::equal(crumbled, 0));
            task.add_effect(edge, {crumbled, Effect::set, 1});
        }
        // The effect that was added last is the one above.
        const Edge crumbles{.effects = {static_cast<std::uint32_t>(task.effects.size() - 1), 1}};
        builder.note_fact(
            Fact::floor, [&] { return "floor at " + describe(maze.place(maze.open.cell(cell))); }, crumbles);
    }
}

}  // namespace keymaze
