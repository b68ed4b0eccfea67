#pragma once

#include <string>

#include "generate/random.hpp"
#include "keymaze/maze.hpp"

namespace keymaze::test {

/// A level of the kind that people draw: a square of rooms, joined as a tree that grows from the start's room
/// to the exit's.
struct LevelPlan {
    int rooms = 5;      ///< On each side.
    int room_side = 5;  ///< With 1, the level is a labyrinth.

    int gems = 0;
    /// What a door before the exit asks for, which may be `Behaviour::all`. With 0 there is none, and the
    /// goal asks for every gem.
    int gems_needed = 0;

    /// Each lock is of the next sort in `lock_sorts`, and what opens it lies a few rooms before it. The sorts
    /// are `k` for a kept key, `t` for a toggle, `l` for a lever that stays set, and a digit for each kind of
    /// spent key.
    int locks = 0;
    std::string lock_sorts = "1";

    int loops = 0;   ///< More doorways.
    int ledges = 0;  ///< More doorways, each of which leads only back towards the start.
    int icy_rooms = 0, crumbling_cells = 0, muddy_cells = 0, stairs = 0;
};

/// For tests and benchmarks. It may have no route.
Maze drawn_level(const LevelPlan& plan, Random& random);

}  // namespace keymaze::test
