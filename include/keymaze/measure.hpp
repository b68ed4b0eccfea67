// Numbers that say how a level plays. docs/repair.md defines them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "keymaze/solve.hpp"

namespace keymaze {

enum class Measure : std::uint8_t {
    steps,
    open_steps,
    rounds,
    reachable,
    regions,
    longest,
    walls_to_open,
    softlock
};

/// Each value is exact, or else is one of the two constants. `softlock` is 0 or 1.
class Measures {
public:
    /// The measure does not apply, or was not asked for; or a limit came before it was proved.
    static constexpr std::int64_t none = -1, unproved = -2;

    Measures() { values_.fill(none); }

    std::int64_t& operator[](Measure which) { return values_[static_cast<std::size_t>(which)]; }
    std::int64_t operator[](Measure which) const { return values_[static_cast<std::size_t>(which)]; }
    friend bool operator==(const Measures&, const Measures&) = default;

private:
    std::array<std::int64_t, 8> values_{};
};

struct MeasureOptions {
    std::vector<Measure> only{};  ///< By default all.
    Limits limits{};
};

Measures measure(const Maze& maze, const MeasureOptions& options = {});
/// The same, with a solver's scratch memory.
Measures measure(const Maze& maze, const MeasureOptions& options, Solver& solver);

}  // namespace keymaze
