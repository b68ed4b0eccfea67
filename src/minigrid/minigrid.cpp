// The public functions of keymaze/minigrid.hpp.
#include "minigrid/any_plan.hpp"
#include "minigrid/planner.hpp"

namespace keymaze::minigrid {
namespace {

/// Copies the state of the things and the mission from a configuration back into a snapshot. An object that
/// is gone stays in the list of things, with no cell.
void write_back(const World& world, const Config& config, Pose pose, Snapshot& snapshot) {
    snapshot.agent = world.cell_of(pose / 4);
    snapshot.direction = static_cast<int>(pose % 4);
    snapshot.held = config.hand() == Config::nothing ? std::nullopt : std::optional<int>(config.hand());
    for (Id id = 0; Thing & thing : snapshot.things) {
        if (thing.type == Thing::Type::door) thing.state = static_cast<Thing::State>(config[id]);
        const Place place = world.place_of(config, id++);
        thing.cell = place == 0 ? std::nullopt : std::optional(world.cell_of(place));
        if (thing.contents && config[*thing.contents] != Config::boxed) thing.contents.reset();
    }
    for (int task = 0; Clause & clause : snapshot.mission) {
        if (clause.verb > Verb::put_next) break;
        clause.is_met = config.is_met(task);
        clause.knows_hand = clause.is_met || world.is_running(config, task);
        if (clause.verb == Verb::go_to) clause.cells.clear();
        for (const Id member : world.tasks[task++].candidates[0]) {
            if (clause.verb == Verb::go_to && config[member] >= Config::lifted)
                clause.cells.push_back(world.cell_of(config[member] & ~Config::lifted));
        }
    }
}

}  // namespace

Plan solve(const Snapshot& snapshot, const Limits& limits) {
    const World world(snapshot);
    Watchdog watchdog(limits);
    Plan plan;
    const auto limit = within_limits([&] {
        plan = Planner(world, watchdog).solve(world.first_config, world.first_pose, snapshot.steps_left);
    });
    return limit ? Plan{Status::limit, {}, 1, limit->by_memory} : plan;
}

std::optional<bool> can_be_won(const Snapshot& snapshot, const Limits& limits) {
    const World world(snapshot);
    Watchdog watchdog(limits);
    std::optional<bool> is_won;
    within_limits([&] { is_won = !any_plan(world, snapshot.steps_left, watchdog).empty(); });
    return is_won;
}

std::array<std::int64_t, 7> action_costs(const Snapshot& snapshot, const Limits& limits) {
    const World world(snapshot);
    Watchdog watchdog(limits);
    std::array<std::int64_t, 7> costs{};
    costs.fill(-2);
    within_limits([&] {
        Planner planner(world, watchdog);
        std::vector<std::tuple<Config, Pose, Outcome>> results;
        for (std::size_t action = 0; action < costs.size(); ++action) {
            auto& [config, pose, outcome] =
                results.emplace_back(world.first_config, world.first_pose, Outcome::lost);
            if (snapshot.steps_left > 0) outcome = world.act(config, pose, static_cast<Action>(action));
            if (const std::size_t same = std::ranges::find(results, results.back()) - results.begin();
                same < action) {
                costs[action] = costs[same];
            } else if (outcome != Outcome::goes_on) {
                costs[action] = outcome == Outcome::won ? 1 : -1;
            } else {
                // A limit may leave the bound's tables half built, so the remaining actions are not tried.
                const Plan plan = planner.solve(config, pose, snapshot.steps_left - 1);
                if (plan.status == Status::limit) return;
                costs[action] = plan.actions.empty() ? -1 : 1 + std::ssize(plan.actions);
            }
        }
    });
    return costs;
}

Outcome step(Snapshot& snapshot, Action action) {
    if (action > Action::done) throw Error("an action is a number from 0 to 6");
    const World world(snapshot);
    if (snapshot.steps_left <= 0) return Outcome::lost;
    Config config = world.first_config;
    Pose pose = world.first_pose;
    const Outcome outcome = world.act(config, pose, action);
    write_back(world, config, pose, snapshot);
    // A lost episode has no steps left, so that no plan is found for an agent that is dead.
    snapshot.steps_left = outcome == Outcome::lost ? 0 : snapshot.steps_left - 1;
    return snapshot.steps_left == 0 && outcome != Outcome::won ? Outcome::lost : outcome;
}

}  // namespace keymaze::minigrid
