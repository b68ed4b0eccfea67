#pragma once

#include <vector>

#include "graph/graph_task.hpp"

namespace keymaze {

/// The keys that a route must still fetch. A *landmark* is a flag that every route raises, and any key of
/// that flag achieves it. Each spent key is an *optional* landmark: a route may choose among them, but it
/// fetches as many as it opens doors. So is each gem, where a lock asks for some of them.
class Landmarks {
public:
    struct Stop {
        VertexId vertex;
        std::uint32_t landmark;
    };

    /// It leaves out the keys that no route under `cutoff` goes to. `to_exit` is by vertex, and may be empty.
    Landmarks(const GraphTask& task, std::span<const Steps> to_exit, Steps cutoff, Flood& flood);

    std::vector<Stop> stops;
    std::uint64_t arcs_in_reach = 0;

    std::size_t size() const { return landmarks_.size(); }
    bool is_optional(std::uint32_t landmark) const {
        return landmarks_[landmark].marker != GraphTask::no_marker;
    }
    bool is_achieved(State state, std::uint32_t landmark) const {
        return is_optional(landmark) ? task_.is_done(state, landmarks_[landmark].marker)
                                     : GraphTask::collected(state) >> landmarks_[landmark].flag & 1;
    }
    int flag_of(std::uint32_t landmark) const { return landmarks_[landmark].flag; }
    /// With one walker and nothing but flags, the order of the flags says more. This says whether `count`
    /// landmarks can be left just after a given one, and `may_follow` whether one landmark can come straight
    /// after another.
    bool may_leave(std::uint32_t landmark, int count) const {
        return !is_one_tour_ || (count >= count_bits(task_.after[flag_of(landmark)] & flags_) &&
                                 count < count_bits(flags_ & ~task_.before[flag_of(landmark)]));
    }
    bool may_follow(std::uint32_t first, std::uint32_t second) const {
        return first != second &&
               !(is_one_tour_ && (task_.after[flag_of(first)] & task_.before[flag_of(second)] & flags_));
    }
    /// How many more landmarks a route from a state achieves, at the least.
    int left(State state) const;

private:
    struct Landmark {
        int flag;
        VariableId marker;
    };

    /// Of one spent flag.
    struct Demand {
        const GraphTask::Stock* stock;
        int fewest_doors, unavoidable_doors;
    };

    /// Of a counter that only rises, and that every route raises to `least`. No pickup adds more than
    /// `worth`.
    struct Quota {
        VariableId counter;
        std::int64_t least, worth;
    };

    /// Returns the flags that the pickups of these quotas raise.
    FlagSet add_quotas(Flood& flood, const auto& is_near);

    const GraphTask& task_;
    std::vector<Quota> quotas_;
    std::vector<Landmark> landmarks_;
    std::vector<Demand> demands_;
    FlagSet flags_ = 0;
    /// Whether there is one walker, and no landmark is optional.
    bool is_one_tour_ = false;
};

}  // namespace keymaze
