#pragma once

#include <set>

#include "search/a_star.hpp"
#include "sokoban/matching.hpp"
#include "sokoban/puzzle.hpp"

namespace keymaze::sokoban {

/// A space for `AStar` whose action is a walk and then a push. Its estimate is the pushes of the cheapest
/// matching of crates to targets. It suits a puzzle of any size, and does best where there are many crates
/// and few pushes.
class PushSpace {
public:
    struct Action {
        int crate;  ///< Its cell.
        Direction way;
    };

    /// `greed` multiplies the estimates, which are bounds only while it is 1. Both references must outlive
    /// this.
    PushSpace(const Puzzle& puzzle, Aim aim, int greed, Watchdog& watchdog);

    /// An empty plan in the units of this space.
    Plan<Action> no_plan() const {
        return {.cost = std::int64_t{1} << 62, .is_reported = false, .unit = push_cost_};
    }
    /// Keeps the search to these placements.
    void allow_only(const std::vector<Placement>& placements) {
        allowed_.insert(placements.begin(), placements.end());
    }

    /// A state has the cells of the crates in order and then the walker's, two to a word.
    std::vector<std::uint64_t> first_state();
    std::int64_t estimate(std::span<const std::uint64_t> state);
    void expand(const Expansion& from, AStar<PushSpace>& search);

    Path path_of(const Plan<Action>& plan);

private:
    static constexpr int no_cell = -1;

    void measure_pushes();
    const std::int32_t* pushes_from(int cell) const {
        return &pushes_[static_cast<std::size_t>(cell) * puzzle_.targets.size()];
    }
    void load(std::span<const std::uint64_t> state);
    void pack(const Placement& crates, int walker);
    void match();
    /// Sets `distances_` for the cells that the walker can reach.
    void flood();
    /// Whether the crate in a cell can never move, and holds one fast that is off the targets or is off them
    /// itself.
    bool is_frozen(int cell, bool& strands_a_crate);
    void try_push(const Expansion& from, int crate, Direction way, AStar<PushSpace>& search);

    const Puzzle& puzzle_;
    Watchdog& watchdog_;
    const std::int64_t walk_cost_, push_cost_, greed_;
    const bool skips_frozen_ = watchdog_.fires(Technique::frozen_crates),
               has_bound_ = watchdog_.fires(Technique::matching_bound);
    MemoryAllowance allowance_{watchdog_};
    std::vector<std::array<int, 4>> beside_;
    std::vector<std::int32_t> pushes_;  ///< By cell and target, for a lone crate.
    std::vector<char> is_live_, is_target_;
    std::set<Placement> allowed_;

    // The state that is being expanded.
    Placement crates_, next_crates_;
    int walker_ = 0;
    enum class Contents : std::uint8_t { nothing, crate, taken_for_wall };
    std::vector<Contents> contents_;
    std::vector<int> distances_, reached_;
    std::vector<const std::int32_t*> rows_;
    Matching matching_, next_matching_;
    std::vector<std::uint64_t> packed_;
};

}  // namespace keymaze::sokoban
