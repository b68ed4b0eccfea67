// Finds the inequalities that every tour obeys and a fractional solution does not.
#pragma once

#include <span>
#include <vector>

#include "search/watchdog.hpp"
#include "tour/tour_problem.hpp"

namespace keymaze {

/// In increasing order.
using StopSet = std::vector<Stop>;

/// Holds for a closed tour if the legs that lie inside each of the sets, all added up, are from `least` to
/// `most`. A leg counts the same in either direction.
struct LegCount {
    std::vector<StopSet> sets;
    int least = 0, most = 0;

    friend auto operator<=>(const LegCount&, const LegCount&) = default;
};

/// How much of the leg between two stops a solution uses.
struct UsedLeg {
    Stop a, b;
    double share;
};

struct Separation {
    /// That the solution breaks, the worst first.
    std::vector<LegCount> cuts;
    /// The sets whose borders the solution crosses between two and four times, which no tour does. Those
    /// nearest to three are first.
    std::vector<StopSet> branches;
};

/// The cuts are of two kinds:
///
/// - *subtours* (Dantzig, Fulkerson and Johnson, 1954): k stops have at most k - 1 legs among them;
/// - *combs* (Grötschel and Padberg, 1979), which say that a tour leaves a set as often as it enters it, so
///   it cannot cross the set's border an odd number of times.
///
/// The legs of each stop must add up to 2. `seed` varies what is found. Throws `LimitReached`.
Separation separate(Stop stops, std::span<const UsedLeg> legs, std::uint32_t seed, Watchdog& watchdog);

/// A set and the rest of the stops have the same border, and the smaller of the two has fewer legs inside.
StopSet smaller_side(StopSet set, Stop stops);

/// How often a solution crosses the border of a set.
double crossings(const StopSet& set, Stop stops, std::span<const UsedLeg> legs);

}  // namespace keymaze
