#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// A state is a few words, which `Task` lays out: the flags, each walker's position, and the variables.
using State = std::span<const std::uint64_t>;
using MutableState = std::span<std::uint64_t>;
using PackedState = std::vector<std::uint64_t>;

/// A flag is a variable that starts as false and that an effect can only make true, such as "a red key has
/// been picked up". A guard can only ask for a flag to be true. All flags share the first word of a state.
using FlagSet = std::uint64_t;
inline constexpr int max_flags = 64;

constexpr FlagSet flag_bit(int flag) { return FlagSet{1} << flag; }
inline FlagSet flags_of(State state) { return state[0]; }

/// The bits of a state that hold one number. A field with no bits always reads as 0.
class BitField {
public:
    BitField() = default;
    BitField(std::uint32_t word, int shift, int bits) : word_(word), shift_(shift), bits_(bits) {}

    std::int64_t get(State state) const { return static_cast<std::int64_t>(state[word_] >> shift_ & mask()); }
    void set(MutableState state, std::uint64_t value) const {
        assert(value <= mask());
        state[word_] = (state[word_] & ~(mask() << shift_)) | value << shift_;
    }
    /// Sets all of its bits, for a mask over states.
    void fill(MutableState state) const { state[word_] |= mask() << shift_; }

private:
    std::uint64_t mask() const { return (std::uint64_t{1} << bits_) - 1; }

    std::uint32_t word_ = 0;
    std::uint8_t shift_ = 0, bits_ = 0;
};

}  // namespace keymaze
