#pragma once

#include <bit>

#include "search/watchdog.hpp"
#include "task/task.hpp"

namespace keymaze {

/// Tells whether a slide is endless, by Brent's method: it is just if it comes back to where it was at the
/// last power of two, in the same state.
class SlideWatch {
public:
    explicit SlideWatch(const Task& task) : most_steps_(8 * task.open().end() + most_extra_slide_steps) {}

    /// To be called after each step, with the direction of the next. Throws `LimitReached` if the slide is
    /// too long to follow.
    bool is_endless(Index at, Direction way, State state) {
        if (at == mark_ && way == marked_way_ && std::ranges::equal(state, marked_state_)) return true;
        ++steps_;
        if (steps_ < 16 || !std::has_single_bit(steps_)) return false;
        if (steps_ > most_steps_) throw LimitReached{.by_memory = true};
        mark_ = at;
        marked_way_ = way;
        marked_state_.assign(state.begin(), state.end());
        return false;
    }

private:
    std::uint64_t most_steps_, steps_ = 0;
    Index mark_ = 0;
    Direction marked_way_ = left;
    PackedState marked_state_;
};

}  // namespace keymaze
