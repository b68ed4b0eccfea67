#pragma once

#include "generate/problem.hpp"

namespace keymaze::contest {

enum class Density : std::uint8_t {
    few,    ///< A handful of things, of a few kinds.
    most,   ///< As many things as the limits allow, where they give a maximum.
    crowd,  ///< Up to half of the cells, filled with things that add no states to a search.
};

/// Chooses the things for one maze, as `Symbols::code` bytes, within the problem's counts and `room` cells.
/// Returns nothing if this random draw could not meet the counts. Unless the limits demand it, the things are
/// never so many that an exact answer is slow.
std::optional<std::string> choose_contents(const Problem& problem, std::int64_t room, Density density,
                                           std::optional<int> keys, Random& random);

}  // namespace keymaze::contest
