// Random conditions and effects, for the random mazes of mechanics.hpp.
#pragma once

#include <bitset>
#include <functional>

#include "generate/random.hpp"
#include "keymaze/maze.hpp"

namespace keymaze::test {

enum class OwnRule : std::uint8_t {
    conditions,
    effects,
    deadly,
    each_move,
    becomes,
    sends,
    slippery,
    momentum,
    wall_switches,
    diagonals,
    count
};

using OwnRuleSet = std::bitset<static_cast<int>(OwnRule::count)>;

/// A maze that is being built.
struct Site {
    MazeBuilder& builder;
    Settings& settings;
    const std::vector<Cell>&floor, &walls;  ///< Things may lie on the floor.
    std::function<Cell()> take_free_cell;
};

/// It has no regard for what lies in a cell, so building the maze may throw `Error`.
void add_own_rules(OwnRuleSet rules, const Site& site, Random& random);

/// A condition with every operator, over the variables `u` and `v`, the kinds of key `a` and `b`, and the
/// kind of switch `x`.
std::string random_formula(int depth, Random& random);

}  // namespace keymaze::test
