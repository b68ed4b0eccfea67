#pragma once

#include "search/a_star.hpp"
#include "solve/successors.hpp"

namespace keymaze {

/// The states of a task on its graph, for `AStar`.
class EventSpace {
public:
    using Action = MacroAction;

    EventSpace(const GraphTask& task, Heuristic& heuristic, SuccessorGenerator& successors,
               Watchdog& watchdog)
        : task_(task), heuristic_(heuristic), successors_(successors), watchdog_(watchdog) {}

    std::vector<std::uint64_t> first_state() const { return task_.first_state(); }
    Steps estimate(State state);
    void expand(const Expansion& from, AStar<EventSpace>& search);

private:
    const GraphTask& task_;
    Heuristic& heuristic_;
    SuccessorGenerator& successors_;
    Watchdog& watchdog_;
    PackedState next_ = first_state();
};

}  // namespace keymaze
