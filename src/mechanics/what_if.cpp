#include "mechanics/what_if.hpp"

#include <map>

namespace keymaze {
namespace {

using Sort = Constraint::Sort;

void change_ground(MazeData& maze, std::span<const Cell> cells, const Ground& ground) {
    const Tread::Patch patch(ground);
    maze.treads.resize(maze.open.end());
    for (const Cell cell : cells)
        maze.treads[maze.open.index(cell)] = maze.treads[maze.open.index(cell)].with(patch);
}

void change_things(MazeData& maze, std::span<const Cell> cells, const auto& change) {
    for (const Cell cell : cells)
        change(*std::ranges::lower_bound(maze.features, cell, reads_before, &Feature::cell));
}

void change_behaviours(MazeData& maze, std::span<const Cell> cells, const auto& change) {
    std::map<std::uint32_t, std::uint32_t> new_numbers;  // By the old.
    change_things(maze, cells, [&](Feature& feature) {
        const auto [known, is_new] = new_numbers.try_emplace(maze.behaviour_number(feature));
        if (is_new) {
            Behaviour behaviour = maze.behaviour(feature);
            change(behaviour);
            known->second = maze.add_behaviour(std::move(behaviour));
        }
        maze.set_behaviour(feature.object, known->second);
    });
}

void remove(MazeData& maze, const Constraint& constraint) {
    const auto& [sort, cells] = constraint;
    switch (sort) {
        case Sort::gates:
            change_behaviours(maze, cells, [](Behaviour& one) { one.targets.clear(); });
            return change_things(maze, cells, [](Feature& gate) {
                if (gate.role == Role::gate) gate.role = Role::floor;
            });
        case Sort::locks:
            return change_things(maze, cells, [](Feature& lock) {
                lock.kind.reset();
                if (lock.role == Role::door) lock.role = Role::floor;
            });
        case Sort::order: return maze.order.clear();
        case Sort::one_way:
            for (const Cell cell : cells)
                maze.treads[maze.open.index(cell)] = maze.treads[maze.open.index(cell)].without_ledges();
            return;
        case Sort::crumbling: return change_ground(maze, cells, {.crumbles = false});
        case Sort::ice: return change_ground(maze, cells, {.slippery = false});
        case Sort::forced_portals:
            return change_behaviours(maze, cells, [](Behaviour& one) { one.forced = false; });
        case Sort::shut_exits:
            return change_behaviours(maze, cells, [](Behaviour& one) { one.passable = true; });
    }
}

MazeData tidied(MazeData maze) {
    std::erase_if(maze.features, [](const Feature& feature) { return feature.role == Role::floor; });
    maze.settle_ground();
    return maze;
}

}  // namespace

std::vector<Constraint> constraints_of(const Rules& rules) {
    const MazeData& maze = rules.maze;
    std::map<std::pair<Sort, std::string_view>, std::vector<Cell>> cells;
    for (const Feature& feature : maze.features) {
        const Purpose purpose = rules.purpose(feature);
        const Behaviour& behaviour = maze.behaviour(feature);
        const auto note_if = [&](bool is_so, Sort sort, std::string_view group = {}) {
            if (is_so) cells[{sort, group}].push_back(feature.cell);
        };
        if (purpose.lock != 0) note_if(true, Sort::locks, maze.kind_names[static_cast<int>(*feature.kind)]);
        if (purpose.is_gate) note_if(true, Sort::gates, gate_kind(feature.role, behaviour));
        note_if(purpose.gives != 0 && std::ranges::count(maze.order, feature.kind) > 0, Sort::order);
        note_if(purpose.transports && behaviour.forced, Sort::forced_portals);
        note_if(purpose.ends && purpose.needs() != 0 && behaviour.passable != true, Sort::shut_exits);
    }
    for (BitGrid::Index index = 0; index < maze.treads.size(); ++index) {
        const Tread tread = maze.treads[index];
        if (tread.has_ledge()) cells[{Sort::one_way, ""}].push_back(maze.open.cell(index));
        if (tread.crumbles()) cells[{Sort::crumbling, ""}].push_back(maze.open.cell(index));
        if (tread.is_slippery()) cells[{Sort::ice, ""}].push_back(maze.open.cell(index));
    }
    std::vector<Constraint> constraints;
    constraints.reserve(cells.size());
    for (auto& [group, some] : cells) constraints.push_back({group.first, std::move(some)});
    return constraints;
}

MazeData without(MazeData maze, std::span<const Constraint* const> constraints) {
    for (const Constraint* constraint : constraints) remove(maze, *constraint);
    return tidied(std::move(maze));
}

MazeData frozen(const Rules& rules, bool is_all_open) {
    MazeData maze = rules.maze;
    maze.goal = Goal::exit;
    for (Feature& feature : maze.features) {
        const Purpose purpose = rules.purpose(feature);
        const Behaviour& behaviour = maze.behaviour(feature);
        const bool is_barred = purpose.is_gate && !behaviour.open,
                   is_shut = !is_all_open && (is_barred || purpose.needs() != 0);
        if (is_shut && (is_barred || behaviour.passable != true)) maze.open.reset(feature.cell);
        if (purpose.ends && !is_shut && !behaviour.at_rest)
            change_ground(maze, {&feature.cell, 1}, {.leave = ""});
        const bool stays = purpose.starts || purpose.transports || feature.role == Role::landing;
        feature = {feature.cell, stays ? feature.role : Role::floor, {}, feature.object};
    }
    for (Behaviour& behaviour : maze.behaviours) behaviour.targets.clear();
    const Tread::Patch firm(Ground{.crumbles = false});
    for (Tread& tread : maze.treads) tread = tread.with(firm);
    return tidied(std::move(maze));
}

}  // namespace keymaze
