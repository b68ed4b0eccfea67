#pragma once

#include <span>
#include <vector>

#include "task/grouped.hpp"
#include "task/task.hpp"

namespace keymaze {

using AreaId = std::uint32_t;

/// Cuts the open cells of a task into *areas*, in which a walker can go anywhere and come back in every
/// state, and *special* cells, such as doors and ice. A pickup that lies on walkable ground is part of its
/// area.
class Areas {
public:
    static constexpr AreaId none = ~0U;

    /// A step out of an area into a special cell, or a bump.
    struct Exit {
        std::uint32_t from;
        Direction way;
    };

    /// Linear in the runs of open cells and in the special cells.
    explicit Areas(const Task& task);

    /// The special cells, with the walls that can be bumped.
    BitGrid special;

    /// Only an area that holds or touches something has a number. Any other is walled off.
    AreaId count() const { return count_; }
    /// `none` for a wall, a special cell, or an area without a number.
    AreaId at(Index cell) const { return walkable_.test(cell) ? numbers_[root(run_at(cell))] : none; }
    std::span<const Exit> exits_of(AreaId area) const { return exits_[area]; }
    /// As places in the task's list of nodes.
    std::span<const std::uint32_t> pickups_in(AreaId area) const { return pickups_[area]; }

private:
    /// A run is a stretch of walkable cells in a row. Runs are numbered in reading order.
    struct Word {
        std::uint64_t run_starts;
        std::uint32_t runs_before;
    };

    void find_special_cells(const Task& task);
    void join_runs();
    void join_across_corners(const Task& task);
    void join(Index one, Index other) {
        const std::uint32_t first = root(run_at(one)), second = root(run_at(other));
        parents_[std::max(first, second)] = std::min(first, second);
    }
    AreaId number(Index cell);

    std::uint32_t run_at(Index cell) const {
        const Word& word = words_[cell / 64];
        return word.runs_before + count_bits(word.run_starts << (63 - cell % 64)) - 1;
    }

    /// Union-find with path halving. Nearly every run is within two steps of its root, so those two steps are
    /// taken without a branch.
    std::uint32_t root(std::uint32_t run) const {
        std::uint32_t above = parents_[parents_[run]];
        while (parents_[above] != above) above = parents_[above] = parents_[parents_[above]];
        return parents_[run] = above;
    }

    BitGrid walkable_;
    std::vector<Word> words_;
    mutable std::vector<std::uint32_t> parents_;  ///< By run.
    std::vector<AreaId> numbers_;                 ///< By the run that is an area's root.
    AreaId count_ = 0;
    Grouped<Exit> exits_;
    Grouped<std::uint32_t> pickups_;
};

}  // namespace keymaze
