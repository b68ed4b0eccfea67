#pragma once

#include <optional>
#include <vector>

#include "solve/graph/mover.hpp"
#include "solve/state_table.hpp"

namespace keymaze {

/// The shortest route found so far, as moves.
struct Plan {
    Steps steps = endless;
    std::vector<Move> moves;
};

/// Searches over states. It notes each better route in `best`, and follows nothing that cannot beat that.
class Search {
public:
    Search(const Puzzle& puzzle, Estimator& estimator, Mover& mover, Watchdog& watchdog, Plan& best);

    /// A*: takes the state with the least estimate, up to `count` times. True once `best` is proved least, or
    /// proved not to exist. The estimates never run over, but may be uneven, so a state that is reached again
    /// in fewer steps is searched again.
    bool advance(std::uint64_t count);

    /// Beam search: follows only the `width` most promising states after each event. It proves nothing, and
    /// finds a good route early.
    void scout(std::size_t width);

private:
    struct Note {
        Steps steps;
        StateId parent;
        std::uint32_t node : 29, walker : 3;  ///< The move that led here.
    };

    struct Candidate {
        Steps estimate, steps;
        StateId id;

        /// Among equal estimates the deepest is first. The order is total, so any library's heap gives the
        /// same.
        bool is_behind(const Candidate& other) const {
            if (estimate != other.estimate) return estimate > other.estimate;
            return steps != other.steps ? steps < other.steps : id < other.id;
        }
    };

    /// Calls `keep` with each state that follows, if this is the shortest way there so far.
    void expand(const Candidate& from, bool is_exhaustive, const auto& keep);
    void note_route(StateId from, const Mover::Option& last);
    void make_room(std::vector<Candidate>& list);

    const Puzzle& puzzle_;
    Estimator& estimator_;
    Mover& mover_;
    Watchdog& watchdog_;
    Plan& best_;
    StateTable<Note> states_;
    std::vector<Candidate> open_;
    MemoryAllowance open_allowance_;
    std::vector<std::uint64_t> state_, next_;
};

}  // namespace keymaze
