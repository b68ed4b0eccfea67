#include "minigrid/any_plan.hpp"

#include "minigrid/novelty_search.hpp"
#include "minigrid/planner.hpp"

namespace keymaze::minigrid {
namespace {

std::vector<Action> first_plan_of_exact_search(const World& world, std::int64_t steps_left,
                                               Watchdog& watchdog) {
    Planner planner(world, watchdog);
    planner.takes_any_plan = true;
    Plan plan = planner.solve(world.first_config, world.first_pose, steps_left);
    if (plan.status == Status::limit && plan.actions.empty()) throw LimitReached{plan.out_of_memory};
    return std::move(plan.actions);
}

}  // namespace

/// Only the exact search can prove a loss, but among many objects the novelty search finds a plan far sooner.
/// So the two take turns, with growing budgets of work. Each turn starts afresh, because a search that is cut
/// short leaves its tables half built.
std::vector<Action> any_plan(const World& world, std::int64_t steps_left, Watchdog& watchdog) {
    std::vector<Action> actions;
    const auto search_exactly = [&] { actions = first_plan_of_exact_search(world, steps_left, watchdog); };
    int radius = 1;
    const auto search_for_novelty = [&] {
        for (const GoalHeuristic heuristic(world, watchdog); actions.empty(); ++radius)
            actions = novelty_search(world, heuristic, steps_left, radius, watchdog);
    };

    // The novelty search is guided towards goal tiles, and so is of no use for any other mission.
    for (std::uint64_t work = 4'000'000; world.tasks[0].verb == Verb::enter_goal; work *= 6) {
        if (watchdog.within_budget(work, search_exactly)) return actions;
        const auto limit = within_limits([&] { watchdog.within_budget(2 * work, search_for_novelty); });
        if (!actions.empty()) return actions;
        // After the limit on memory, the exact search may still fit, so it gets a last turn.
        if (limit) break;
    }
    search_exactly();
    return actions;
}

}  // namespace keymaze::minigrid
