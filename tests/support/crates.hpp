// Random crates, for the random mazes of mechanics.hpp.
#pragma once

#include "support/own_rules.hpp"

namespace keymaze::test {

enum class CrateRule : std::uint8_t {
    pushing,
    strength,
    kinds,
    sliding,
    water,
    fates,
    plates,
    restores,
    by_pushes,
    count
};

using CrateRuleSet = std::bitset<static_cast<int>(CrateRule::count)>;

/// Gives the goal, if it is to be one about crates. Building the maze may throw `Error`.
std::optional<Goal> add_crates(CrateRuleSet rules, const Site& site, Random& random);

/// A level of plain Sokoban, made by the product's generator. Half are then stirred, so that some have no
/// route.
Maze random_sokoban(Random& random);

/// A row of small rooms with a puzzle in each, and keys and doors between. A crate cannot leave its room.
Maze random_crate_rooms(Random& random);

}  // namespace keymaze::test
