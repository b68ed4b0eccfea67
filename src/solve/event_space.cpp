#include "solve/event_space.hpp"

namespace keymaze {

Steps EventSpace::estimate(State state) {
    heuristic_.focus(state);
    return heuristic_.at(state);
}

void EventSpace::expand(const Expansion& from, AStar<EventSpace>& search) {
    if (from.cost > endless / 2) throw Error("a search for this maze has a limit of 2^47 steps");
    const auto options = successors_.options(from.state, from.cost, search.cutoff(), from.is_exhaustive);
    // Where there is only one action, the estimate that led here still holds after it, so none is worked out.
    const bool has_choice = options.size() > 1;
    if (has_choice) heuristic_.focus(from.state);
    for (const auto [action, steps] : options) {
        if (steps + heuristic_.after_event(from.state, task_.labels[action.vertex].gives) >= search.cutoff())
            continue;
        std::ranges::copy(from.state, next_.begin());
        if (task_.apply(next_, action.walker, action.vertex)) {
            search.finish(action, steps);
        } else {
            search.reach(action, next_, steps, has_choice ? heuristic_.at(next_) : 0);
        }
    }
    watchdog_.spend(300 + 80 * options.size());
}

}  // namespace keymaze
