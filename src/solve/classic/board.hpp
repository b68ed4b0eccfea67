// What the three plain methods share: a maze to ask questions of, and a textbook breadth-first search.
#pragma once

#include <string>
#include <vector>

#include "maze/maze_data.hpp"
#include "solve/watchdog.hpp"

namespace keymaze::classic {

inline constexpr int unreached = -1;

/// The steps to each cell from the nearest source of one search.
class Wave {
public:
    Wave(int width, int height) : width_(width), steps_(static_cast<std::size_t>(width) * height, unreached) {}

    int& operator[](Cell cell) { return steps_[static_cast<std::size_t>(cell.y) * width_ + cell.x]; }
    int operator[](Cell cell) const { return steps_[static_cast<std::size_t>(cell.y) * width_ + cell.x]; }
    bool reaches(Cell cell) const { return (*this)[cell] != unreached; }

    /// The reached cell with the fewest steps, if any.
    std::optional<Cell> nearest(const std::vector<Cell>& cells) const;
    /// The steps from a reached cell back to a source. Moves `cell` there.
    std::string walk_back(Cell& cell) const;
    /// The steps from a source to a reached cell.
    std::string path_to(Cell cell) const;

private:
    int width_;
    std::vector<int> steps_;
};

/// A maze with one walker and at most one kept kind.
class Board {
public:
    Board(const MazeData& maze, Watchdog& watchdog);

    Cell start;
    std::vector<Cell> keys, exits;
    std::uint64_t cells_taken = 0;

    Wave empty_wave() const { return {open_.width(), open_.height()}; }
    bool can_enter(Cell cell, bool has_key) const {
        return open_.test(cell) && (has_key || !locked_.test(cell));
    }
    bool is_key(Cell cell) const { return key_cells_.test(cell); }
    bool is_exit(Cell cell) const { return exit_cells_.test(cell); }
    /// Counts a cell taken from a queue. Throws `LimitReached`.
    void count_cell();

    /// Breadth-first search from all the sources at once.
    Wave spread(const std::vector<Cell>& sources, bool has_key);

private:
    const BitGrid& open_;
    BitGrid locked_, key_cells_, exit_cells_;
    Watchdog& watchdog_;
};

}  // namespace keymaze::classic
