#pragma once

#include <set>

#include "repair/candidates.hpp"

namespace keymaze::mending {

/// Searches sets of edits by size. Each repair must have an edit that touches the proof of why the level
/// fails, so the search branches on those edits alone, and then on the proof of why the edited level fails,
/// and so on.
class EditSearch {
public:
    struct Found {
        std::vector<Change> changes;  ///< In order.
        Maze maze;
    };

    /// The references must outlive this.
    EditSearch(const EditSpace& space, Examiner& examiner, Watchdog& watchdog, std::vector<EditSort> sorts,
               std::size_t wanted);

    /// For a maze that does not meet the demands. Throws `LimitReached`; the two results still hold then.
    void run(std::int64_t most);

    /// Of the smallest size that is known. They differ in more than where a thing lands.
    std::vector<Found> found;
    /// It is `never` if no number of edits will do.
    std::int64_t lower_bound = 1;
    static constexpr std::int64_t never = max_cells + 1;

    /// Whether a key that one of the repairs places may lie anywhere in its region.
    bool regions_are_exact() const { return uses_lock_graphs_; }

private:
    /// How many changes of each sort are still to be made.
    using Quota = std::array<int, names<EditSort>.size()>;

    bool opens_only() const { return sorts_ == std::vector{EditSort::open}; }
    bool settle_by_walls(std::int64_t most);
    bool has_found(std::size_t size) const { return !found.empty() && found[0].changes.size() <= size; }
    bool has_enough() const {
        return has_found(size_) && (found[0].changes.size() < size_ || found.size() >= wanted_);
    }

    /// Tries each quota of a size, in the order of preference.
    void search(std::size_t size, Grain grain);
    void share_out(Quota quota, std::size_t first_sort, int left_over);
    void extend(const MazeData& edited, Quota quota);
    /// Raises the walls of a quota before any thing is placed, since a wall may part a region.
    void extend_by_walls_first(const MazeData& edited, Quota quota);
    void descend(const MazeData& edited, Quota quota, const Change& change);
    /// The cells that the proof of failure is about. False if there is nothing to mend, or no maze.
    bool focus(Candidates& candidates, const MazeData& edited, const std::optional<LockGraph>& graph,
               bool& may_raise_walls);
    /// Drops the walls that are too far from where the openings have to lead. False if all are.
    bool keep_within_reach(const MazeData& edited, Quota quota, const BitGrid* entered,
                           std::vector<Change>& openings) const;
    bool may_mend(LockGraph graph, const std::vector<LockGraph::Part>& parts, const MazeData& edited,
                  const Change& change) const;
    bool is_like_one_found(std::vector<Change> changes) const;
    void keep(Maze maze);

    const EditSpace& space_;
    Examiner& examiner_;
    Watchdog& watchdog_;
    const std::vector<EditSort> sorts_;
    const std::size_t wanted_;
    bool uses_lock_graphs_ = false, is_walled_off_ = false;

    std::size_t size_ = 0;
    Grain grain_ = Grain::regions;
    std::vector<Change> made_;
    std::set<std::vector<Change>> tried_;  ///< Under the quota at hand.
    std::optional<BitGrid> entered_;  ///< By `focus`, where keys are kept and the level cannot be finished.
};

}  // namespace keymaze::mending
