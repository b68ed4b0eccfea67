#pragma once

#include <string>
#include <vector>

#include "generate/random.hpp"
#include "text/dialect.hpp"

namespace keymaze::contest {

using Rows = std::vector<std::string>;

/// A maze under construction, in the symbols of the `letters` dialect. A ring of `outside` cells surrounds
/// it, so that loops need no bounds checks.
class Plot {
public:
    using Spot = std::int64_t;
    static constexpr char wall = '#', floor = '.', start = '@', exit = '>', outside = ' ';

    Plot(int width, int height, char fill);

    int width() const { return width_; }
    int height() const { return height_; }
    Spot spot(int x, int y) const { return (Spot{y} + 1) * (width_ + 2) + x + 1; }
    char& operator[](Spot spot) { return cells_[spot]; }
    char& at(int x, int y) { return cells_[spot(x, y)]; }
    /// What to add to a spot for each of its neighbours.
    std::array<Spot, 4> steps() const { return {-1, 1, -(width_ + 2), width_ + 2}; }

    /// Fills the part of a rectangle that lies inside the maze.
    void fill(int x, int y, int width, int height, char symbol);
    /// Every floor cell, in reading order.
    std::vector<Spot> floors() const;
    /// The floor that can be reached from a cell, in a random order in which each cell touches an earlier
    /// one.
    std::vector<Spot> wander(Spot from, Random& random) const;
    /// A shortest path between two cells that are far apart. In a maze with no loops, it is the longest such
    /// path.
    std::vector<Spot> spine() const;

    Rows rows(const Dialect& dialect, bool walled) const;

private:
    /// A shortest path to `from`, which starts at the cell that is farthest from it.
    std::vector<Spot> path_from_farthest(Spot from) const;

    int width_, height_;
    std::string cells_;
};

}  // namespace keymaze::contest
