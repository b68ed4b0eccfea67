#pragma once

#include <memory>
#include <vector>

#include "heuristics/crossing_bound.hpp"
#include "heuristics/landmark_bound.hpp"
#include "heuristics/spanning_bound.hpp"

namespace keymaze {

/// The greatest of the lower bounds on the steps that are left from a state. Each bound reads only the labels
/// of the graph, so each holds for every task.
class Heuristic {
public:
    /// Sets up the bounds that cost little to set up.
    void reset(const GraphTask& task, Flood& flood, Watchdog& watchdog);
    /// Sets up the spanning bound, for a search that has proved to be long. It then keeps the bounds that
    /// promise most.
    void strengthen(Steps cutoff, Flood& flood, Watchdog& watchdog);

    /// Sets up or improves the bound on landmarks, as far as that costs no more than the search has so far.
    /// True if it did. It then holds only for routes under `cutoff`.
    bool improve_landmarks(std::uint64_t work, Steps cutoff, Flood& flood, Watchdog& watchdog);
    /// Frees what is charged to the watchdog.
    void release() { landmarks_.reset(); }

    /// Prepares for this state and those that follow from it by one event.
    void focus(State state);
    Steps at(State state) {
        const Bounds each = each_at(state);
        return std::max({each.exit, each.crossings, each.spanning, each.landmarks});
    }

    /// 0 for one that is not in use.
    struct Bounds {
        Steps exit, crossings, spanning, landmarks;
    };
    Bounds each_at(State state);
    /// For tests: sets up each bound that holds, whatever it promises.
    void use_every_bound(Flood& flood, Watchdog& watchdog);

    /// The least steps that are left after the next event, if that event raises one of the flags in `gives`.
    /// With no flag given, it holds for any event. It is weaker than `at` on the next state, but costs almost
    /// nothing.
    Steps after_event(State state, FlagSet gives = 0) {
        return use_spanning_ ? spanning_.after_first(GraphTask::collected(state), gives) : 0;
    }

    /// The least steps that the walker at a vertex has left, whatever the state; for cutting floods short.
    Steps from_vertex(VertexId vertex) const { return finisher_is_known_ ? to_exit_[vertex] : 0; }

private:
    const GraphTask* task_ = nullptr;
    std::vector<Steps> to_exit_;  ///< By vertex, with every door open.
    bool finisher_is_known_ = false, has_doors_among_single_keys_ = false;
    std::array<Steps, max_flags> onward_{};
    CutFinder cut_finder_;
    std::vector<CrossingBound> crossings_;  ///< By walker.
    SpanningBound spanning_;
    std::unique_ptr<LandmarkBound> landmarks_;
    bool use_exit_ = false, use_crossings_ = false, use_spanning_ = false, use_landmarks_ = false;
};

}  // namespace keymaze
