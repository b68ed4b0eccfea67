// What the three plain methods share: a maze to ask questions of, and a textbook breadth-first search.
#pragma once

#include <string>
#include <vector>

#include "grid/one_key_problem.hpp"
#include "grid/wave.hpp"
#include "search/watchdog.hpp"

namespace keymaze::classic {

/// A maze with one walker and at most one kept kind, whose goal is an exit.
class Board {
public:
    Board(const OneKeyProblem& problem, Watchdog& watchdog);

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

    /// Breadth-first search from all the sources at once. A route ends at an exit, so a wave does too.
    Wave spread(const std::vector<Cell>& sources, bool has_key);

private:
    const BitGrid& open_;
    BitGrid locked_, key_cells_, exit_cells_;
    Watchdog& watchdog_;
};

}  // namespace keymaze::classic
