#pragma once

#include "generate/random.hpp"
#include "keymaze/maze.hpp"

namespace keymaze::contest {

/// The parameters of a dungeon. Its rooms grow as a tree, and locks divide the tree into *zones*. Loops are
/// added inside each zone.
struct DungeonPlan {
    int rooms = 20;
    int locks = 6;  ///< Locks that spend a key. The zone behind each holds another key.
    int spent_kinds = 1;
    int kept_kinds = 1;
    int spare_keys = 1;    ///< Extra keys of each spent kind, in the first zone.
    int barren_zones = 0;  ///< How many of the locked zones hold no key.
    int shortcuts = 0;     ///< Locked passages between zones, each with a key in the first zone.
    int strays = 0;        ///< How many keys lie in a random zone instead of their own.
};

/// For tests and benchmarks. Unlike the public generators, its output may change between releases.
Maze dungeon(const DungeonPlan& plan, Random& random);

}  // namespace keymaze::contest
