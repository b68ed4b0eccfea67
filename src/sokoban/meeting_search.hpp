#pragma once

#include <memory>
#include <optional>

#include "search/watchdog.hpp"
#include "sokoban/puzzle.hpp"

namespace keymaze::sokoban {

/// Breadth-first search from both ends: by pushes from the start, and by pulls from the goal, until the two
/// meet.
///
/// For each placement of the crates it keeps the walker's cells as one set of bits, so a few instructions
/// move all of them a step. If pushes are counted, a layer is a whole walk and then a push.
class MeetingSearch {
public:
    /// Null if the puzzle is too large for sets of bits. Both arguments must outlive the result.
    static std::unique_ptr<MeetingSearch> of(const Puzzle& puzzle, bool counts_pushes, bool keeps_path,
                                             Watchdog& watchdog);
    virtual ~MeetingSearch() = default;

    /// Goes on for about so much work. True once it has proved the least count, or that there is none. Throws
    /// `LimitReached`.
    virtual bool advance(std::uint64_t work) = 0;
    /// The least count, once it is proved, if there is one.
    std::optional<std::int64_t> least;
    std::int64_t lower_bound = 0;

    /// These two need `least` and `keeps_path`. The second is for a count of pushes, and has the placements
    /// of every path with the fewest.
    virtual Path path() = 0;
    virtual std::vector<Placement> best_placements() = 0;
};

}  // namespace keymaze::sokoban
