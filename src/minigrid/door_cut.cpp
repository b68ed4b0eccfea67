#include "minigrid/door_cut.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace keymaze::minigrid {

DoorCut::DoorCut(const World& world) : world_(world) {
    if (std::ranges::count_if(world.items, &World::Item::is_door) < 2) return;
    node_at_.resize(world.tiles.size());
    const auto is_free = [&](Place place) {
        return node_at_[place] == 0 && world.tiles[place] != Tile::wall &&
               world.tiles[place] != World::outside;
    };
    std::vector<Place> stack;
    for (Place seed = 0; seed < static_cast<Place>(node_at_.size()); ++seed) {
        if (!is_free(seed)) continue;
        if (neighbours_.size() == 64) {
            node_at_.clear();
            return;
        }
        const Nodes node = node_at_[seed] = Nodes{1} << neighbours_.size();
        neighbours_.push_back(0);
        for (stack.assign(world.door_at(seed) == Config::nothing, seed); !stack.empty();) {
            const Place place = stack.back();
            stack.pop_back();
            goals_ |= world.tiles[place] == Tile::goal ? node : 0;
            for (const int offset : world.offsets) {
                if (!is_free(place + offset) || world.door_at(place + offset) != Config::nothing) continue;
                node_at_[place + offset] = node;
                stack.push_back(place + offset);
            }
        }
    }
    for (const World::Item& door : world.items) {
        if (!door.is_door()) continue;
        for (Nodes sides = neighbours_[std::countr_zero(node_at_[door.home])] = around(door.home); sides != 0;
             sides &= sides - 1)
            neighbours_[std::countr_zero(sides)] |= node_at_[door.home];
    }
}

DoorCut::Nodes DoorCut::around(Place place) const {
    Nodes nodes = 0;
    for (const int offset : world_.offsets) nodes |= node_at_[place + offset];
    return nodes;
}

int DoorCut::at(const Config& config) const {
    if (node_at_.empty()) return 0;
    const auto witnesses = config.witnesses();
    Nodes closed = 0, barred = 0;
    for (Id door = 0; door < world_.item_count(); ++door) {
        const World::Item& item = world_.items[door];
        if (!item.is_door() || config[door] == Config::open) continue;
        const Id key = item.lock >= 0 ? witnesses[world_.role_of_lock(item.lock)] : Config::settled;
        bool is_counted = Config::is_thing(key);
        for (std::size_t role = 0; role < 2 * world_.tasks.size(); ++role) {
            const Verb verb = world_.tasks[role / 2].verb;
            is_counted |= witnesses[role] == door && verb != Verb::go_to && verb != Verb::put_next;
        }
        (key == Config::nothing ? barred : closed) |= is_counted ? 0 : node_at_[item.home];
    }

    int doors = 0;
    const auto connect = [&](Nodes side) {
        for (Nodes done = 0, beyond = 0; !(side & node_at_[world_.first_pose / 4]);) {
            for (Nodes fresh = side & ~std::exchange(done, side); fresh != 0; fresh &= fresh - 1)
                beyond |= neighbours_[std::countr_zero(fresh)] & ~barred;
            side |= beyond & ~closed;
            if (side != done) continue;
            if (!(beyond & closed & ~side)) return;
            ++doors;
            closed &= ~(beyond & ~side);
        }
    };
    for (const Id witness : witnesses) {
        const Place place = Config::is_thing(witness) ? world_.place_of(config, witness) : 0;
        if (place != 0) connect(world_.items[witness].is_door() ? around(place) : node_at_[place]);
    }
    for (int lock = 0; lock < std::ssize(world_.locks); ++lock) {
        if (Config::is_thing(witnesses[world_.role_of_lock(lock)]))
            connect(around(world_.items[world_.locks[lock]].home));
    }
    if (world_.tasks[0].verb == Verb::enter_goal) connect(goals_);
    return doors;
}

}  // namespace keymaze::minigrid
