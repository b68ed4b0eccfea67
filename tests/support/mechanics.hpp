#pragma once

#include <bitset>

#include "base/strings.hpp"
#include "generate/random.hpp"
#include "keymaze/maze.hpp"
#include "support/crates.hpp"

namespace keymaze::test {

enum class Mechanic : std::uint8_t {
    cost,
    one_way,
    ice,
    crumbling,
    counted_locks,
    joined_doors,
    held_keys,
    order,
    odd_exits,
    switches,
    forced_portals,
    portals_of_choice,
    // Only an editor's map has the rest.
    shared_cells,
    wide_things,
    wires,
    thin_walls,
    portals_onto_things,
};

inline constexpr auto mechanic_names =
    words("costs", "one-way cells", "ice", "crumbling", "counted locks", "joined doors", "held keys", "order",
          "odd exits", "switches", "forced portals", "portals of choice", "shared cells", "wide things",
          "wires", "thin walls", "portals onto things");

using Mechanics = std::bitset<mechanic_names.size()>;

/// Narrow passages with a few loops, so that its things are in the way. It has keys and doors too, any goal,
/// and now and then two walkers.
Maze random_maze(Mechanics mechanics, Random& random, OwnRuleSet own_rules = {},
                 CrateRuleSet crate_rules = {});

}  // namespace keymaze::test
