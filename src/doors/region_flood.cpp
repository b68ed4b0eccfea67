#include "doors/region_flood.hpp"

namespace keymaze {

void RegionFlood::flood(const auto& is_open, bool doors_wait_a_round) {
    rounds_.assign(regions_.parts.size(), unreached);
    queue_.clear();
    shut_.clear();
    collected_ = 0;
    can_finish_ = false;
    std::uint32_t round = 0;
    const auto enter = [&](PartId id) {
        const RegionGraph::Part& part = regions_.parts[id];
        if ((part.needs & ~collected_) || (part.door && !is_open(*part.door))) return false;
        rounds_[id] = round;
        can_finish_ |= part.is_exit;
        if (!part.is_exit) queue_.push_back(id);
        return true;
    };
    const auto meet = [&](PartId id) {
        const bool waits = doors_wait_a_round && regions_.parts[id].door;
        if (rounds_[id] != unreached || (!waits && enter(id))) return;
        rounds_[id] = at_the_edge;
        shut_.push_back(id);
    };

    for (const PartId start : regions_.starts) meet(start);
    for (std::size_t next = 0; next < queue_.size();) {
        FlagSet found = 0;
        for (; next < queue_.size(); ++next) {
            for (const int key : regions_.keys_in(queue_[next])) {
                found |= flag_bit(key);
                ++in_hand_[key];
            }
            for (const PartId neighbour : regions_.neighbours(queue_[next])) meet(neighbour);
        }
        collected_ |= found | regions_.thresholds_met(in_hand_);
        ++round;
        std::erase_if(shut_, enter);
    }
    can_finish_ |= regions_.task.goal && (regions_.wanted & ~collected_) == 0;
}

void RegionFlood::explore(DoorSet opened, FlagSet plentiful) {
    in_hand_.fill(0);
    for (std::uint32_t door = 0; door < regions_.door_flags.size(); ++door)
        in_hand_[regions_.door_flags[door]] -= keymaze::contains(opened, door);
    flood(
        [&](std::uint32_t door) {
            return keymaze::contains(opened, door) || (plentiful >> regions_.door_flags[door] & 1);
        },
        /*doors_wait_a_round=*/false);
}

void RegionFlood::explore_door_by_door() {
    in_hand_.fill(0);
    flood([&](std::uint32_t door) { return collected_ >> regions_.door_flags[door] & 1; },
          /*doors_wait_a_round=*/true);
}

}  // namespace keymaze
