#pragma once

#include <functional>

#include "mechanics/what_if.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

using ConstraintSet = std::vector<const Constraint*>;

/// Finds a *minimal correction set*: some constraints without which a test on the maze passes, and none of
/// which could be spared. A test that needs more than a little work counts as failed, and `is_sure` is false
/// from then on. Each call throws `LimitReached`.
class CorrectionSet {
public:
    using Test = std::function<bool(const Rules&)>;

    CorrectionSet(const MazeData& maze, Test test, Watchdog& watchdog)
        : maze_(maze), test_(std::move(test)), watchdog_(watchdog) {}

    bool passes_without(const ConstraintSet& gone);
    /// A minimal correction set among the suspects, in which the earlier are preferred. The test must pass
    /// without all the suspects, and fail with them.
    ConstraintSet culprits(std::span<const Constraint* const> suspects);
    /// One of the culprits in `all`, with only those of its cells that the correction needs.
    Constraint narrowed(const Constraint& culprit, ConstraintSet all);

    /// Whether every test so far came to its end. If not, a culprit may be innocent.
    bool is_sure() const { return is_sure_; }

private:
    const MazeData& maze_;
    Test test_;
    Watchdog& watchdog_;
    bool is_sure_ = true;
};

}  // namespace keymaze
