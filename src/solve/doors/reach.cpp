#include "solve/doors/reach.hpp"

#include <algorithm>

namespace keymaze {

void Reach::flood(const auto& is_open, bool spent_doors_wait) {
    const Rules& rules = regions_.rules;
    rounds_.assign(regions_.parts.size(), unreached);
    queue_.clear();
    shut_.clear();
    collected_ = 0;
    exits_.clear();

    std::uint32_t round = 0;
    const auto enter = [&](PartId id) {
        const Regions::Part& part = regions_.parts[id];
        const bool is_early = part.is_exit && (rules.wanted & ~collected_);
        if (is_early || (part.gate != nullptr && part.gate->kind && !is_open(part))) return false;
        rounds_[id] = round;
        (part.is_exit ? exits_ : queue_).push_back(id);
        return true;
    };
    const auto meet = [&](PartId id) {
        const bool waits = spent_doors_wait && regions_.parts[id].door;
        if (rounds_[id] != unreached || (!waits && enter(id))) return;
        rounds_[id] = at_the_edge;
        shut_.push_back(id);
    };

    for (const PartId start : regions_.starts) meet(start);
    for (std::size_t next = 0; next < queue_.size();) {
        KindSet found = 0;
        for (; next < queue_.size(); ++next) {
            for (const Feature* key : regions_.keys_in(queue_[next])) {
                found |= bit_of(key->kind);
                ++in_hand_[static_cast<int>(*key->kind)];
            }
            for (const PartId neighbour : regions_.neighbours(queue_[next])) meet(neighbour);
        }
        collected_ |= found;
        ++round;
        std::erase_if(shut_, enter);
    }
    can_finish_ = rules.ends_at_exit ? !exits_.empty() : (rules.wanted & ~collected_) == 0;
}

void Reach::explore(DoorSet opened, KindSet always_in_hand) {
    in_hand_.fill(0);
    for (std::uint32_t door = 0; door < regions_.door_kinds.size(); ++door) {
        in_hand_[static_cast<int>(regions_.door_kinds[door])] -= keymaze::contains(opened, door);
    }
    flood([&](const Regions::Part& part) {
        if (!part.door) return (collected_ & bit_of(part.gate->kind)) != 0;
        return keymaze::contains(opened, *part.door) || (always_in_hand & bit_of(part.gate->kind));
    });
}

void Reach::explore_keeping_keys(KindSet unlocked) {
    in_hand_.fill(0);
    flood(
        [&](const Regions::Part& part) { return ((collected_ | unlocked) & bit_of(part.gate->kind)) != 0; });
}

void Reach::explore_door_by_door() {
    in_hand_.fill(0);
    flood([&](const Regions::Part& part) { return (collected_ & bit_of(part.gate->kind)) != 0; },
          /*spent_doors_wait=*/true);
}

}  // namespace keymaze
