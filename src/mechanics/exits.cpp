// Exits: a walker who enters one wins, if the goal asks for an exit. Otherwise an exit is floor.

#include "mechanics/builder.hpp"

namespace keymaze {

void compile_exits(TaskBuilder& builder) {
    if (!builder.rules.ends_at_exit) return;
    for (const Feature& feature : builder.maze.features) {
        if (feature.role != Role::exit) continue;
        builder.task.edges_of(builder.node(feature.cell))[0].destination = {
            .wins = true, .only_at_rest = builder.maze.behaviour(feature).at_rest};
    }
}

}  // namespace keymaze
