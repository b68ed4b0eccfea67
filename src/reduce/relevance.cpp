#include <algorithm>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "reduce/editing.hpp"
#include "reduce/reduce.hpp"

namespace keymaze {
namespace {

/// Backward relevance analysis. It starts with only the goal's variables as relevant, and adds those in the
/// guard of each edge that makes a relevant difference, until there is nothing to add.
class Relevance {
public:
    explicit Relevance(const Task& task) : variables(task.variables.size()), task_(task) {
        if (task.goal) mark(*task.goal);
        do {
            has_grown_ = false;
            for (const Node& node : task.nodes) {
                const std::span<const Edge> edges = task.edges_of(node);
                for (std::size_t i = 0; i < edges.size(); ++i) {
                    if (!is_redundant(edges, i)) mark(edges[i].guard);
                }
            }
        } while (has_grown_);
    }

    /// An edge is redundant if the next one would be taken in its place, and would do the same to all that is
    /// relevant.
    bool is_redundant(std::span<const Edge> edges, std::size_t number) const {
        if (number + 1 == edges.size()) return false;
        const Edge &edge = edges[number], &next = edges[number + 1];
        const auto relevant =
            std::views::filter([&](const Effect& effect) { return variables[effect.variable]; });
        const auto is_implied = [&](const Condition& condition) {
            return std::ranges::count(task_.conditions_of(edge.guard), condition) > 0;
        };
        return edge.destination == next.destination && ((edge.raises ^ next.raises) & flags) == 0 &&
               (next.guard.flags & ~edge.guard.flags) == 0 &&
               std::ranges::all_of(task_.conditions_of(next.guard), is_implied) &&
               std::ranges::equal(task_.effects_of(edge) | relevant, task_.effects_of(next) | relevant);
    }

    FlagSet flags = 0;
    std::vector<bool> variables;

private:
    void mark(const Guard& guard) {
        has_grown_ |= (guard.flags & ~flags) != 0;
        flags |= guard.flags;
        for (const Condition& condition : task_.conditions_of(guard)) {
            has_grown_ |= !variables[condition.variable];
            variables[condition.variable] = true;
        }
    }

    const Task& task_;
    bool has_grown_ = false;
};

/// An edge with an empty guard is always taken, so those after it never are.
bool drop_hidden_edges(Task& task) {
    bool has_changed = false;
    for (Node& node : task.nodes) {
        const std::span<const Edge> edges = task.edges_of(node);
        const auto last = std::ranges::find_if(edges, &Guard::is_empty, &Edge::guard);
        if (edges.end() - last <= 1) continue;
        node.edges.count = last - edges.begin() + 1;
        has_changed = true;
    }
    return has_changed;
}

}  // namespace

bool drop_irrelevant(Task& task) {
    bool has_changed = drop_hidden_edges(task);
    const Relevance relevant(task);
    for (Node& node : task.nodes) {
        const std::span<Edge> edges = task.edges_of(node);
        node.edges.count = 0;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (relevant.is_redundant(edges, i)) continue;
            Edge& edge = edges[node.edges.count++] = edges[i];
            has_changed |= (edge.raises & ~relevant.flags) != 0;
            edge.raises &= relevant.flags;
            has_changed |= erase_from(task.effects, edge.effects, [&](const Effect& effect) {
                return !relevant.variables[effect.variable];
            });
        }
        has_changed |= node.edges.count < edges.size();
    }
    has_changed |= 0 < std::erase_if(task.nodes, [&](const Node& node) {
                       const std::span<const Edge> edges = task.edges_of(node);
                       return edges.size() == 1 && edges[0].guard.is_empty() && !edges[0].has_effects() &&
                              !edges[0].destination.ends_the_move();
                   });
    has_changed |= (task.first_flags & ~relevant.flags) != 0;
    task.first_flags &= relevant.flags;
    for (VariableId variable = 0; variable < task.variables.size(); ++variable) {
        if (relevant.variables[variable]) continue;
        has_changed |= std::exchange(task.variables[variable], {}).most > 0;
    }
    if (has_changed) task.seal();
    return has_changed;
}

void relax(Task& task, const std::vector<bool>& is_forgotten) {
    for_each_guard(task, [&](Guard& guard) {
        erase_from(task.conditions, guard.conditions,
                   [&](const Condition& condition) { return is_forgotten[condition.variable]; });
    });
    if (!drop_irrelevant(task)) task.seal();
}

}  // namespace keymaze
