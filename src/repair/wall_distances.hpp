#pragma once

#include <span>

#include "repair/edits.hpp"

namespace keymaze::mending {

/// For each cell, the fewest walls to open on a way from some sources to it, its own included. Anything but a
/// wall is passed for nothing, and so is a wall that can go in another way: a solid switch, or water. Portals
/// are not followed. It is breadth-first, a wall to a layer, and linear in the cells.
class WallDistances {
public:
    static constexpr std::int32_t never = INT32_MAX;

    /// No way enters the `shut` cells. The search may end at the first of the `ends` that it comes to.
    WallDistances(const MazeData& maze, std::span<const Index> sources, std::span<const Index> shut = {},
                  std::span<const Index> ends = {});

    std::int32_t operator[](Index cell) const {
        return ways_[cell] == unseen || ways_[cell] == closed ? never : walls_[cell];
    }
    std::int32_t nearest_of(std::span<const Index> cells) const;
    /// The walls on a best way to the nearest of some cells, which must be within reach.
    std::vector<Index> walls_towards(std::span<const Index> cells) const;

private:
    static constexpr std::uint8_t unseen = 9, closed = 10;

    const MazeData& maze_;
    std::vector<std::int32_t> walls_;
    std::vector<std::uint8_t> ways_;  ///< The direction in which each cell was entered.
};

/// The cells of all the things that have a role.
std::vector<Index> cells_with(const MazeData& maze, Role role);

}  // namespace keymaze::mending
