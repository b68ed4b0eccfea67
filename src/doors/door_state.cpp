#include "doors/door_state.hpp"

#include <utility>

namespace keymaze {

DoorState::DoorState(const RegionGraph& regions)
    : regions_(&regions), sights_(regions.parts.size()), opened_(regions.door_flags.size() / 64 + 1) {
    std::vector<PartId> fresh;
    for (const PartId start : regions.starts) {
        if (!has_met(start)) meet(start, fresh);
    }
    spread(std::move(fresh));
}

void DoorState::meet(PartId id, std::vector<PartId>& fresh) {
    const RegionGraph::Part& part = regions_->parts[id];
    const bool is_shut = part.door && !is_open(*part.door);
    const auto is_listed = [&](PartId cell) { return has_met(cell) && !regions_->parts[cell].is_exit; };
    if (is_shut && !part.is_exit && std::ranges::none_of(regions_->cells_of(*part.door), is_listed))
        frontier_.push_back(*part.door);
    sights_[id] = Sight::met;
    if (part.needs & ~collected_) {
        waiting_.push_back(id);
    } else if (part.is_exit) {
        is_shut ? locked_exits_.push_back(id) : void(is_won_ = true);
    } else if (!is_shut) {
        sights_[id] = Sight::entered;
        fresh.push_back(id);
    }
}

void DoorState::spread(std::vector<PartId> fresh) {
    while (!fresh.empty()) {
        const PartId part = fresh.back();
        fresh.pop_back();
        const FlagSet before = collected_;
        for (const int key : regions_->keys_in(part)) {
            collected_ |= flag_bit(key);
            ++in_hand_[key];
        }
        collected_ |= regions_->thresholds_met(in_hand_);
        for (const PartId next : regions_->neighbours(part)) {
            if (!has_met(next)) meet(next, fresh);
        }
        if (collected_ == before) continue;
        for (const PartId gate : std::exchange(waiting_, {})) meet(gate, fresh);
    }
    is_won_ |= regions_->task.goal && (regions_->wanted & ~collected_) == 0;
}

void DoorState::open(std::uint32_t door) {
    frontier_.erase(std::find(frontier_.rbegin(), frontier_.rend(), door).base() - 1);
    order_.push_back(door);
    opened_[door / 64] |= std::uint64_t{1} << door % 64;
    --in_hand_[regions_->door_flags[door]];
    std::vector<PartId> fresh;
    for (const PartId cell : regions_->cells_of(door)) {
        if (has_met(cell)) meet(cell, fresh);
    }
    spread(std::move(fresh));
}

FlagSet DoorState::flags_in_hand() const {
    FlagSet flags = 0;
    for_each_bit(regions_->task.properties.spent,
                 [&](int flag) { flags |= FlagSet{in_hand_[flag] > 0} << flag; });
    return flags;
}

bool DoorState::can_finish() const {
    return is_won_ || std::ranges::any_of(locked_exits_,
                                          [&](PartId exit) { return can_open(*regions_->parts[exit].door); });
}

}  // namespace keymaze
