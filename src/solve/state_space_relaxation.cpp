#include "solve/state_space_relaxation.hpp"

#include <algorithm>
#include <vector>

#include "reduce/reduce.hpp"

namespace keymaze {
namespace {

/// A cell that can stop a slide must be remembered, since to open it would take that place to stop away.
bool can_be_forgotten(const Task& task, const Node& node) {
    const VariableId marker = task.properties_of(node).marker;
    return marker != NodeProperties::no_marker && task.properties.uses[marker] == Use::single_use &&
           task.variables[marker].first == 0 && std::ranges::none_of(task.ways(), [&](Direction way) {
               return task.passage(node.cell + task.open().offset(way)).carries_on();
           });
}

/// Remembers the forgotten cells that a route enters twice. False if there is none, so that the route is
/// legal.
bool remember_reused(const Task& task, const Route& route, std::vector<bool>& is_forgotten) {
    PackedState state = task.first_state();
    std::vector<bool> is_entered(is_forgotten.size());
    std::vector<VariableId> reused;
    std::vector<const Node*> entered;
    for (MoveReader moves(route.text(), task.walkers()); const auto move = moves.next(); entered.clear()) {
        task.play(state, *move, &entered);
        for (const Node* node : entered) {
            const VariableId marker = task.properties_of(*node).marker;
            if (marker == NodeProperties::no_marker || !is_forgotten[marker]) continue;
            task.variables[marker].bits.set(state, 0);
            if (is_entered[marker]) reused.push_back(marker);
            is_entered[marker] = true;
        }
    }
    for (const VariableId marker : reused) is_forgotten[marker] = false;
    return !reused.empty();
}

}  // namespace

bool can_be_relaxed(const Task& task) {
    return task.properties.single_use_cells > 0 &&
           std::ranges::any_of(task.nodes, [&](const Node& node) { return can_be_forgotten(task, node); });
}

void relax_and_refine(const Task& task, Watchdog& watchdog, Result& result,
                      const std::function<void(Task&, Result&)>& solve) {
    std::vector<bool> is_forgotten(task.variables.size());
    for (const Node& node : task.nodes) {
        if (can_be_forgotten(task, node)) is_forgotten[task.properties_of(node).marker] = true;
    }
    // No proof is worth its time before a good route has turned out to be legal.
    Effort effort = std::min(result.effort, Effort::good_route);
    std::optional<Steps> best;
    for (;; watchdog.spend(4 * task.open().end() + 100 * task.nodes.size())) {
        Task relaxed = task;
        relax(relaxed, is_forgotten);
        Result found{.wants_route = true,
                     .effort = effort,
                     .is_relaxed = true,
                     .proves_no_route = result.proves_no_route,
                     .work = result.work,
                     .solvers = result.solvers};
        const auto limit = within_limits([&] { solve(relaxed, found); });
        result.work = found.work;
        result.solvers = found.solvers;
        const bool is_legal = found.route && !remember_reused(task, *found.route, is_forgotten);
        if (is_legal && found.route->cost() < best.value_or(endless)) {
            watchdog.progress.best_steps = best = found.route->cost();
            if (result.wants_route) result.route = found.route;
        }
        if (limit) throw LimitReached(*limit);
        if (!found.route) return;
        const bool is_least = !found.may_be_beaten && best == found.steps;
        if (is_least || (is_legal && effort == result.effort)) {
            result.steps = best;
            result.may_be_beaten = !is_least;
            return;
        }
        if (is_legal) effort = result.effort;
    }
}

}  // namespace keymaze
