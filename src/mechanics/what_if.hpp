// Mazes that differ from one in a known way, so that a finding or a picture can compare the two.
#pragma once

#include <span>
#include <vector>

#include "mechanics/rules.hpp"

namespace keymaze {

/// A part of a maze that may stand in a player's way, and that can be taken out.
struct Constraint {
    enum class Sort : std::uint8_t {
        locks,
        gates,
        order,
        crates,
        conditions,
        deadly,
        ranges,     ///< Effects that may take a variable out of its range.
        each_move,  ///< The same, on every move. It has no cells.
        becomings,
        belts,
        one_way,
        crumbling,
        ice,
        forced_portals,
        shut_exits
    };

    Sort sort;
    std::vector<Cell> cells{};  ///< In reading order. Locks are of one kind, gates of one circuit, and the
                                ///< cells of a script have the same text.
};

/// Every constraint of a maze. If all are taken out, only the walls still stand in a player's way, and the
/// one way from a portal to its landing.
std::vector<Constraint> constraints_of(const Rules& rules);
MazeData without(MazeData maze, std::span<const Constraint* const> constraints);

/// The maze with nothing left that changes: each crate, lock, gate and condition stays as at first, or is
/// open, and an exit is a cell that cannot be left.
MazeData frozen(const Rules& rules, bool is_all_open);

}  // namespace keymaze
