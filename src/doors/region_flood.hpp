#pragma once

#include <array>
#include <span>
#include <vector>

#include "doors/region_graph.hpp"

namespace keymaze {

/// A set of doors that use up a key, a bit each.
using DoorSet = std::span<const std::uint64_t>;

constexpr bool contains(DoorSet doors, std::uint32_t door) { return doors[door / 64] >> door % 64 & 1; }

/// All that the walkers of a task of keys and doors can get to, given the doors that keys have been spent on.
class RegionFlood {
public:
    static constexpr std::uint32_t unreached = ~0U;

    explicit RegionFlood(const RegionGraph& regions) : regions_(regions) {}

    /// The doors of the flags in `plentiful` count as open too.
    void explore(DoorSet opened, FlagSet plentiful = 0);
    /// As if no key were ever used up. Each door that would use one up begins a new round.
    void explore_door_by_door();

    bool can_finish() const { return can_finish_; }
    FlagSet collected() const { return collected_; }
    std::int64_t keys_in_hand(int flag) const { return in_hand_[flag]; }
    bool contains(PartId part) const { return rounds_[part] < at_the_edge; }
    /// Rounds count from 0, and each opens the doors whose keys the round before it has found.
    std::uint32_t round_of(PartId part) const { return contains(part) ? rounds_[part] : unreached; }
    /// The doors and exits that can be walked up to but not entered, in the order in which they were met.
    const std::vector<PartId>& shut_parts() const { return shut_; }
    std::size_t work() const { return queue_.size() + shut_.size() + rounds_.size() / 8; }

private:
    static constexpr std::uint32_t at_the_edge = unreached - 1;

    void flood(const auto& is_open, bool doors_wait_a_round);

    const RegionGraph& regions_;
    std::vector<std::uint32_t> rounds_;
    std::vector<PartId> queue_, shut_;
    FlagSet collected_ = 0;
    std::array<std::int64_t, max_flags> in_hand_{};
    bool can_finish_ = false;
};

}  // namespace keymaze
