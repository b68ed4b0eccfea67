#pragma once

#include "minigrid/config_table.hpp"
#include "minigrid/distances.hpp"
#include "minigrid/door_cut.hpp"

namespace keymaze::minigrid {

/// An admissible heuristic: a lower bound on the actions that are left, given a configuration's witnesses
/// (see `Config`).
///
/// The bound is the exact cost of an *abstraction* of the level that keeps only the witnesses. In the
/// abstraction nothing blocks the agent except walls and shut locks, and an object that has been put down is
/// `loose`, which means that it is wherever the agent wants it. Winning is then a short sequence of events,
/// such as "pick up the key, unlock the door, pick up the box", and a memoised recursion finds the cheapest
/// sequence. `DoorCut` adds the closed doors on the way.
///
/// A clause that has no witness yet counts as met, and a lock that has none counts as open.
class Bound {
public:
    static constexpr int infinite = 1 << 28;

    /// The bound for one configuration, at any pose. It is the least over `count` entries of `choices_`, from
    /// `first` on, plus `extra`.
    struct Estimate {
        std::uint32_t first = 0, count = 0;
        int extra = 0;
    };

    /// Every method may throw `LimitReached`. `penalty` is added for each use of a loose object. A positive
    /// penalty makes the result inadmissible, but a better guide for a beam search.
    Bound(const World& world, Watchdog& watchdog, int penalty = 0);

    Estimate estimate(const Config& config);
    int at(Estimate estimate, Pose pose) const {
        int least = infinite;
        for (const auto [steps, rest] : std::span(choices_).subspan(estimate.first, estimate.count))
            least = std::min(least, steps[pose] >= Distances::far ? infinite : steps[pose] + rest);
        return least + estimate.extra;
    }

private:
    /// One possible first event: a table of the steps to the poses where it happens, and the cost from there
    /// on.
    struct Choice {
        Distances::Table steps;
        int rest;
    };

    /// The poses in which an event can happen.
    enum class PoseSet : std::uint8_t { facing, facing_a_neighbour, at_the_end };

    class Events;

    Estimate estimate_abstract(Config& abstract);
    void forget_what_is_spent(Config& abstract) const;
    /// The result is valid until the next call.
    std::span<const Pose> poses(PoseSet pose_set, Place place);

    const World& world_;
    int penalty_;
    MemoryAllowance allowance_;
    Distances distances_;
    DoorCut door_cut_;
    ConfigTable<Estimate> abstract_states_;
    std::vector<Pose> poses_;
    std::vector<Choice> choices_;  ///< Entry 0 costs nothing, and stands for a mission that is complete.
};

}  // namespace keymaze::minigrid
