#include "task/properties.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <ranges>
#include <span>
#include <utility>

#include "task/task.hpp"

namespace keymaze {
namespace {

constexpr VariableId no_marker = NodeProperties::no_marker;

/// Matches the variables and the nodes of a task against the patterns that `Use` and `NodeProperties` name.
class Classifier {
public:
    Classifier(const Task& task, Properties& properties) : task_(task), properties_(properties) {}

    void run() {
        classify_variables();
        for (const Node& node : task_.nodes) properties_.nodes.push_back(classify(node));
        confirm_spent_keys();
    }

private:
    /// What has been seen of a variable so far.
    struct Evidence {
        bool may_be_marker = true, may_be_counter = true;
        bool is_lowered = false, is_read_without_paying = false;
        std::uint8_t nodes = 0;  ///< That mention it, counted up to 2.
        const Node* last_node = nullptr;
    };

    Use use(const auto& item) const { return properties_.uses[item.variable]; }
    bool has(const Guard& guard, const Condition& condition) const {
        return std::ranges::find(task_.conditions_of(guard), condition) != task_.conditions_of(guard).end();
    }
    bool has(const Edge& edge, const Effect& effect) const {
        return std::ranges::find(task_.effects_of(edge), effect) != task_.effects_of(edge).end();
    }

    /// Calls `visit` with each node and each of its edges.
    void for_each_edge(const auto& visit) const {
        for (const Node& node : task_.nodes) {
            for (const Edge& edge : task_.edges_of(node)) visit(node, edge);
        }
    }

    void find_markers(std::vector<Evidence>& evidence) {
        for_each_edge([&](const Node& node, const Edge& edge) {
            const auto note = [&](VariableId variable, bool fits) {
                Evidence& seen = evidence[variable];
                seen.may_be_marker &= fits;
                if (std::exchange(seen.last_node, &node) != &node) seen.nodes = std::min(seen.nodes + 1, 2);
            };
            for (const Condition& condition : task_.conditions_of(edge.guard))
                note(condition.variable,
                     condition.most > 0 || has(edge, {condition.variable, Effect::set, 1}));
            for (const Effect& effect : task_.effects_of(edge))
                note(effect.variable, effect == Effect{effect.variable, Effect::set, 1} &&
                                          has(edge.guard, Condition::equal(effect.variable, 0)));
        });
        for (VariableId variable = 0; variable < evidence.size(); ++variable) {
            const Evidence& seen = evidence[variable];
            if (!seen.may_be_marker || seen.nodes == 0 || task_.variables[variable].most != 1) continue;
            const auto asks_for_0 = [&](const Edge& edge) {
                return has(edge.guard, Condition::equal(variable, 0));
            };
            const bool shuts_its_node = std::ranges::all_of(task_.edges_of(*seen.last_node), asks_for_0);
            properties_.uses[variable] = seen.nodes == 1 && shuts_its_node ? Use::single_use : Use::marker;
        }
    }

    void classify_variables() {
        properties_.uses.assign(task_.variables.size(), Use::arbitrary);
        if (task_.variables.empty()) return;
        counters_.reserve(task_.variables.size());
        std::vector<Evidence> evidence(task_.variables.size());
        find_markers(evidence);
        const auto note_guard = [&](const Guard& guard, const Edge& edge) {
            for (const auto& [variable, least, most] : task_.conditions_of(guard)) {
                evidence[variable].may_be_counter &= most == Condition::unbounded;
                evidence[variable].is_read_without_paying |=
                    !has(edge, {variable, Effect::add, static_cast<std::int32_t>(-least)});
            }
        };
        if (task_.goal) note_guard(*task_.goal, {});
        for (const ScriptedCell& cell : task_.scripts.cells) {
            if (task_.scripts.chains[cell.chain].size() > 1) evidence[cell.stage].may_be_counter = false;
        }
        Scripts::for_each_list_of_effects(task_.scripts, [&](std::span<const Assignment> effects) {
            for (const Assignment& effect : effects) evidence[effect.variable].may_be_counter = false;
        });
        for_each_edge([&](const Node&, const Edge& edge) {
            note_guard(edge.guard, edge);
            const bool happens_once = std::ranges::any_of(task_.effects_of(edge), [&](const Effect& effect) {
                return use(effect) == Use::marker || use(effect) == Use::single_use;
            });
            for (const Effect& effect : task_.effects_of(edge)) {
                evidence[effect.variable].may_be_counter &= happens_once && effect.operation == Effect::add;
                evidence[effect.variable].is_lowered |= effect.value < 0;
            }
        });
        for (VariableId variable = 0; variable < evidence.size(); ++variable) {
            const Evidence& seen = evidence[variable];
            Use& found = properties_.uses[variable];
            if (task_.variables[variable].only_prunes) found = Use::pruning;
            if (found != Use::arbitrary || !seen.may_be_counter ||
                (seen.is_lowered && seen.is_read_without_paying))
                continue;
            found = seen.is_lowered ? Use::spent_counter : Use::rising_counter;
        }
    }

    /// What an edge asks and does, with the variables sorted by their uses.
    struct Summary {
        VariableId asks_marker = no_marker, sets_marker = no_marker, single_use = no_marker;
        const Effect* on_spent_counter = nullptr;
        int thresholds = 0, additions = 0;  ///< On rising counters.
        int arbitrary_conditions = 0, arbitrary_effects = 0;
        bool fits = true;  ///< It has at most one of each of the first four.
    };

    Summary summarise(const Edge& edge) const {
        Summary sum;
        const auto note = [&](VariableId& slot, VariableId variable) {
            sum.fits &= std::exchange(slot, variable) == no_marker;
        };
        for (const Condition& condition : task_.conditions_of(edge.guard)) {
            if (use(condition) == Use::marker && condition.most > 0)
                note(sum.asks_marker, condition.variable);
            sum.thresholds += use(condition) == Use::rising_counter;
            sum.arbitrary_conditions += use(condition) == Use::arbitrary;
        }
        for (const Effect& effect : task_.effects_of(edge)) {
            if (use(effect) == Use::marker) note(sum.sets_marker, effect.variable);
            if (use(effect) == Use::single_use) note(sum.single_use, effect.variable);
            if (use(effect) == Use::spent_counter)
                sum.fits &= std::exchange(sum.on_spent_counter, &effect) == nullptr;
            sum.additions += use(effect) == Use::rising_counter;
            sum.arbitrary_effects += use(effect) == Use::arbitrary;
        }
        return sum;
    }

    bool have_the_same_arbitrary_part(const Edge& a, const Edge& b) const {
        const auto arbitrary =
            std::views::filter([&](const auto& item) { return use(item) == Use::arbitrary; });
        return std::ranges::equal(task_.conditions_of(a.guard) | arbitrary,
                                  task_.conditions_of(b.guard) | arbitrary) &&
               std::ranges::equal(task_.effects_of(a) | arbitrary, task_.effects_of(b) | arbitrary);
    }

    static bool pays(const Summary& edge) {
        return edge.on_spent_counter != nullptr && edge.on_spent_counter->value < 0;
    }

    bool is_toll(std::span<const Edge> edges, std::span<const Summary> sums) const {
        return edges.size() == 2 && pays(sums[1]) && sums[0].asks_marker == sums[1].sets_marker &&
               sums[0].sets_marker == no_marker && sums[1].asks_marker == no_marker &&
               sums[1].additions == 0 && (edges[0].raises | edges[1].raises) == 0 &&
               (edges[0].guard.flags & ~edges[1].guard.flags) == 0 &&
               sums[0].thresholds == sums[1].thresholds && edges[0].destination == edges[1].destination;
    }

    /// Each edge must do at least as much good as the next, and an edge that happens once must leave a twin
    /// behind.
    static bool is_lock(std::span<const Edge> edges, std::span<const Summary> sums) {
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (pays(sums[i]) || sums[i].asks_marker != no_marker) return false;
            if (i + 1 == edges.size()) return sums[i].sets_marker == no_marker;
            const Edge &edge = edges[i], &next = edges[i + 1];
            const bool has_twin = edge.raises == next.raises && edge.guard.flags == next.guard.flags &&
                                  sums[i + 1].thresholds == 0;
            if ((next.raises & ~edge.raises) || (sums[i].sets_marker != no_marker && !has_twin) ||
                (edge.destination != next.destination && !edge.destination.wins))
                return false;
        }
        return true;
    }

    /// Most nodes have one edge, which mentions no marker and no counter. False for any other node.
    bool classify_quickly(const Node& node, NodeProperties& found) {
        if (node.edges.count != 1) return false;
        const Edge& edge = task_.edges_of(node)[0];
        for (const Condition& condition : task_.conditions_of(edge.guard)) {
            if (use(condition) != Use::arbitrary) return false;
        }
        for (const Effect& effect : task_.effects_of(edge)) {
            if (use(effect) != Use::arbitrary) return false;
        }
        found.reads_arbitrary = edge.guard.conditions.count > 0;
        found.writes_arbitrary = edge.effects.count > 0;
        const bool is_pickup =
            edge.guard.is_empty() && !edge.destination.ends_the_move() && !found.writes_arbitrary;
        found.sort = is_pickup ? NodeProperties::pickup : NodeProperties::lock;
        found.is_fixed = edge.guard.is_empty() && !edge.has_effects() && !edge.destination.wins &&
                         task_.open().test(node.cell);
        if (!found.is_fixed && !found.reads_arbitrary && !found.writes_arbitrary)
            describe_if_simple(node, found);
        return true;
    }

    NodeProperties classify(const Node& node) {
        const std::span<const Edge> edges = task_.edges_of(node);
        NodeProperties found;
        if (classify_quickly(node, found)) return found;
        bool fits = true, ends_moves = false, has_counts = false;
        sums_.clear();
        for (const Edge& edge : edges) {
            const Summary& sum = sums_.emplace_back(summarise(edge));
            found.reads_arbitrary |= sum.arbitrary_conditions > 0;
            found.writes_arbitrary |= sum.arbitrary_effects > 0;
            if (sum.single_use != no_marker) found.marker = sum.single_use;
            fits &= sum.fits && sum.single_use == no_marker;
            ends_moves |= edge.destination.ends_the_move();
            has_counts |= sum.thresholds + sum.additions > 0;
        }
        const bool is_arbitrary = found.reads_arbitrary || found.writes_arbitrary;
        for (std::size_t i = 1; is_arbitrary && i < edges.size(); ++i)
            fits &= have_the_same_arbitrary_part(edges[0], edges[i]);
        if (!fits) return found;

        if (is_toll(edges, sums_)) {
            found.sort = NodeProperties::toll;
            found.marker = sums_[1].sets_marker;
        } else if (is_lock(edges, sums_)) {
            const bool is_pickup = !task_.may_refuse(node) && !ends_moves && !is_arbitrary;
            found.sort = is_pickup ? NodeProperties::pickup : NodeProperties::lock;
        }
        if (found.sort != NodeProperties::irregular && edges.size() == 2 && !is_arbitrary && !has_counts)
            describe_if_simple(node, found);
        return found;
    }

    void describe_if_simple(const Node& node, NodeProperties& found) {
        const std::span<const Edge> edges = task_.edges_of(node);
        const Edge &first = edges.front(), &last = edges.back();
        if (!task_.open().test(node.cell) || task_.passage(node.cell).carries_on() ||
            first.destination.sends_to != 0 || ((first.raises | last.guard.flags) & ~properties_.tracked) ||
            std::ranges::count(task_.starts, node.cell) > 0)
            return;
        found.wins = first.destination.wins;
        found.needs = first.guard.flags;
        found.gives = first.raises;
        if (edges.size() == 1) {
            found.is_simple = found.gives == 0 || found.sort == NodeProperties::pickup;
        } else if (found.sort == NodeProperties::toll) {
            const Effect& payment = *sums_[1].on_spent_counter;
            found.is_simple = payment.value == -1;
            counters_.emplace_back(properties_.nodes.size(), payment.variable);
        } else if (found.sort == NodeProperties::pickup && sums_[0].on_spent_counter != nullptr) {
            found.marker = sums_[0].sets_marker;
            found.is_simple = sums_[0].on_spent_counter->value == 1 && found.gives != 0;
            counters_.emplace_back(properties_.nodes.size(), sums_[0].on_spent_counter->variable);
        }
    }

    /// A spent key is simple only if all the keys and doors of its counter are, and if its flag is raised by
    /// just those keys. The flag can then stand for the counter.
    void confirm_spent_keys() {
        if (counters_.empty()) return;
        struct Counter {
            FlagSet flags = 0;
            std::int64_t other_nodes = 0;
        };
        std::map<VariableId, Counter> by_variable;
        for_each_edge([&](const Node&, const Edge& edge) {
            for (const Effect& effect : task_.effects_of(edge)) {
                if (use(effect) == Use::spent_counter) ++by_variable[effect.variable].other_nodes;
            }
        });
        std::array<std::int64_t, max_flags> other_keys{};
        for (const Node& node : task_.nodes) {
            if (node.edges.count > 0)
                for_each_bit(task_.edges_of(node)[0].raises, [&](int flag) { ++other_keys[flag]; });
        }
        FlagSet shared = 0, seen = 0;
        for (const auto& [number, variable] : counters_) {
            const NodeProperties& node = properties_.nodes[number];
            Counter& counter = by_variable[variable];
            counter.flags |= node.gives;
            counter.other_nodes -= node.is_simple && task_.variables[node.marker].first == 0;
            for_each_bit(node.gives, [&](int flag) { --other_keys[flag]; });
        }
        for (const auto& [variable, counter] : by_variable)
            shared |= std::exchange(seen, seen | counter.flags) & counter.flags;
        for (const auto& [number, variable] : counters_) {
            NodeProperties& node = properties_.nodes[number];
            const auto [flags, other_nodes] = by_variable[variable];
            node.is_simple = other_nodes == 0 && task_.variables[variable].first == 0 &&
                             std::has_single_bit(flags & ~shared) && std::has_single_bit(flags) &&
                             other_keys[std::countr_zero(flags)] == 0;
            if (!node.is_simple) continue;
            properties_.spent |= flags;
            if (node.gives != 0) continue;
            node.spends = flags;
            node.needs |= task_.edges_of(task_.nodes[number])[1].guard.flags & ~flags;
        }
    }

    const Task& task_;
    Properties& properties_;
    std::vector<Summary> sums_;  ///< Of the edges of one node.
    /// The nodes that may be simple spent keys or doors, each with its counter.
    std::vector<std::pair<std::uint32_t, VariableId>> counters_;
};

}  // namespace

void Properties::compute(const Task& task) {
    *this = {};
    tracked = ~task.first_flags;
    read = task.goal ? task.goal->flags : 0;
    for (const Node& node : task.nodes) {
        for (const Edge& edge : task.edges_of(node)) {
            read |= edge.guard.flags;
            raised |= edge.raises;
            tracked &= ~(edge.raises ^ std::bit_floor(edge.raises));
            is_undirected &= edge.destination.sends_to == 0;
        }
        has_bumps |= !task.open().test(node.cell);
    }
    has_slides = task.worst_passage.carries_on();
    is_undirected &= task.worst_passage.is_walkable() && task.departures.empty() && !has_bumps &&
                     !task.has_diagonals && !task.is_scripted();

    nodes.reserve(task.nodes.size());
    Classifier(task, *this).run();
    for (const NodeProperties& node : nodes) {
        guarded_nodes += !node.is_fixed;
        complex_nodes += !node.is_fixed && !node.is_simple;
        is_monotone &= node.sort >= NodeProperties::lock && !node.reads_arbitrary && !node.writes_arbitrary;
    }
    single_use_cells = std::ranges::count(uses, Use::single_use);
    const bool has_simple_goal =
        !task.goal || (task.goal->conditions.count == 0 && !(task.goal->flags & ~tracked));
    is_keys_and_doors = complex_nodes == 0 && has_simple_goal && !task.is_scripted();
    // A door that has been opened no longer ends a slide.
    is_monotone &= !has_slides && !task.is_scripted();
}

}  // namespace keymaze
