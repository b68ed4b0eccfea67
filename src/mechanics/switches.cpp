// Switches and gates: each kind of gate has a variable, which is 1 while its gates are not as they are drawn.
// A kind that has plates has one for each number of them that its gates need, and those follow the plates by
// themselves.
#include <algorithm>
#include <map>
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

class SwitchCompiler {
public:
    explicit SwitchCompiler(TaskBuilder& builder) : builder_(builder) {}

    /// `read` has the kinds that scripts ask about.
    void run(const std::set<std::string>& read) {
        if (maze_.involves_crates()) find_plates();
        for (const Feature& feature : maze_.features) {
            if (rules_.has_gate(feature)) variable_of_gate(feature);
        }
        for (std::uint32_t circuit = 0; circuit < flipped_.size() && !read.empty(); ++circuit) {
            const std::string name = lower_case(links_.circuit_names[circuit]);
            if (read.contains(name))
                builder_.switches_on[name] = {Formula::Op::variable, variable_for(circuit, 0)};
        }

        task_.conditions.reserve(task_.conditions.size() + maze_.features.size());
        for (const Feature& feature : maze_.features) {
            if (rules_.has_gate(feature)) compile_gate(feature);
            if (feature.role == Role::switch_ && !is_plate(maze_.behaviour(feature))) compile_switch(feature);
        }
        if (builder_.lists_facts()) note_facts();
    }

private:
    void find_plates() {
        for (const Feature& plate : maze_.features) {
            if (!is_plate(maze_.behaviour(plate)) || !maze_.open.test(plate.cell)) continue;
            for (const std::uint32_t circuit : links_.circuits_of(plate)) {
                task_.crates.plates.push_back(
                    {static_cast<std::uint32_t>(maze_.open.index(plate.cell)), circuit});
                ++plates_[circuit];
            }
        }
    }

    /// For a circuit of plates, `needs` is that of its gauge.
    VariableId variable_for(std::uint32_t circuit, std::uint32_t needs) {
        if (plates_[circuit] == 0)
            return flipped_[circuit] ? *flipped_[circuit]
                                     : flipped_[circuit].emplace(task_.add_variable({.most = 1}));
        const auto [known, is_new] = gauges_.try_emplace({circuit, needs}, task_.variables.size());
        if (is_new)
            task_.crates.gauges.push_back(
                {task_.add_variable({.most = needs == 0 ? plates_[circuit] : 1}), circuit, needs});
        return known->second;
    }

    VariableId variable_of_gate(const Feature& gate) {
        const std::uint32_t circuit = links_.circuits_of(gate)[0];
        const int needs = gate.role == Role::gate ? maze_.behaviour(gate).needs : 1;
        return variable_for(circuit, needs == Behaviour::all ? plates_[circuit] : needs);
    }

    void compile_gate(const Feature& gate) {
        const Condition is_open = Condition::equal(variable_of_gate(gate), !maze_.behaviour(gate).open);
        for (Edge& edge : task_.edges_of(builder_.node(gate.cell))) task_.add_condition(edge.guard, is_open);
    }

    void compile_switch(const Feature& lever) {
        const Behaviour& behaviour = maze_.behaviour(lever);
        for (const std::uint32_t circuit : links_.circuits_of(lever)) {
            has_switch_[circuit] = true;
            // A solid switch is a node in a wall, so a walker bumps it.
            if (flipped_[circuit] && (behaviour.solid || maze_.open.test(lever.cell)))
                task_.add_effect(task_.edges_of(builder_.node(lever.cell))[0],
                                 effect_of(behaviour.does, *flipped_[circuit]));
        }
    }

    void note_facts() {
        for (std::size_t circuit = 0; circuit < flipped_.size(); ++circuit) {
            if (!flipped_[circuit] || !has_switch_[circuit]) continue;
            Edge edge;
            task_.add_effect(edge, {*flipped_[circuit], Effect::set, 1});
            const std::string& name = links_.circuit_names[circuit];
            builder_.note_fact(
                Fact::circuit, [&] { return name.empty() ? "switch" : "switch " + name; }, edge);
        }
    }

    TaskBuilder& builder_;
    const Rules& rules_ = builder_.rules;
    const MazeData& maze_ = builder_.maze;
    const Links& links_ = rules_.links();
    Task& task_ = builder_.task;
    // These three are by circuit.
    std::vector<std::optional<VariableId>> flipped_ = decltype(flipped_)(links_.circuit_names.size());
    std::vector<std::uint32_t> plates_ = std::vector<std::uint32_t>(flipped_.size());
    std::vector<bool> has_switch_ = std::vector<bool>(flipped_.size());
    std::map<std::pair<std::uint32_t, std::uint32_t>, VariableId> gauges_;
};

}  // namespace

void compile_switches(TaskBuilder& builder) {
    const MazeData& maze = builder.maze;
    const std::set<std::string> read = maze.own ? maze.own->circuits_read() : std::set<std::string>();
    if (builder.rules.has(Role::gate) || !read.empty() ||
        std::ranges::any_of(maze.behaviours, [](const Behaviour& one) { return !one.targets.empty(); }))
        SwitchCompiler(builder).run(read);
}

}  // namespace keymaze
