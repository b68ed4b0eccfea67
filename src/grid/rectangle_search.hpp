#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/scratch.hpp"
#include "grid/one_key_problem.hpp"

namespace keymaze {

/// An A* search that crosses a whole rectangle of open cells in one move. It suits rooms, fields and long
/// corridors.
///
/// A horizontal run of open cells, together with the identical runs directly above and below it, forms a
/// rectangle with walls on its left and right. Inside a rectangle, the distance between two cells is their
/// Manhattan distance. Two things follow. A route loses nothing by leaving for the next run at the nearest
/// column that the two runs share. And a visit to a rectangle is dominated if an earlier visit can walk to
/// the same cell in no more steps.
///
/// The heuristic is the Manhattan distance to an exit, by way of a waypoint if the walker has no key. It is
/// consistent, so the first route to finish is a shortest one.
class RectangleSearch {
public:
    enum class Outcome : std::uint8_t { solved, unsolvable, unfinished };

    /// The queue has a bucket for each possible length of a move, and a long thin maze would need too many.
    static bool fits(const BitGrid& open) { return open.width() + open.height() <= 1 << 16; }

    /// The problem must pass `fits`, have an exit, and outlive the search.
    void reset(const OneKeyProblem& problem);
    /// Searches until `work()` passes `limit`. Calling it again with a higher limit resumes the search.
    Outcome advance(std::uint64_t limit);

    /// A lower bound on the steps. Once the problem is solved, it is the answer.
    std::int64_t bound() const { return bound_; }

    /// The work so far. One unit is about the cost of queueing one visit.
    std::uint64_t work() const { return work_; }
    std::uint64_t rectangles_crossed() const { return crossed_; }
    std::string route() const;

private:
    enum Stage : std::uint8_t { without_key, with_key, finished };
    using VisitId = std::uint32_t;
    static constexpr VisitId no_visit = 0;

    struct Visit {
        Cell cell;
        std::uint32_t steps;
        VisitId parent;
        /// The next visit in the same bucket or, once this one is expanded, in the same list of `crossings_`.
        VisitId next;
        std::uint32_t corner;  ///< Identifies the visit's rectangle, once that has been crossed.
        Stage stage;
        std::int8_t came_from;  ///< -1 for the row above, 1 for the row below, else 0.
    };

    /// Columns `left` to `right` and rows `top` to `bottom`, all included.
    struct Rectangle {
        int left, right, top, bottom;
    };

    /// The cells at which a stage can end, by row.
    struct Stops {
        struct Stop {
            Cell cell;
            Stage next;
        };
        std::vector<Stop> all;
        std::vector<std::uint32_t> first_in_row;

        void index_rows(int height);
    };

    void find_bands(const OneKeyProblem& problem);
    void choose_beacons(const OneKeyProblem& problem);
    std::int32_t estimate(Cell cell, Stage stage) const;
    void queue(Cell cell, Stage stage, std::uint32_t steps, VisitId parent, int came_from);
    Rectangle rectangle_around(const BitGrid& open, Cell cell);
    /// Records the visit and returns true, unless an earlier visit dominates it.
    bool settle(VisitId id, const BitGrid& open, const Rectangle& rectangle);
    void cross(VisitId id);

    BitGrid without_doors_;
    std::array<const BitGrid*, 2> open_{};
    std::array<Stops, 2> stops_;
    /// For each row, the first and last row of the band of identical rows around it. Rows must be identical
    /// both with and without the key.
    std::vector<std::array<int, 2>> bands_;
    Rectangle exit_box_{};
    /// The waypoints that the heuristic considers, each with a lower bound on the steps that follow it.
    std::vector<std::int32_t> beacon_x_, beacon_y_, beacon_rest_;

    Scratch<Visit> visits_;
    VisitId visit_count_ = 0;
    std::vector<VisitId> buckets_;    ///< A circular bucket queue, indexed by estimated length.
    std::vector<VisitId> crossings_;  ///< A hash table of the expanded visits, chained by `corner`.
    std::size_t waiting_ = 0;
    std::int64_t bound_ = 0;
    std::uint64_t work_ = 0, crossed_ = 0;
    VisitId last_ = no_visit;
};

}  // namespace keymaze
