#pragma once

#include <array>
#include <vector>

#include "graph/flood.hpp"
#include "graph/graph_task.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// A lower bound on the steps that are left. The walks from key to key connect all the flags that are
/// missing, so they are no shorter than a minimum spanning tree of those flags. Between two keys it takes the
/// shorter of the two directions, so the graph may be directed.
///
/// With one walker, each key has one walk in and one walk out. So if each walk that touches a key pays a
/// penalty, and the penalty is paid back twice, no route changes in length. But the right penalties steer the
/// minimum spanning tree towards a path, which raises the bound (Held and Karp, 1970). The penalties are
/// fitted once, to the first state.
class SpanningBound {
public:
    /// `onward`, by flag, is the least steps that follow if that key is the last. Walks are measured only up
    /// to `cutoff`.
    void reset(const GraphTask& task, const std::array<Steps, max_flags>& onward, Steps cutoff, Flood& flood,
               Watchdog& watchdog);
    Steps at(State state);

    /// For one walker: the least steps that are left at the moment when it raises its next missing flag, if
    /// that flag is among `firsts`. This needs no tree but that of the present state, which all its
    /// successors share.
    Steps after_first(FlagSet collected, FlagSet firsts);

private:
    using ByFlag = std::array<Steps, max_flags>;
    using Degrees = std::array<int, max_flags>;

    /// Lengths here are in fractions of a step, so that penalties can be fine and sums still exact.
    static constexpr Steps fractions = 16;

    struct Remembered {
        FlagSet missing = 0;
        Steps length = 0;
    };

    void measure(Steps cutoff, Flood& flood, Watchdog& watchdog);
    void set_penalties(const ByFlag& penalties);
    void fit_penalties();
    /// The minimum spanning tree, with penalties, of the missing flags and a root. `link` has the distance
    /// from the root to each flag, and is overwritten.
    template <bool counts_degrees>
    Steps span(FlagSet missing, ByFlag& link, Degrees* degrees) const;
    /// A bound on all of one walker's route but the walk to its first key.
    Steps tree_and_end(FlagSet missing, Degrees* degrees) const;
    Steps remembered_tree_and_end(FlagSet missing);
    Steps first_walk(VertexId from, FlagSet missing, Degrees* degrees) const;

    const GraphTask* task_ = nullptr;
    std::vector<Steps> to_flag_;  ///< By terminal, then by flag.
    std::size_t flags_ = 0;
    std::vector<ByFlag> between_, penalised_;
    ByFlag penalties_{}, onward_{};
    std::vector<Remembered> cache_;
};

}  // namespace keymaze
