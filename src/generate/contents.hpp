#pragma once

#include "generate/problem.hpp"

namespace keymaze::contest {

enum class Density : std::uint8_t {
    few,    ///< A handful of things, of a few kinds.
    most,   ///< As many as the limits allow, where they say.
    crowd,  ///< Up to half of the cells, of whatever costs a search nothing.
};

/// The things for one maze, as codes, within a problem's counts and `room` cells. Nothing if this draw
/// could not meet the counts. Unless the limits demand it, they are never so many that an exact answer is
/// slow.
std::optional<std::string> choose_contents(const Problem& problem, std::int64_t room, Density density,
                                           std::optional<int> keys, Random& random);

}  // namespace keymaze::contest
