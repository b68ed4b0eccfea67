// Mazes that differ from one in a known way, for the analysis to compare with it.
#pragma once

#include <span>
#include <vector>

#include "rules/rules.hpp"

namespace keymaze {

/// Something that may stand in a player's way.
struct Hindrance {
    enum class Sort : std::uint8_t {
        locks,
        gates,
        order,
        one_way,
        crumbling,
        ice,
        forced_portals,
        shut_exits
    };

    Sort sort;
    std::vector<Cell> cells{};  ///< In reading order. Locks are of one kind, and gates of one circuit.
};

/// All that a maze has. Without them, only walls and the one way of a portal to its landing are left.
std::vector<Hindrance> hindrances_of(const Rules& rules);
MazeData without(MazeData maze, std::span<const Hindrance* const> hindrances);

/// The maze with nothing in a player's way but walls and one-way cells. A walker may cross an exit and may
/// choose whether to take a portal, so every cell that any real route enters can be walked to here.
MazeData thrown_open(const Rules& rules);

/// The maze in which no step enters these cells. A portal may still lead to one of them.
MazeData walled_up(MazeData maze, std::span<const Cell> cells);

/// The maze with nothing left that changes: each lock and gate stays as at first, or is open, and an exit is
/// a cell that cannot be left.
MazeData frozen(const Rules& rules, bool is_all_open);

}  // namespace keymaze
