#pragma once

#include <functional>

#include "rules/what_if.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

using Hindrances = std::vector<const Hindrance*>;

/// Finds which hindrances make a test fail, by taking them out of the maze. A test that needs more than a
/// little work counts as failed, and `is_sure` is false from then on. Each call throws `LimitReached`.
class Blame {
public:
    using Test = std::function<bool(const Rules&)>;

    Blame(const MazeData& maze, Test test, Watchdog& watchdog)
        : maze_(maze), test_(std::move(test)), watchdog_(watchdog) {}

    bool passes_without(const Hindrances& gone);
    /// Some suspects without which the test passes, and none more than it takes; the earlier are preferred.
    /// It must pass without them all, and fail with them.
    Hindrances culprits(std::span<const Hindrance* const> suspects);
    /// One of all the culprits, with no more of its cells than it takes.
    Hindrance narrowed(const Hindrance& culprit, Hindrances all);

    /// Whether every test so far came to its end. If not, a culprit may be innocent.
    bool is_sure() const { return is_sure_; }

private:
    const MazeData& maze_;
    Test test_;
    Watchdog& watchdog_;
    bool is_sure_ = true;
};

}  // namespace keymaze
