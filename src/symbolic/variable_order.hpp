#pragma once

#include <cstdint>
#include <vector>

namespace keymaze {

/// A move between two places, which may be the same, and the variables that it uses.
struct Link {
    std::uint32_t from, to;
    std::vector<std::uint32_t> variables{};
};

/// An order for the levels of a decision diagram, from the root down. It has each variable that some link
/// uses, and each place, as its number plus `variables`. Links must lead from place 0 to the other places.
///
/// A diagram must remember across each level whatever ties the levels above to those below. So the places are
/// listed depth first, with the largest branch last, which leaves few branches open at a time. A variable
/// goes just below the last place that uses it. One that many places use, such as the number of keys in hand,
/// goes to the bottom.
std::vector<std::uint32_t> order_variables(std::uint32_t variables, std::uint32_t places,
                                           const std::vector<Link>& links);

}  // namespace keymaze
