#include "minigrid/flood.hpp"

namespace keymaze::minigrid {

std::vector<bool> things_out_of_reach(const World& world, const Config& config, Pose pose) {
    std::vector<Id> thing_at(world.tiles.size(), Config::nothing);
    for (Id thing = 0; thing < world.item_count(); ++thing) {
        if (const Place place = world.place_of(config, thing); place != 0) thing_at[place] = thing;
    }

    std::vector<bool> is_out_of_reach(world.items.size(), true), is_seen(world.tiles.size());
    std::vector<int> key_colours;
    const auto take = [&](Id thing) {
        while (thing != Config::nothing) {
            const World::Item& item = world.items[thing];
            is_out_of_reach[thing] = false;
            if (item.type == Thing::Type::key) key_colours.push_back(item.colour);
            const bool is_full = item.contents != Config::nothing && config[item.contents] == Config::boxed;
            thing = is_full ? item.contents : Config::nothing;
        }
    };
    take(config.hand());

    std::vector<Place> frontier{static_cast<Place>(pose / 4)};
    std::vector<Id> locked_doors;  // The doors that the flood has reached, and whose keys it has not.
    is_seen[frontier[0]] = true;
    while (!frontier.empty()) {
        const Place place = frontier.back();
        frontier.pop_back();
        take(thing_at[place]);
        for (const int offset : world.offsets) {
            const Place next = place + offset;
            if (is_seen[next] || (world.tiles[next] != Tile::empty && world.tiles[next] != Tile::floor))
                continue;
            is_seen[next] = true;
            const Id door = world.door_at(next);
            if (door != Config::nothing && config[door] == Config::locked) {
                locked_doors.push_back(door);
            } else {
                frontier.push_back(next);
            }
        }
        if (!frontier.empty()) continue;
        std::erase_if(locked_doors, [&](Id door) {
            const bool opens = std::ranges::count(key_colours, world.items[door].colour) > 0;
            if (opens) frontier.push_back(world.items[door].home);
            return opens;
        });
    }
    return is_out_of_reach;
}

}  // namespace keymaze::minigrid
