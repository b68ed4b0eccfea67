#pragma once

#include "minigrid/config_table.hpp"
#include "minigrid/distances.hpp"
#include "minigrid/door_cut.hpp"

namespace keymaze::minigrid {

/// A lower bound on the actions that are left, if the mission is met by a configuration's witnesses.
///
/// It is the exact cost of an easier game, on a *sketch* that has the witnesses alone. Nothing is in the way
/// but shut locks, and an object that has been put down is `loose`: it is wherever it is wanted. That game is
/// a short sequence of events, so its best is found by recursion over them. `Tolls` adds the doors.
/// A clause with no witness yet counts as met, and a lock with none as open.
class Bound {
public:
    static constexpr int infinite = 1 << 28;

    /// For one configuration: a range of the choices of a first event, and what comes on top of any.
    struct Estimate {
        std::uint32_t first = 0, count = 0;
        int extra = 0;
    };

    /// Each call throws `LimitReached`. With a `fine` for each use of a loose object it is no bound, but a
    /// better guide to a good plan.
    Bound(const World& world, Watchdog& watchdog, int penalty = 0);

    Estimate estimate(const Config& config);
    int at(Estimate estimate, Pose pose) const {
        int least = infinite;
        for (const auto [steps, rest] : std::span(choices_).subspan(estimate.first, estimate.count))
            least = std::min(least, steps[pose] >= Distances::far ? infinite : steps[pose] + rest);
        return least + estimate.extra;
    }

private:
    /// To walk to some poses, and then go on at a known cost.
    struct Choice {
        Distances::Table steps;
        int rest;
    };

    /// The poses in which an event can happen.
    enum class PoseSet : std::uint8_t { facing, facing_a_neighbour, at_the_end };

    class Events;

    Estimate estimate_abstract(Config& abstract);
    void forget_what_is_spent(Config& abstract) const;
    /// They last until the next call.
    std::span<const Pose> poses(PoseSet pose_set, Place place);

    const World& world_;
    int penalty_;
    MemoryAllowance allowance_;
    Distances distances_;
    DoorCut door_cut_;
    ConfigTable<Estimate> abstract_states_;
    std::vector<Pose> poses_;
    std::vector<Choice> choices_;  ///< The first is that of a game that is won.
};

}  // namespace keymaze::minigrid
