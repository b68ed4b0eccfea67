// The last steps by which every reader and builder makes a maze.
#include <numeric>

#include "base/strings.hpp"
#include "level/fields.hpp"
#include "level/links.hpp"

namespace keymaze {
namespace {

/// Merges `joined` doors that touch into one object, by union-find.
void join_doors(MazeData& data) {
    if (std::ranges::none_of(data.behaviours, &Behaviour::joined)) return;
    std::vector<std::uint32_t> leaders(data.behaviour_numbers.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::uint32_t object) {
        while (leaders[object] != object) object = leaders[object] = leaders[leaders[object]];
        return object;
    };
    for (const Feature& door : data.features) {
        if (!data.behaviour(door).joined) continue;
        for (const Direction way : data.ways()) {
            const Feature* other = data.feature_at(neighbour(door.cell, way));
            if (other != nullptr && other->kind == door.kind &&
                data.behaviour(*other) == data.behaviour(door))
                leaders[leader_of(door.object)] = leader_of(other->object);
        }
    }
    for (Feature& door : data.features) {
        if (data.behaviour(door).joined) door.object = leader_of(door.object);
    }
}

void require_goal(MazeData& data, const Census& census, std::optional<Goal> goal, bool exit_may_be_absent) {
    data.goal = goal.value_or(census.exits > 0        ? Goal::exit
                              : !data.targets.empty() ? Goal::crates
                                                      : Goal::keys);
    const bool lacks_keys = census.keys == 0 && data.collected == 0 && !data.empty_goal;
    if (!goal && data.goal == Goal::keys && lacks_keys)
        throw Error(data.crates.empty() ? no_exit_and_no_key
                                        : "the maze has crates, but no target, exit or key; if the crates "
                                          "are to be sunk, set the goal to 'crates'");
    if (data.goal == Goal::crates && data.crates.empty() && data.targets.empty() && !data.empty_goal)
        throw Error("the maze has no crate and no target, and its goal is 'crates'");
    if (asks_for_exit(data.goal) && census.exits == 0 && !exit_may_be_absent)
        throw Error("the maze has no exit");
    if (asks_for_keys(data.goal) && data.goal != Goal::all_keys_then_exit && lacks_keys)
        throw Error(concat("the maze has no key, and its goal is '", name_of(data.goal), "'"));
}

/// Only plates are counted here. The editors' reader turns a gate that counts other switches into a
/// condition.
void require_fitting_plates(const MazeData& data) {
    if (std::ranges::all_of(data.behaviours,
                            [](const Behaviour& one) { return one.needs == 1 && !is_plate(one); }))
        return;
    const Links links(data);
    std::vector<const Feature*> levers(links.circuit_names.size());  // By circuit: a switch that is no plate.
    for (const Feature& one : data.features) {
        if (one.role != Role::switch_ || is_plate(data.behaviour(one))) continue;
        for (const std::uint32_t circuit : links.circuits_of(one)) levers[circuit] = &one;
    }
    for (const Feature& one : data.features) {
        const bool holds = is_plate(data.behaviour(one));
        if (!holds && (one.role != Role::gate || data.behaviour(one).needs == 1)) continue;
        for (const std::uint32_t circuit : links.circuits_of(one)) {
            if (levers[circuit] == nullptr) continue;
            throw Error(holds ? concat(describe(data, one), " and ", describe(data, *levers[circuit]),
                                       " are of one kind, which has plates or other switches, not both")
                              : concat(describe(data, one),
                                       " has 'needs', which counts plates, but is worked by ",
                                       describe(data, *levers[circuit])));
        }
    }
}

void require_fitting_crates(const MazeData& data) {
    const auto require = [&](const auto& things, std::string_view noun) {
        if (things.size() > max_crates)
            throw Error(concat("the maze has ", things.size(), ' ', noun, "s: the limit is ", max_crates));
        for (const Cell* last = nullptr; const auto& thing : things) {
            const auto subject = [&] {
                return concat("the ", noun, " at ", describe(data.place(thing.cell)));
            };
            if (!data.open.contains(thing.cell) || !data.open.test(thing.cell))
                throw Error(subject() + " lies in a wall");
            if (last != nullptr && !reads_before(*last, thing.cell))
                throw Error(subject() + " shares its cell with another");
            last = &thing.cell;
        }
    };
    require(data.crates, "crate");
    require(data.targets, "target");
    for (const Crate& crate : data.crates) {
        const Feature* beneath = data.feature_at(crate.cell);
        if (beneath != nullptr && beneath->role == Role::start)
            throw Error(describe_crate(data, crate, crate.cell) + " stands on a start");
    }
}

}  // namespace

Census::Census(std::span<const Feature> features) {
    for (const Feature& feature : features) {
        roles |= 1U << static_cast<int>(feature.role);
        keys_and_barriers += feature.kind || feature.role == Role::exit;
        switch (feature.role) {
            case Role::wall:
            case Role::floor:
            case Role::switch_:
            case Role::gate:
            case Role::landing:
            case Role::crate:
            case Role::target: break;
            case Role::start: ++starts; break;
            case Role::key:
                repeated |= keys & bit_of(feature.kind);
                keys |= bit_of(feature.kind);
                break;
            case Role::exit: ++exits; [[fallthrough]];
            case Role::door:
            case Role::portal: locks |= bit_of(feature.kind); break;
        }
    }
}

void require_size(std::int64_t width, std::int64_t height) {
    const auto size = [&] {
        return concat("a maze of ", counted(height, "row"), " and ", counted(width, "column"));
    };
    if (width < 1 || height < 1) throw Error(size() + " is not possible: each must be at least 1");
    if (width > max_cells / height) throw Error(size() + " is past the limit of 2^30 cells");
}

Maze seal(MazeData data, std::optional<Goal> goal, bool exit_may_be_absent) {
    assert(std::ranges::adjacent_find(data.features, std::not_fn(reads_before), &Feature::cell) ==
           data.features.end());
    const Census census(data.features);
    if (census.starts == 0) throw Error("the maze has no start");
    if (census.starts > max_walkers) {
        throw Error(
            concat("the maze has ", census.starts, " starts: the limit is ", max_walkers, " walkers"));
    }
    require_goal(data, census, goal, exit_may_be_absent);
    data.settle_ground();
    parse_own_rules(data);
    join_doors(data);
    if (census.roles >> static_cast<int>(Role::portal) & 1) require_targets(data);
    require_fitting_plates(data);
    require_fitting_crates(data);
    return Maze(std::make_shared<const MazeData>(std::move(data)));
}

}  // namespace keymaze
