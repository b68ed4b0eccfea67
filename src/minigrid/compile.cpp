// Validates a snapshot, and compiles it into a `World`.
#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "minigrid/world.hpp"

namespace keymaze::minigrid {
namespace {

void require(bool holds, std::string_view fault) {
    if (!holds) throw Error(concat("the snapshot is damaged: ", fault));
}

void require_limit(std::size_t count, int limit, std::string_view what) {
    if (std::cmp_greater(count, limit))
        throw Error(concat("the level is past the limit of ", limit, ' ', what));
}

bool is_inside(const Snapshot& snapshot, Cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < snapshot.width && cell.y < snapshot.height;
}

bool is_object(const Snapshot& snapshot, int thing) {
    return thing >= 0 && thing < std::ssize(snapshot.things) &&
           snapshot.things[thing].type != Thing::Type::door;
}

}  // namespace

World::World(const Snapshot& snapshot) {
    require(snapshot.width > 0 && snapshot.height > 0 &&
                std::ssize(snapshot.tiles) == std::int64_t{snapshot.width} * snapshot.height,
            "its size does not fit its tiles");
    require_limit(std::max(snapshot.width, snapshot.height), max_side, "cells a side");
    require_limit(snapshot.things.size(), max_things, "doors and objects");
    require(std::ranges::max(snapshot.tiles) <= Tile::lava, "a tile is unknown");
    stride = snapshot.width + 2;
    offsets = {1, stride, -1, -stride};
    tiles.assign(static_cast<std::size_t>(stride) * (snapshot.height + 2), outside);
    for (int y = 0; y < snapshot.height; ++y)
        std::copy_n(&snapshot.tiles[static_cast<std::size_t>(y) * snapshot.width], snapshot.width,
                    &tiles[place_of({0, y})]);
    doors_.assign(tiles.size(), Config::nothing);

    std::vector<std::uint16_t> slots;
    add_things(snapshot, slots);
    require(!snapshot.mission.empty() && snapshot.mission.size() <= 4 && !snapshot.mission[0].is_later &&
                std::ranges::is_sorted(snapshot.mission, {}, &Clause::is_later),
            "a mission has one to four clauses, the later ones last");
    for (const Clause& clause : snapshot.mission) add_task(snapshot, clause, slots);
    require_limit(items.size(), Config::most_things, "things and stale records");

    first_config = {items.size(), role_of_lock(static_cast<int>(locks.size()))};
    std::ranges::copy(slots, first_config.things().begin());
    std::ranges::fill(first_config.witnesses(), Config::any);
    first_config.hand() = snapshot.held.value_or(Config::nothing);
    for (int task = 0; const Clause& clause : snapshot.mission) {
        const bool is_unaware = !clause.is_met && !clause.knows_hand && (snapshot.held || clause.is_later);
        first_config.progress() |= (clause.verb > Verb::put_next ? 0 : clause.is_met | is_unaware << 4)
                                   << task++;
    }
    for (int task = 0; task < std::ssize(tasks); ++task) {
        const bool has_run = first_config.is_met(task) || snapshot.mission[task].knows_hand;
        const auto is_pending = [&](const Clause& clause) { return !clause.is_later && !clause.is_met; };
        require(!tasks[task].is_later || !has_run || std::ranges::none_of(snapshot.mission, is_pending),
                "a clause has run out of turn");
    }

    require(is_inside(snapshot, snapshot.agent) && snapshot.direction >= 0 && snapshot.direction < 4,
            "the agent is not on the grid");
    const Place start = place_of(snapshot.agent);
    require(tiles[start] != Tile::wall &&
                (door_at(start) == Config::nothing || first_config[door_at(start)] == Config::open),
            "the agent is in a wall");
    first_pose = 4 * start + snapshot.direction;
}

void World::add_things(const Snapshot& snapshot, std::vector<std::uint16_t>& slots) {
    items.reserve(snapshot.things.size());
    slots.reserve(snapshot.things.size());
    for (const Thing& thing : snapshot.things) {
        require(thing.type <= Thing::Type::box && thing.state <= Thing::State::locked, "a thing is unknown");
        const auto id = static_cast<Id>(items.size());
        Item item{thing.type, thing.colour};
        if (thing.cell) {
            require(is_inside(snapshot, *thing.cell), "a thing is not on the grid");
            item.home = place_of(*thing.cell);
            require(tiles[item.home] == Tile::empty && std::ranges::count(items, item.home, &Item::home) == 0,
                    "a cell holds two things");
        }
        if (item.is_door()) {
            require(thing.cell.has_value(), "a door is not on the grid");
            doors_[item.home] = id;
        }
        if (item.is_door() && thing.state == Thing::State::locked) {
            item.lock = static_cast<int>(locks.size());
            locks.push_back(id);
        }
        slots.push_back(item.is_door() ? static_cast<std::uint16_t>(thing.state) : item.home);
        items.push_back(item);
    }
    require_limit(locks.size(), max_locked_doors, "locked doors");
    const auto is_free = [&](int thing) {
        return is_object(snapshot, thing) && slots[thing] == Config::nowhere;
    };
    require(!snapshot.held || is_free(*snapshot.held), "the hand holds what it cannot");
    for (Id box = 0; box < item_count(); ++box) {
        const std::optional<int> contents = snapshot.things[box].contents;
        if (!contents) continue;
        // Contents must come after their box in the list, so no box can contain itself.
        require(items[box].type == Thing::Type::box && contents > box && is_free(*contents) &&
                    contents != snapshot.held,
                "a box holds what it cannot");
        items[box].contents = *contents;
        items[*contents].box = box;
        items[*contents].home = items[box].home;
        slots[*contents] = Config::boxed;
    }
}

void World::add_task(const Snapshot& snapshot, const Clause& clause, std::vector<std::uint16_t>& slots) {
    const Verb verb = clause.verb;
    require(verb <= (snapshot.mission.size() > 1 ? Verb::put_next : Verb::open_second),
            "a clause is unknown");
    Task task{verb, clause.is_later, clause.is_strict, {}, {}};
    const bool wants_doors = verb == Verb::open || verb == Verb::unlock || verb == Verb::open_second;
    for (int role = 0; role < 2; ++role) {
        for (const int thing : role == 0 ? clause.members : clause.anchors) {
            require(thing >= 0 && thing < std::ssize(snapshot.things), "a clause names no thing");
            const bool takes_both = verb == Verb::go_to || (verb == Verb::put_next && role == 1);
            require(takes_both || items[thing].is_door() == wants_doors,
                    "a clause names the wrong type of thing");
            if (verb == Verb::go_to && slots[thing] == Config::boxed && !items[thing].is_door())
                throw Error("the mission is to go to a thing that is inside a box");
            task.candidates[role].push_back(thing);
        }
    }
    for (const Cell cell : clause.cells) {
        require(is_inside(snapshot, cell), "a clause names no cell");
        task.places.push_back(place_of(cell));
        if (verb != Verb::go_to) continue;
        task.candidates[0].push_back(items.size());
        items.push_back({Thing::Type::ball, 0});
        slots.push_back(place_of(cell) | Config::lifted);
    }
    const std::size_t cells = verb == Verb::remember ? 2 : verb == Verb::stand_by || verb == Verb::put_near;
    require(verb == Verb::go_to || clause.cells.size() == cells, "a clause has the wrong number of cells");
    require(verb != Verb::open_second || (clause.members.size() == 1 && clause.anchors.size() == 1 &&
                                          clause.members != clause.anchors),
            "a clause needs two doors");
    require(verb != Verb::unlock || clause.members.size() == 1, "a clause needs one door");
    tasks.push_back(std::move(task));
}

}  // namespace keymaze::minigrid
