#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// The steps to each cell from the nearest source of one search.
class Wave {
public:
    static constexpr int unreached = -1;

    Wave(int width, int height)
        : width_(width), steps_(static_cast<std::size_t>(width) * height, unreached) {}

    int& operator[](Cell cell) { return steps_[static_cast<std::size_t>(cell.y) * width_ + cell.x]; }
    int operator[](Cell cell) const { return steps_[static_cast<std::size_t>(cell.y) * width_ + cell.x]; }
    bool reaches(Cell cell) const { return (*this)[cell] != unreached; }
    std::span<const int> in_reading_order() const { return steps_; }

    std::vector<int> release() && { return std::move(steps_); }

    /// Of the given cells, the reached one with the fewest steps, if any.
    std::optional<Cell> nearest(const std::vector<Cell>& cells) const;
    /// The path from a reached cell back to a source. Sets `cell` to that source.
    std::string walk_back(Cell& cell) const;
    /// The path from a source to a reached cell.
    std::string path_to(Cell cell) const;

private:
    int width_;
    std::vector<int> steps_;
};

}  // namespace keymaze
