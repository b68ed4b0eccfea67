#include "minigrid/planner.hpp"

#include "minigrid/flood.hpp"

namespace keymaze::minigrid {
namespace {

std::vector<Action> actions_of(const std::vector<Relaxation::Action>& relaxed) {
    std::vector<Action> actions;
    actions.reserve(relaxed.size());
    for (const Relaxation::Action action : relaxed) {
        if (action) actions.push_back(*action);
    }
    return actions;
}

constexpr std::uint64_t widest_beam = 256;

int widened(int radius) {
    return radius == Refinement::ignored ? 1 : radius < 8 ? 2 * radius + 1 : Refinement::infinite;
}

}  // namespace

Refinement Planner::first_refinement() const {
    const auto has = [&](const auto& holds) { return std::ranges::any_of(world_.tasks, holds); };

    Refinement refinement{std::vector<int>(world_.items.size(), Refinement::ignored)};
    refinement.is_out_of_reach = uses_reachability && !world_.locks.empty()
                                     ? things_out_of_reach(world_, config_, pose_)
                                     : std::vector<bool>(world_.items.size());
    for (const Id door : world_.locks) {
        const bool is_named = has([&](const World::Task& task) {
            return task.verb != Verb::go_to && task.verb != Verb::put_next &&
                   std::ranges::count(task.candidates[0], door) +
                           std::ranges::count(task.candidates[1], door) >
                       0;
        });
        refinement.radii[door] =
            world_.locks.size() > 2 && !is_named ? Refinement::ignored : Refinement::infinite;
    }
    // Two cases need the real level. The bound models only one way to win, so it cannot handle a mission
    // beside a goal tile. And a relaxation may meet a "go to" clause too early, through a stale record that a
    // failed drop would have cleared; that matters only if a later clause is strict.
    const bool has_two_ways =
        world_.tasks[0].verb != Verb::enter_goal && std::ranges::count(world_.tiles, Tile::goal) > 0;
    const bool early_can_harm =
        has([](const World::Task& task) { return task.verb == Verb::go_to && !task.is_later; }) &&
        has([](const World::Task& task) { return task.is_strict && task.is_later; });
    refinement.is_plain = is_plain || has_two_ways || early_can_harm;
    return refinement;
}

bool Planner::offer(const std::vector<Action>& actions) {
    Config config = config_;
    Pose pose = pose_;
    for (std::int64_t count = 0; const Action action : actions) {
        const Outcome outcome = world_.act(config, pose, action);
        if (++count >= cutoff_ || outcome == Outcome::lost) break;
        if (outcome == Outcome::goes_on) continue;
        best_.assign(actions.begin(), actions.begin() + count);
        watchdog_.progress.best_steps = cutoff_ = count;
        return true;
    }
    return false;
}

/// Refines each thing that blocks the plan. The replay continues through such a thing, so that one round
/// finds all of them.
void Planner::refine(Refinement& refinement, const std::vector<Action>& actions) const {
    const std::vector<int> before = refinement.radii;
    Config config = config_;
    Pose pose = pose_;
    for (const Action action : actions) {
        const Id thing = world_.thing_at(config, world_.front_of(pose));
        const bool is_door = thing != Config::nothing && world_.items[thing].is_door();
        if (is_door && action == Action::toggle && config[thing] == Config::locked &&
            before[thing] == Refinement::ignored) {
            refinement.radii[thing] = Refinement::infinite;
            config[thing] = Config::closed;
        } else if (thing != Config::nothing && !is_door &&
                   (action == Action::forward || action == Action::drop)) {
            refinement.radii[thing] = widened(before[thing]);
            config[thing] = Config::nowhere;
        }
        if (world_.act(config, pose, action) != Outcome::goes_on) break;
    }
    // If nothing blocked the plan, it failed because a strict clause began early: a thing other than the
    // witness met the clause before it. Only the real level models that.
    refinement.is_plain = refinement.radii == before;
}

/// Dropped objects fill a beam with near-identical states, so the beam search also starts from the coarsest
/// relaxation.
void Planner::beam_search(std::size_t width) {
    const int penalty = static_cast<int>(world_.tiles.size());  // More than any walk to fetch a loose object.
    Bound heuristic(world_, watchdog_, penalty);
    for (Refinement refinement = first_refinement(); !refinement.is_plain;) {
        Relaxation space(world_, heuristic, refinement, config_, pose_, watchdog_);
        RelaxedPlan relaxed{.cost = cutoff_, .is_reported = false};
        AStar(space, watchdog_, relaxed).beam_search(width, /*estimates_are_bounds=*/false);
        const std::vector<Action> actions = actions_of(relaxed.actions);
        if (actions.empty() || offer(actions)) return;
        refine(refinement, actions);
    }
}

std::vector<Action> Planner::search(const Refinement& refinement) {
    Relaxation space(world_, bound_, refinement, config_, pose_, watchdog_);
    RelaxedPlan relaxed{.cost = cutoff_, .is_reported = false};
    AStar search(space, watchdog_, relaxed);
    for (std::uint64_t states = 8192; !search.advance(states); states *= 4) {
        if (!is_plain) beam_search(std::min(states / 512, widest_beam));
        if (is_satisfied()) return {};
        if (cutoff_ <= relaxed.cost) relaxed = {.cost = cutoff_, .is_reported = false};
    }

    return actions_of(relaxed.actions);
}

void Planner::search() {
    // The given state may be one in which the episode should already have ended, so that a single action
    // wins. The bound does not allow for such states, so single actions are tried first.
    for (int action = 0; action < 7 && world_.tasks[0].verb > Verb::enter_goal; ++action) {
        if (offer({static_cast<Action>(action)})) return;
    }
    if (offer({Action::done})) return;
    for (Refinement refinement = first_refinement();;) {
        const std::vector<Action> actions = search(refinement);
        if (actions.empty() || offer(actions)) return;
        assert(!refinement.is_plain);
        watchdog_.progress.lower_bound =
            std::max<std::int64_t>(watchdog_.progress.lower_bound, std::ssize(actions));
        refine(refinement, actions);
    }
}

Plan Planner::solve(const Config& config, Pose pose, std::int64_t steps_left) {
    config_ = config;
    pose_ = pose;
    best_.clear();
    cutoff_ = std::clamp<std::int64_t>(steps_left, 0, INT32_MAX) + 1;
    watchdog_.progress.lower_bound = 1;
    watchdog_.progress.best_steps.reset();
    if (const auto limit = within_limits([&] { search(); }))
        return {Status::limit, std::move(best_), watchdog_.progress.lower_bound, limit->by_memory};
    return {best_.empty() ? Status::unsolvable : Status::solved, std::move(best_)};
}

}  // namespace keymaze::minigrid
