#pragma once

#include "grid/bit_grid.hpp"

namespace keymaze {

/// The ground of one cell, packed into 32 bits.
class Tread {
public:
    /// The fields that a `Ground` sets: `mask` marks their bits, and `bits` has their values.
    struct Patch {
        Patch() = default;
        /// Throws `Error` for a value out of range.
        explicit Patch(const Ground& ground);

        /// Combines two patches. Where both set a field, `later` wins.
        Patch then(Patch later) const {
            later.bits |= bits & ~later.mask;
            later.mask |= mask;
            return later;
        }
        friend bool operator==(Patch, Patch) = default;
        bool sets_slippery() const { return mask & slippery; }

        std::uint32_t bits = 0, mask = 0;
    };

    /// Plain floor is 0. The layout of the bits must not change, because stored pickles use it.
    Tread() = default;
    constexpr explicit Tread(std::uint32_t bits) : bits_(bits) {}

    Tread with(Patch patch) const { return Tread((bits_ & ~patch.mask) | patch.bits); }
    /// A ground that has every restriction and effect of any of these, and the greatest of their costs.
    static Tread worst_of(std::span<const Tread> treads) {
        std::uint32_t any = 0;
        std::int32_t highest_cost = 0;
        for (const Tread tread : treads) {
            any |= tread.bits_;
            highest_cost = std::max<std::int32_t>(highest_cost, tread.bits_ & extra_cost);
        }
        return Tread((any & ~extra_cost) | highest_cost);
    }
    bool is_valid() const { return bits_ < 2 * crumbling && cost() <= max_amount; }
    Ground unpacked() const;
    std::uint32_t bits() const { return bits_; }

    std::uint32_t cost() const { return (bits_ & extra_cost) + 1; }
    bool may_enter(Direction way) const { return !(bits_ >> entry_shift & parts_of(way)); }
    bool may_leave(Direction way) const { return !(bits_ >> exit_shift & parts_of(way)); }
    bool is_one_way() const { return bits_ & (barred_entries | barred_exits); }
    /// Whether that side of the cell cannot be crossed either way, as if a thin wall stood there.
    bool is_fenced(Direction side) const { return (bits_ & fence(side)) == fence(side); }
    Tread fenced(Direction side) const { return Tread(bits_ | fence(side)); }
    /// Whether some side of the cell can be crossed in one direction only.
    bool has_ledge() const {
        return std::ranges::any_of(
            directions, [&](Direction side) { return may_leave(side) != may_enter(opposite(side)); });
    }
    /// The same ground with its one-way sides opened in both directions. Thin walls stay.
    Tread without_ledges() const {
        Tread result = *this;
        for (const Direction side : directions) result.bits_ &= is_fenced(side) ? ~0U : ~fence(side);
        return result;
    }
    bool is_pit() const { return (bits_ & barred_exits) == barred_exits; }
    bool is_slippery() const { return bits_ & slippery; }
    bool crumbles() const { return bits_ & crumbling; }

private:
    static constexpr int entry_shift = 20, exit_shift = 24;
    static constexpr std::uint32_t extra_cost = (1 << entry_shift) - 1, barred_entries = 15 << entry_shift,
                                   barred_exits = 15 << exit_shift, slippery = 1 << 28, crumbling = 1 << 29;

    static constexpr std::uint32_t fence(Direction side) {
        return 1U << (exit_shift + side) | 1U << (entry_shift + opposite(side));
    }

    std::uint32_t bits_ = 0;
};

}  // namespace keymaze
