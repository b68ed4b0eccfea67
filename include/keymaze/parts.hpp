#pragma once

#include <string>
#include <utility>
#include <vector>

#include "keymaze/finding.hpp"
#include "keymaze/maze.hpp"
#include "keymaze/unpacking.hpp"

namespace keymaze {

/// A part of a maze that an editor numbers on its own.
struct Area {
    Cell corner{};
    int width = 0;
    int height = 0;
    Place origin{};
};

/// All of a maze in plain values, to store or to send.
struct MazeParts {
    int width = 0, height = 0;
    /// A bit a cell in reading order, from the lowest, set where there is no wall. Each row starts a byte.
    std::string open{};
    std::vector<Feature> features{};
    std::vector<std::pair<std::string, bool>> kinds{};  ///< The name, and whether it is spent.
    Goal goal = Goal::exit;
    std::string name{};
    std::vector<Area> areas{};
    std::vector<std::string> labels{};  ///< By object.

    // The mechanics. With walls, keys and doors alone, all are empty.
    std::vector<Behaviour> behaviours{};
    /// For each object, 1 + its index in `behaviours`. 0, or no entry, means the default behaviour.
    std::vector<std::uint32_t> behaviour_numbers{};
    /// One word for each cell, in reading order. docs/compatibility.md gives the bits.
    std::vector<std::uint32_t> ground{};
    Settings settings{};
    /// A bit for each kind of which a key lay on a start. That key is now among the held keys.
    std::uint64_t collected = 0;

    Reading reading{};

    std::vector<Script> scripts{};
    /// In reading order, each cell that has a script, with its place in `scripts`.
    std::vector<std::pair<Cell, std::uint32_t>> scripted{};

    std::vector<Crate> crates{};
    std::vector<Target> targets{};
};

MazeParts take_apart(const Maze& maze);
/// Throws `Error` if the parts are no maze's.
Maze put_together(const MazeParts& parts);

/// The same cells under another goal or count, or with every kind spent. Throws `Error` if the goal asks for
/// what the maze lacks.
Maze with_rules(const Maze& maze, std::optional<Goal> goal, bool spend_keys);
Maze with_rules(const Maze& maze, std::optional<Goal> goal, bool spend_keys, std::optional<Count> count);

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Area, &Self::corner, &Self::width, &Self::height, &Self::origin);
KEYMAZE_UNPACKS_INTO(keymaze::MazeParts, &Self::width, &Self::height, &Self::open, &Self::features,
                     &Self::kinds, &Self::goal, &Self::name, &Self::areas, &Self::labels, &Self::behaviours,
                     &Self::behaviour_numbers, &Self::ground, &Self::settings, &Self::collected,
                     &Self::reading);
