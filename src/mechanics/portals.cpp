// Portals: a forced one sends a walker who enters it elsewhere. On any other, a walker may choose to jump.

#include "mechanics/builder.hpp"

namespace keymaze {

void compile_portals(TaskBuilder& builder) {
    if (!builder.rules.has(Role::portal)) return;
    const MazeData& maze = builder.maze;
    const Links& links = builder.rules.links();
    Task& task = builder.task;
    task.hubs.resize(links.link_count());
    for (const Feature& portal : maze.features) {
        if (portal.role != Role::portal || !maze.open.test(portal.cell)) continue;
        const Behaviour& behaviour = maze.behaviour(portal);
        const auto cost = static_cast<std::uint32_t>(behaviour.jump_cost);
        if (behaviour.forced) {
            task.edges_of(builder.node(portal.cell))[0].destination = {
                .sends_to = static_cast<std::uint32_t>(links.target(portal)),
                .cost = cost,
                .only_at_rest = behaviour.at_rest};
            continue;
        }
        const std::uint32_t hub = links.link_of(portal);
        const auto cell = static_cast<std::uint32_t>(maze.open.index(portal.cell));
        if (task.departures.empty()) task.departure_cells.set_size(maze.open.width(), maze.open.height());
        task.departure_cells.set(cell);
        if (!task.departures.empty() && task.departures.back().hub == hub &&
            task.departures.back().cost == cost)
            continue;
        task.departures.push_back({cell, hub, cost});
        if (task.hubs[hub].empty()) task.hubs[hub].assign(links.stops(hub).begin(), links.stops(hub).end());
    }
}

}  // namespace keymaze
