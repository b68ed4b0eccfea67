#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "reduce/editing.hpp"
#include "reduce/reduce.hpp"

namespace keymaze {

bool promote_flags(Task& task) {
    std::vector<bool> fits;
    fits.reserve(task.variables.size());
    for (const Variable& variable : task.variables) fits.push_back(variable.first == 0 && variable.most == 1);
    // A variable may have room for more than it is ever set to.
    for_each_edge(task, [&](const Edge& edge) {
        for (const Effect& effect : task.effects_of(edge))
            fits[effect.variable] = task.variables[effect.variable].first == 0;
    });
    for_each_guard(task, [&](const Guard& guard) {
        for (const Condition& condition : task.conditions_of(guard)) {
            if (condition.least != 1 || condition.most < 1) fits[condition.variable] = false;
        }
    });
    for_each_edge(task, [&](const Edge& edge) {
        for (const Effect& effect : task.effects_of(edge)) {
            if (effect.operation != Effect::set || effect.value != 1) fits[effect.variable] = false;
        }
    });

    std::vector<FlagSet> flags(fits.size());
    const FlagSet free_at_first = ~(task.properties.read | task.properties.raised | task.first_flags);
    FlagSet free = free_at_first;
    for (VariableId variable = 0; variable < fits.size() && free != 0; ++variable) {
        if (!fits[variable]) continue;
        free ^= flags[variable] = flag_bit(std::countr_zero(free));
        task.variables[variable] = {};
    }
    if (free == free_at_first) return false;

    const auto move_to = [&](FlagSet& set) {
        return [&](const auto& item) {
            set |= flags[item.variable];
            return flags[item.variable] != 0;
        };
    };
    for_each_guard(
        task, [&](Guard& guard) { erase_from(task.conditions, guard.conditions, move_to(guard.flags)); });
    for_each_edge(task, [&](Edge& edge) { erase_from(task.effects, edge.effects, move_to(edge.raises)); });
    task.seal();
    return true;
}

bool flag_spent_counters(Task& task) {
    std::map<VariableId, std::vector<const Node*>> pickups;
    for (const Node& node : task.nodes) {
        for (const Edge& edge : task.edges_of(node)) {
            for (const Effect& effect : task.effects_of(edge)) {
                if (task.properties.uses[effect.variable] == Use::spent_counter &&
                    task.variables[effect.variable].first == 0 && effect.value > 0)
                    pickups[effect.variable].push_back(&node);
            }
        }
    }
    std::map<VariableId, FlagSet> flags;
    FlagSet free = ~(task.properties.read | task.properties.raised | task.first_flags);
    for (const auto& [counter, nodes] : pickups) {
        if (free == 0 ||
            std::ranges::any_of(nodes, [&](const Node* node) { return task.edges_of(*node)[0].raises != 0; }))
            continue;
        free ^= flags[counter] = flag_bit(std::countr_zero(free));
        for (const Node* node : nodes) {
            for (Edge& edge : task.edges_of(*node)) edge.raises |= flags[counter];
        }
    }
    if (flags.empty()) return false;
    for_each_guard(task, [&](Guard& guard) {
        for (const Condition& condition : task.conditions_of(guard)) {
            if (condition.least > 0 && flags.contains(condition.variable))
                guard.flags |= flags[condition.variable];
        }
    });
    task.seal();
    return true;
}

bool add_shadow_flags(Task& task) {
    FlagSet free = ~(task.properties.read | task.properties.raised | task.first_flags);
    const auto needs_a_change = [&](const Condition& condition) {
        return task.properties.uses[condition.variable] == Use::arbitrary &&
               !condition.admits(task.variables[condition.variable].first);
    };
    std::map<VariableId, std::vector<Edge*>> writers;
    for_each_guard(task, [&](const Guard& guard) {
        for (const Condition& condition : task.conditions_of(guard)) {
            if (needs_a_change(condition)) writers[condition.variable];
        }
    });
    for_each_edge(task, [&](Edge& edge) {
        for (const Effect& effect : task.effects_of(edge)) {
            if (writers.contains(effect.variable)) writers[effect.variable].push_back(&edge);
        }
    });

    // The heuristics follow only one flag of an edge. So variables that the same edges change share a flag,
    // and an edge that raises another gets none.
    std::map<std::vector<Edge*>, FlagSet> flags;
    for (const auto& [variable, edges] : writers) {
        if (free == 0 || edges.empty() || std::ranges::any_of(edges, &Edge::raises)) continue;
        free ^= flags[edges] = flag_bit(std::countr_zero(free));
        for (Edge* edge : edges) edge->raises = flags[edges];
    }
    if (flags.empty()) return false;
    for_each_guard(task, [&](Guard& guard) {
        for (const Condition& condition : task.conditions_of(guard)) {
            const auto flag =
                needs_a_change(condition) ? flags.find(writers[condition.variable]) : flags.end();
            if (flag != flags.end()) guard.flags |= flag->second;
        }
    });
    task.seal();
    return true;
}

bool saturate_counters(Task& task) {
    const std::vector<Use> uses = task.properties.uses;
    if (std::ranges::count(uses, Use::pruning) > 0) return false;

    // A counter has had enough once it can pay every toll, or else meet its highest threshold.
    struct Counter {
        std::int64_t demand = 0, supply = 0;
        std::optional<VariableId> total{};
    };
    std::map<VariableId, Counter> counters;
    for_each_guard(task, [&](const Guard& guard) {
        for (const Condition& condition : task.conditions_of(guard)) {
            if (uses[condition.variable] == Use::spent_counter)
                counters[condition.variable].demand += condition.least;
            if (uses[condition.variable] != Use::rising_counter) continue;
            counters[condition.variable].demand =
                std::max(counters[condition.variable].demand, condition.least);
        }
    });

    // The edge of a pickup that only sets its marker and adds to one counter. The next edge does all the
    // rest.
    std::vector<std::pair<Edge*, Effect>> additions;
    for (const Node& node : task.nodes) {
        if (task.properties_of(node).sort < NodeProperties::lock || node.edges.count < 2) continue;
        Edge& edge = task.edges_of(node)[0];
        const std::span<const Effect> effects = task.effects_of(edge);
        if (effects.size() != 2 || uses[effects[0].variable] != Use::marker ||
            !counters.contains(effects[1].variable))
            continue;
        additions.emplace_back(&edge, effects[1]);
        counters[effects[1].variable].supply += effects[1].value;
    }

    bool has_changed = false;
    for (const auto& [edge, addition] : additions) {
        auto& [demand, supply, total] = counters[addition.variable];
        const std::int64_t lacking = demand - task.variables[addition.variable].first;
        if (supply <= lacking) continue;
        if (!total) total = task.add_variable({.most = supply, .only_prunes = true});
        task.add_condition(edge->guard, {*total, 0, lacking - 1});
        task.add_effect(*edge, {*total, Effect::add, addition.value});
        has_changed = true;
    }
    if (has_changed) task.seal();
    return has_changed;
}

}  // namespace keymaze
