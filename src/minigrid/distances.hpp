#pragma once

#include <map>

#include "minigrid/world.hpp"
#include "search/watchdog.hpp"

namespace keymaze::minigrid {

/// A bit for each of a world's locks.
using LockSet = std::uint64_t;

/// Tables of the fewest turns and steps from every pose to a set of target poses. Objects are ignored, and
/// every door is open except the locks that are given as shut. Each table is computed on first use, and
/// cached.
class Distances {
public:
    using Table = const std::uint16_t*;
    /// An entry of this or more means that there is no way.
    static constexpr std::uint16_t far = 0xfffe;

    Distances(const World& world, Watchdog& watchdog);

    /// `name` identifies the targets in the cache, so the same name must always come with the same targets. A
    /// single pose may use its own number as the name. Any other name must be greater than every pose.
    Table to(LockSet shut, std::uint32_t name, std::span<const Pose> targets);
    Table zeros() const { return zeros_.data(); }

private:
    static constexpr std::uint16_t blocked = far, unreached = far + 1;

    const World& world_;
    MemoryAllowance allowance_;
    std::vector<std::uint16_t> blank_, zeros_;
    std::vector<Pose> queue_;
    std::map<std::pair<LockSet, std::uint32_t>, std::vector<std::uint16_t>> tables_;
};

}  // namespace keymaze::minigrid
