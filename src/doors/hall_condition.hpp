#pragma once

#include "doors/door_state.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// Whether the keys of a flag can run out before the level is won.
///
/// If a door has been opened, some parts must have been entered: those beside the door, and those that every
/// way to them passes. So the door can be paired with a key that lies in one of those parts, and that key
/// makes up for the one that was spent. If a maximum matching leaves fewer doors unpaired than there are keys
/// in hand, then by Hall's theorem no set of doors ever empties the hand.
class HallCondition {
public:
    /// `stay_shut` says by door which doors will never be opened, and may be empty. The doors of the flags in
    /// `plentiful` will be opened as soon as they are met. Throws `LimitReached`.
    HallCondition(const RegionGraph& regions, const DoorState& state, const std::vector<bool>& stay_shut,
                  FlagSet plentiful, Watchdog& watchdog);

    /// The keys of several flags are counted together, as if each opened the doors of all.
    bool can_run_out(FlagSet flags);
    /// After `can_run_out` has said yes: the door on the frontier that is nearest to the parts where the keys
    /// are lacking.
    std::optional<std::uint32_t> door_towards() const;

private:
    /// Whether a part is entered as soon as one of its neighbours is.
    bool is_open(PartId part) const;
    /// By part: whether the level is won as soon as it is entered.
    std::vector<bool> find_winning_parts() const;
    void for_each_implied(PartId part, const auto& visit) const;
    bool pair_up(std::uint32_t door);

    const RegionGraph& regions_;
    const DoorState& state_;
    FlagSet plentiful_;
    Watchdog& watchdog_;
    std::vector<PartId> dominators_, reachable_;
    std::array<PartId, max_flags>
        only_key_{};  ///< By kept flag: the part that has all its keys, if one does.

    // The matching. By part: how many of its keys are unpaired, and the doors that its other
    // keys are paired with.
    std::vector<std::int32_t> spare_;
    std::vector<std::vector<std::uint32_t>> takers_;
    std::vector<std::uint32_t> visits_,
        wanted_by_;                 ///< By part. A search that fails keeps its number for the next.
    std::vector<PartId> partners_;  ///< By door.
    std::vector<PartId> lacking_;
    std::uint32_t search_ = 0;
};

}  // namespace keymaze
