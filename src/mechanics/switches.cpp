// Switches and gates: each kind of gate has a variable, which is 1 while its gates are not as they are drawn.
#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mechanics/builder.hpp"

namespace keymaze {
namespace {

Effect effect_of(Action action, VariableId flipped) {
    return action == Action::toggle ? Effect{flipped, Effect::flip}
                                    : Effect{flipped, Effect::set, action == Action::set};
}

}  // namespace

void compile_switches(TaskBuilder& builder) {
    const Rules& rules = builder.rules;
    const MazeData& maze = builder.maze;
    const std::set<std::string> read = maze.own ? maze.own->circuits_read() : std::set<std::string>();
    if (!rules.has(Role::gate) && read.empty() &&
        std::ranges::all_of(maze.behaviours, [](const Behaviour& one) { return one.targets.empty(); }))
        return;
    const Links& links = rules.links();
    Task& task = builder.task;

    std::vector<std::optional<VariableId>> flipped(links.circuit_names.size());
    for (const Feature& feature : maze.features) {
        if (!rules.has_gate(feature)) continue;
        std::optional<VariableId>& variable = flipped[links.circuits_of(feature)[0]];
        if (!variable) variable = task.add_variable({.most = 1});
    }

    for (std::size_t circuit = 0; circuit < flipped.size() && !read.empty(); ++circuit) {
        const std::string name = lower_case(links.circuit_names[circuit]);
        if (!read.contains(name)) continue;
        if (!flipped[circuit]) flipped[circuit] = task.add_variable({.most = 1});
        builder.switches_on[name] = {Formula::Op::variable, *flipped[circuit]};
    }

    task.conditions.reserve(task.conditions.size() + maze.features.size());
    std::vector<bool> has_switch(flipped.size());
    for (const Feature& feature : maze.features) {
        const Behaviour& behaviour = maze.behaviour(feature);
        if (rules.has_gate(feature)) {
            const Condition is_open =
                Condition::equal(*flipped[links.circuits_of(feature)[0]], !behaviour.open);
            for (Edge& edge : task.edges_of(builder.node(feature.cell)))
                task.add_condition(edge.guard, is_open);
        }
        if (feature.role != Role::switch_) continue;
        for (const std::uint32_t circuit : links.circuits_of(feature)) {
            has_switch[circuit] = true;
            // A solid switch is a node in a wall, so a walker bumps it.
            if (flipped[circuit] && (behaviour.solid || maze.open.test(feature.cell)))
                task.add_effect(task.edges_of(builder.node(feature.cell))[0],
                                effect_of(behaviour.does, *flipped[circuit]));
        }
    }

    for (std::size_t circuit = 0; circuit < flipped.size() && builder.lists_facts(); ++circuit) {
        if (!flipped[circuit] || !has_switch[circuit]) continue;
        Edge edge;
        task.add_effect(edge, {*flipped[circuit], Effect::set, 1});
        const std::string& name = links.circuit_names[circuit];
        builder.note_fact(Fact::circuit, [&] { return name.empty() ? "switch" : "switch " + name; }, edge);
    }
}

}  // namespace keymaze
