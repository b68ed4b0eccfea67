#pragma once

#include "minigrid/world.hpp"
#include "search/watchdog.hpp"

namespace keymaze::minigrid {

/// An inadmissible estimate of the actions that are left before the agent enters a goal tile. It only orders
/// a search that accepts any plan.
///
/// The estimate is a shortest path over pairs of a cell and the colour of the key in hand, with every thing
/// where it is in the world's first state. An object in the way adds the usual cost of moving it.
class GoalHeuristic {
public:
    /// Throws `LimitReached`.
    GoalHeuristic(const World& world, Watchdog& watchdog);

    /// `key` is the object that the agent holds or can take at once. An object that is not a key counts as
    /// none.
    int at(Place place, Id key) const { return costs_[layer_of(key) * world_.tiles.size() + place]; }

private:
    std::size_t layer_of(Id thing) const { return thing == Config::nothing ? 0 : layers_[thing]; }
    int cost_to_enter(const Config& config, Id thing, std::size_t layer) const;

    const World& world_;
    /// By thing. Locks and their keys have the number of their colour, from 1, and all other things have 0.
    std::vector<std::size_t> layers_;
    std::vector<int> costs_;  ///< By layer, then by place.
    MemoryAllowance allowance_;
};

}  // namespace keymaze::minigrid
