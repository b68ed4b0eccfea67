#pragma once

#include <functional>

#include "repair/examiner.hpp"
#include "repair/lock_graph.hpp"

namespace keymaze::mending {

/// How many of the changes that are alike in their effect are tried.
enum class Grain : std::uint8_t {
    every_cell,
    /// One cell of each region for a thing to land on. For a last change, only the walls that join or cut
    /// something. This misses nothing where a `LockGraph` suits, and is a first guess elsewhere.
    regions,
};

/// A maze with some changes made, and the changes that are worth making next.
class Candidates {
public:
    /// `edited` must outlive this.
    Candidates(const EditSpace& space, const MazeData& edited, std::span<const Change> made, Grain grain);

    /// The part of each cell, if the regions are to be those of a `LockGraph`. It must outlive this.
    const std::vector<LockGraph::Part>* parts = nullptr;

    /// Keeps to the changes that touch these cells or their neighbours.
    void focus_on(const BitGrid& cells);
    /// `is_last` says that no later change can depend on just which wall is opened or raised.
    std::vector<Change> of_sort(EditSort sort, bool is_last) const;
    /// Whether to wall up a cell could part any two that are joined now, or cut a lock off.
    bool may_cut(Index cell) const;

private:
    bool is_free(Index cell) const { return space_.plain.test(cell) && !touched_.test(cell); }
    bool is_in_focus(Index cell) const { return !focus_ || focus_->test(cell); }
    bool is_in_focus(const Change& change) const;
    int count_open_beside(Index cell) const;
    std::vector<Index> landings() const;
    std::vector<Change> placements(EditSort sort) const;
    std::vector<Change> openings(bool is_last) const;
    std::vector<Change> walls(bool is_last) const;

    const EditSpace& space_;
    const MazeData& edited_;
    Grain grain_;
    BitGrid touched_;
    std::optional<BitGrid> focus_;
};

}  // namespace keymaze::mending
