#pragma once

#include <span>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// The part of a step into or out of a cell that is the same in every state. The default is plain floor.
class Passage {
public:
    std::uint32_t cost() const { return (bits_ & extra_cost) + 1; }
    bool may_enter(Direction way) const { return !(bits_ >> entry_shift & parts_of(way)); }
    bool may_leave(Direction way) const { return !(bits_ >> exit_shift & parts_of(way)); }
    /// Whether a walker who enters goes on in the same direction, at no cost, for as long as that is legal.
    bool carries_on() const { return bits_ & carrying; }

    bool bars_a_step() const { return bits_ & barred; }
    /// Whether every step in and out is legal, and ends after one cell. It may still have a cost.
    bool is_walkable() const { return bits_ <= extra_cost; }
    bool is_plain() const { return bits_ == 0; }

    /// Whether a step into the two is the same. They may differ in how they are left.
    bool is_entered_like(Passage other) const { return ((bits_ ^ other.bits_) & ~(15U << exit_shift)) == 0; }

    // Each of these is called at most once on a passage. The directions are a bit each.
    void set_cost(std::uint32_t cost) { bits_ |= cost - 1; }
    void bar(unsigned entries, unsigned exits) { bits_ |= entries << entry_shift | exits << exit_shift; }
    void set_carries_on(bool does) { bits_ |= does * carrying; }

    /// A passage that has every restriction of any of these, and the greatest cost.
    static Passage worst_of(std::span<const Passage> passages) {
        std::uint32_t any = 0;
        std::int32_t greatest = 0;
        for (const Passage passage : passages) {
            any |= passage.bits_;
            greatest = std::max<std::int32_t>(greatest, passage.bits_ & extra_cost);
        }
        Passage worst;
        worst.bits_ = (any & ~extra_cost) | greatest;
        return worst;
    }

private:
    static constexpr int entry_shift = 20, exit_shift = 24;
    static constexpr std::uint32_t extra_cost = (1 << entry_shift) - 1, barred = 255 << entry_shift,
                                   carrying = 1 << 28;

    std::uint32_t bits_ = 0;
};

}  // namespace keymaze
