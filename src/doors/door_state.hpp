#pragma once

#include <array>
#include <vector>

#include "doors/region_graph.hpp"

namespace keymaze {

/// Doors that use up a key, in the order in which they are opened.
using DoorOrder = std::vector<std::uint32_t>;

/// A game of keys and doors in which every key within reach is fetched at once, which never harms. All that
/// is left to choose is the next door to spend a key on. To open a door takes time only for the parts that it
/// brings into reach.
class DoorState {
public:
    explicit DoorState(const RegionGraph& regions);

    int flag_of(std::uint32_t door) const { return regions_->door_flags[door]; }
    bool can_open(std::uint32_t door) const { return keys_in_hand(flag_of(door)) > 0; }
    /// The door must be on the frontier. With no key in hand it is opened on credit.
    void open(std::uint32_t door);

    /// Whether the goal is in reach, and stays so whatever else is opened.
    bool is_won() const { return is_won_; }
    /// The same, but an exit may still need a key that is in hand.
    bool can_finish() const;

    /// The shut doors that can be walked up to, in the order in which they were met.
    std::span<const std::uint32_t> frontier() const { return frontier_; }
    /// The exits that can be walked up to, and need only a spent key.
    std::span<const PartId> locked_exits() const { return locked_exits_; }
    const DoorOrder& order() const { return order_; }
    /// A bit for each door that is open.
    std::span<const std::uint64_t> opened() const { return opened_; }
    bool is_open(std::uint32_t door) const { return opened_[door / 64] >> door % 64 & 1; }
    bool contains(PartId part) const { return sights_[part] == Sight::entered; }
    bool has_met(PartId part) const { return sights_[part] != Sight::unseen; }
    FlagSet collected() const { return collected_; }
    std::int32_t keys_in_hand(int flag) const { return in_hand_[flag]; }
    /// The spent flags of which a key is in hand.
    FlagSet flags_in_hand() const;
    /// The size of a copy, which is also about the work of making one, in the watchdog's units.
    std::size_t bytes() const {
        return sizeof *this + sights_.size() + 4 * (frontier_.size() + order_.size() + waiting_.size());
    }

private:
    enum class Sight : std::uint8_t { unseen, met, entered };

    void meet(PartId id, std::vector<PartId>& fresh);
    void spread(std::vector<PartId> fresh);

    const RegionGraph* regions_;
    std::vector<Sight> sights_;
    std::vector<PartId> waiting_;  ///< The parts that need a flag which is not yet raised.
    std::vector<PartId> locked_exits_;
    std::vector<std::uint32_t> frontier_;
    DoorOrder order_;
    std::vector<std::uint64_t> opened_;
    FlagSet collected_ = 0;
    std::array<std::int32_t, max_flags> in_hand_{};
    bool is_won_ = false;
};

}  // namespace keymaze
