#include "minigrid/goal_heuristic.hpp"

#include <queue>

namespace keymaze::minigrid {
namespace {

// Costs are in actions. A step needs a turn about every other cell, so its cost is rounded up to 2.
constexpr int cost_of_a_step = 2, cost_of_clearing = 3, cost_of_clearing_with_a_key = 8, cost_of_a_key = 3;
// Passing a lock without its key is expensive but allowed, since the agent may have opened the lock earlier.
constexpr int cost_of_a_wrong_lock = 100, cost_of_no_way = 1 << 24;

}  // namespace

int GoalHeuristic::cost_to_enter(const Config& config, Id thing, std::size_t layer) const {
    if (thing == Config::nothing) return cost_of_a_step;
    if (!world_.items[thing].is_door())
        return cost_of_a_step + (layer == 0 ? cost_of_clearing : cost_of_clearing_with_a_key);
    const bool lacks_key = config[thing] == Config::locked && layers_[thing] != layer;
    return cost_of_a_step + (lacks_key ? cost_of_a_wrong_lock : config[thing] != Config::open);
}

GoalHeuristic::GoalHeuristic(const World& world, Watchdog& watchdog)
    : world_(world), layers_(world.items.size()), allowance_(watchdog) {
    const Config& config = world.first_config;
    std::vector<int> colours;
    for (const Id door : world.locks) {
        if (std::ranges::count(colours, world.items[door].colour) == 0)
            colours.push_back(world.items[door].colour);
    }
    const std::size_t places = world.tiles.size(), layer_count = colours.size() + 1;
    std::vector<Id> thing_at(places, Config::nothing);
    std::vector<std::size_t> key_layer_at(places);
    for (Id thing = 0; thing < world.item_count(); ++thing) {
        const World::Item& item = world.items[thing];
        const auto colour = std::ranges::find(colours, item.colour);
        if (colour != colours.end() && (item.type == Thing::Type::key || item.lock >= 0))
            layers_[thing] = 1 + (colour - colours.begin());
        if (const Place place = world.place_of(config, thing); place != 0) thing_at[place] = thing;
        if (item.type != Thing::Type::key) continue;
        Id outermost = thing;
        while (config[outermost] == Config::boxed) outermost = world.items[outermost].box;
        key_layer_at[world.place_of(config, outermost)] = layers_[thing];
    }

    // Dijkstra's algorithm runs backwards from the goal tiles.
    allowance_.raise_to(layer_count * places * sizeof(int));
    costs_.assign(layer_count * places, cost_of_no_way);
    using Entry = std::tuple<int, std::size_t, std::size_t>;  // A cost, a layer and a place.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto lower = [&](int cost, std::size_t layer, std::size_t place) {
        if (cost >= costs_[layer * places + place]) return;
        costs_[layer * places + place] = cost;
        queue.emplace(cost, layer, place);
    };
    for (std::size_t place = 0; place < places; ++place) {
        for (std::size_t layer = 0; layer < layer_count && world.tiles[place] == Tile::goal; ++layer)
            lower(0, layer, place);
    }
    while (!queue.empty()) {
        const auto [cost, layer, place] = queue.top();
        queue.pop();
        if (cost > costs_[layer * places + place]) continue;
        watchdog.spend(100);
        for (const int offset : world.offsets) {
            const std::size_t before = place + offset;
            if (world.tiles[before] != Tile::empty && world.tiles[before] != Tile::floor) continue;
            lower(cost + cost_to_enter(config, thing_at[place], layer), layer, before);
            // The agent may change layers here, whatever it held: by taking the key in this cell, or by
            // putting its own key down.
            if (layer != key_layer_at[place]) continue;
            const int entry = layer == 0 ? cost_to_enter(config, thing_at[place], 0) : cost_of_a_step;
            for (std::size_t held = 0; held < layer_count; ++held)
                lower(cost + entry + cost_of_a_key, held, before);
        }
    }
}

}  // namespace keymaze::minigrid
