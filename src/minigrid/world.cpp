#include "minigrid/world.hpp"

#include <algorithm>
#include <utility>

namespace keymaze::minigrid {
namespace {

Outcome won_if(bool holds, Outcome otherwise = Outcome::goes_on) { return holds ? Outcome::won : otherwise; }

}  // namespace

Id World::thing_at(const Config& config, Place place) const {
    if (doors_[place] != Config::nothing) return doors_[place];
    const auto things = config.things();
    const auto found = std::ranges::find(things, place);
    return found == things.end() ? Config::nothing : static_cast<Id>(found - things.begin());
}

bool World::is_running(const Config& config, int task) const {
    for (int earlier = 0; tasks[task].is_later && !tasks[earlier].is_later; ++earlier) {
        if (!config.is_met(earlier)) return false;
    }
    return !config.is_met(task);
}

void World::toggle(Config& config, Id thing, Place place) const {
    const Item& item = items[thing];
    if (item.type == Thing::Type::box) {
        config[thing] = place | Config::lifted;
        if (item.contents != Config::nothing) config[item.contents] = place;
    } else if (item.is_door() && config[thing] != Config::locked) {
        config[thing] = config[thing] == Config::open ? Config::closed : Config::open;
    } else if (const Id key = config.hand(); item.is_door() && key != Config::nothing) {
        const Id witness = config.witnesses()[role_of_lock(item.lock)];
        if (items[key].type == Thing::Type::key && items[key].colour == item.colour &&
            (witness == Config::any || witness == key))
            config[thing] = Config::open;
    }
}

Outcome World::move(Config& config, Pose& pose, Action action) const {
    const Place front = front_of(pose);
    const Id thing = action > Action::right ? thing_at(config, front) : Config::nothing;
    const bool is_object = thing != Config::nothing && !items[thing].is_door();
    switch (action) {
        case Action::left: pose = (pose & ~3U) | ((pose + 3) & 3); break;
        case Action::right: pose = (pose & ~3U) | ((pose + 1) & 3); break;
        case Action::forward:
            if (tiles[front] == Tile::wall || is_object ||
                (thing != Config::nothing && config[thing] != Config::open))
                break;
            pose += 4 * offsets[pose % 4];
            return won_if(tiles[front] == Tile::goal,
                          tiles[front] == Tile::lava ? Outcome::lost : Outcome::goes_on);
        case Action::pickup:
            if (is_object && config.hand() == Config::nothing)
                config[config.hand() = thing] = front | Config::lifted;
            break;
        case Action::drop:
            // MiniGrid refreshes its records of where objects are on every drop, even a drop that fails.
            std::ranges::replace_if(
                config.things(), [](std::uint16_t where) { return where >= Config::lifted; },
                Config::nowhere);
            if (tiles[front] == Tile::empty && thing == Config::nothing && config.hand() != Config::nothing)
                config[std::exchange(config.hand(), Config::nothing)] = front;
            break;
        case Action::toggle:
            if (thing != Config::nothing) toggle(config, thing, front);
            break;
        case Action::done: break;
    }
    return Outcome::goes_on;
}

bool World::has_witness(const Config& config, int role, const auto& holds) const {
    const Id witness = config.witnesses()[role];
    if (witness == Config::any) return std::ranges::any_of(tasks[role / 2].candidates[role % 2], holds);
    return Config::is_thing(witness) && holds(witness);
}

/// Checks one clause after an action. Returns `won` if the clause is met, and `lost` if a strict clause would
/// fail.
Outcome World::verify(const Config& config, int task, const Transition& transition) const {
    const Place front = front_of(transition.pose);
    const auto member = [&](const auto& holds) { return has_witness(config, 2 * task, holds); };
    const bool picks_up = transition.action == Action::pickup && config.hand() != Config::nothing;
    switch (tasks[task].verb) {
        case Verb::go_to:
            return won_if(member([&](Id one) {
                return (items[one].is_door() ? items[one].home : config[one] & ~Config::lifted) == front &&
                       tiles[front] != outside;
            }));
        case Verb::open:
            if (transition.action != Action::toggle || door_at(front) == Config::nothing)
                return Outcome::goes_on;
            return won_if(
                member([&](Id door) { return door == door_at(front) && config[door] == Config::open; }),
                Outcome::lost);
        case Verb::pick_up:
            if (!picks_up) return Outcome::goes_on;
            return won_if(transition.held_before == Config::nothing &&
                              member([&](Id one) { return one == config.hand(); }),
                          Outcome::lost);
        default:
            if (picks_up) return Outcome::lost;
            return won_if(transition.action == Action::drop && config.hand() == Config::nothing &&
                          member([&](Id one) { return one == transition.held_before; }) &&
                          has_witness(config, 2 * task + 1, [&](Id anchor) {
                              return place_of(config, anchor) != 0 &&
                                     steps_between(place_of(config, anchor), front) == 1;
                          }));
    }
}

/// Checks the running clauses in order. The action that meets the last of the earlier clauses is also shown
/// to the later ones.
Outcome World::verify_all(Config& config, Transition transition) const {
    const Id held_before = transition.held_before;
    bool all_are_met = true;
    for (int task = 0; task < std::ssize(tasks); ++task) {
        if (is_running(config, task)) {
            const int unaware = 16 << task;
            transition.held_before = config.progress() & unaware ? Config::nothing : held_before;
            config.progress() &= ~unaware;
            const Outcome outcome = verify(config, task, transition);
            if (outcome == Outcome::lost && tasks[task].is_strict) return outcome;
            config.progress() |= (outcome == Outcome::won) << task;
        }
        all_are_met &= config.is_met(task);
    }
    return won_if(all_are_met);
}

Outcome World::judge_family(const Config& config, const Transition& transition) const {
    const Task& task = tasks[0];
    const Place here = transition.pose / 4, front = front_of(transition.pose);
    const Id hand = config.hand();
    const auto is_witness = [&](Id thing) {
        return has_witness(config, 0, [&](Id one) { return one == thing; });
    };
    const auto is_open = [&](int role) { return config[task.candidates[role][0]] == Config::open; };
    switch (task.verb) {
        case Verb::remember: return here == task.places[1] ? Outcome::lost : won_if(here == task.places[0]);
        case Verb::stand_by:
            if (transition.action == Action::done)
                return won_if(steps_between(here, task.places[0]) == 1, Outcome::lost);
            return transition.action == Action::toggle ? Outcome::lost : Outcome::goes_on;
        case Verb::unlock: return won_if(transition.action == Action::toggle && is_open(0));
        case Verb::take: return won_if(transition.action == Action::pickup && is_witness(hand));
        case Verb::fetch:
            return hand == Config::nothing ? Outcome::goes_on : won_if(is_witness(hand), Outcome::lost);
        case Verb::put_near: {
            if (transition.action == Action::pickup && hand != Config::nothing &&
                std::ranges::count(task.candidates[0], hand) == 0)
                return Outcome::lost;
            if (transition.action != Action::drop || transition.held_before == Config::nothing)
                return Outcome::goes_on;
            const Cell at = cell_of(front), target = cell_of(task.places[0]);
            const bool counts = config.witnesses()[0] == Config::any || is_witness(transition.held_before);
            return won_if(counts && hand == Config::nothing && std::abs(at.x - target.x) <= 1 &&
                              std::abs(at.y - target.y) <= 1,
                          Outcome::lost);
        }
        case Verb::open_second:
            if (is_open(0)) return won_if(transition.anchor_was_open, Outcome::lost);
            return is_open(1) && transition.member_was_open ? Outcome::lost : Outcome::goes_on;
        default: return Outcome::goes_on;
    }
}

Outcome World::act(Config& config, Pose& pose, Action action) const {
    // MiniGrid fails an assertion on any action of an agent that faces off the grid, so that counts as a
    // loss.
    if (tiles[front_of(pose)] == outside) return Outcome::lost;
    const Task& first = tasks[0];
    if (first.verb == Verb::remember && action == Action::pickup) action = Action::toggle;
    Transition transition{action, pose, config.hand()};
    if (first.verb == Verb::open_second) {
        transition.member_was_open = config[first.candidates[0][0]] == Config::open;
        transition.anchor_was_open = config[first.candidates[1][0]] == Config::open;
    }
    const Outcome by_tile = move(config, pose, action);
    transition.pose = pose;
    const Outcome by_mission =
        first.verb <= Verb::put_next ? verify_all(config, transition) : judge_family(config, transition);
    return by_mission == Outcome::goes_on ? by_tile : by_mission;
}

}  // namespace keymaze::minigrid
