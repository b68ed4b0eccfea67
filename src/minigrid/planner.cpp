#include "minigrid/planner.hpp"

#include "minigrid/flood.hpp"

namespace keymaze::minigrid {
namespace {

std::vector<Action> actions_of(const std::vector<Relaxation::Action>& draft) {
    std::vector<Action> actions;
    actions.reserve(draft.size());
    for (const Relaxation::Action action : draft) {
        if (action) actions.push_back(*action);
    }
    return actions;
}

constexpr std::uint64_t widest_beam = 256;

int longer(int leash) { return leash == Rigour::ghost ? 1 : leash < 8 ? 2 * leash + 1 : Rigour::endless; }

}  // namespace

Rigour Planner::first_rigour() const {
    const auto has = [&](const auto& holds) { return std::ranges::any_of(world_.tasks, holds); };

    Rigour rigour{std::vector<int>(world_.items.size(), Rigour::ghost)};
    rigour.is_out_of_reach = floods && !world_.locks.empty() ? things_out_of_reach(world_, config_, pose_)
                                                             : std::vector<bool>(world_.items.size());
    for (const Id door : world_.locks) {
        const bool is_named = has([&](const World::Task& task) {
            return task.verb != Verb::go_to && task.verb != Verb::put_next &&
                   std::ranges::count(task.candidates[0], door) +
                           std::ranges::count(task.candidates[1], door) >
                       0;
        });
        rigour.leashes[door] = world_.locks.size() > 2 && !is_named ? Rigour::ghost : Rigour::endless;
    }
    // The bound knows of one way to win. And the relaxations let a clause be met early, by a stale record
    // that a failed drop would have cleared, which can harm only if a later one is strict.
    const bool has_two_ways =
        world_.tasks[0].verb != Verb::enter_goal && std::ranges::count(world_.tiles, Tile::goal) > 0;
    const bool early_can_harm =
        has([](const World::Task& task) { return task.verb == Verb::go_to && !task.is_later; }) &&
        has([](const World::Task& task) { return task.is_strict && task.is_later; });
    rigour.is_plain = is_plain || has_two_ways || early_can_harm;
    return rigour;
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

/// Plays on through each thing that is in the way, so that one round finds them all.
void Planner::tighten(Rigour& rigour, const std::vector<Action>& actions) const {
    const std::vector<int> before = rigour.leashes;
    Config config = config_;
    Pose pose = pose_;
    for (const Action action : actions) {
        const Id thing = world_.thing_at(config, world_.front_of(pose));
        const bool is_door = thing != Config::nothing && world_.items[thing].is_door();
        if (is_door && action == Action::toggle && config[thing] == Config::locked &&
            before[thing] == Rigour::ghost) {
            rigour.leashes[thing] = Rigour::endless;
            config[thing] = Config::closed;
        } else if (thing != Config::nothing && !is_door &&
                   (action == Action::forward || action == Action::drop)) {
            rigour.leashes[thing] = longer(before[thing]);
            config[thing] = Config::nowhere;
        }
        if (world_.act(config, pose, action) != Outcome::goes_on) break;
    }
    // What is left is a strict clause that began early, since something other than a witness met the one
    // before.
    rigour.is_plain = rigour.leashes == before;
}

/// A beam loses its way among litter, so it too starts from the easiest game.
void Planner::scout(std::size_t width) {
    const int fine = static_cast<int>(world_.tiles.size());  // More than any walk to fetch it.
    Bound guide(world_, watchdog_, fine);
    for (Rigour rigour = first_rigour(); !rigour.is_plain;) {
        Relaxation space(world_, guide, rigour, config_, pose_, watchdog_);
        Draft draft{.cost = cutoff_, .is_reported = false};
        AStar(space, watchdog_, draft).beam_search(width, /*estimates_are_bounds=*/false);
        const std::vector<Action> actions = actions_of(draft.actions);
        if (actions.empty() || offer(actions)) return;
        tighten(rigour, actions);
    }
}

std::vector<Action> Planner::search(const Rigour& rigour) {
    Relaxation space(world_, bound_, rigour, config_, pose_, watchdog_);
    Draft draft{.cost = cutoff_, .is_reported = false};
    AStar search(space, watchdog_, draft);
    for (std::uint64_t states = 8192; !search.advance(states); states *= 4) {
        if (!is_plain) scout(std::min(states / 512, widest_beam));
        if (is_satisfied()) return {};
        if (cutoff_ <= draft.cost) draft = {.cost = cutoff_, .is_reported = false};
    }

    return actions_of(draft.actions);
}

void Planner::search() {
    // A state that an episode could not be in without having ended may be won by any action. The bound does
    // not allow for those.
    for (int action = 0; action < 7 && world_.tasks[0].verb > Verb::enter_goal; ++action) {
        if (offer({static_cast<Action>(action)})) return;
    }
    if (offer({Action::done})) return;
    for (Rigour rigour = first_rigour();;) {
        const std::vector<Action> actions = search(rigour);
        if (actions.empty() || offer(actions)) return;
        assert(!rigour.is_plain);
        watchdog_.progress.lower_bound =
            std::max<std::int64_t>(watchdog_.progress.lower_bound, std::ssize(actions));
        tighten(rigour, actions);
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
