#pragma once

#include "tour/separation.hpp"

namespace keymaze {

/// The cuts that a solution breaks by putting stops out of order (Balas, Fischetti and Pulleyblank, 1995).
///
/// Suppose that a key must come before a gem, and that a set has the start and the gem, but neither the key
/// nor the end. A closed tour then crosses its border at least four times: out to the key, back to the gem,
/// out to the end, and home. If the solution is a whole tour that is out of order, a cut is always found.
/// Throws `LimitReached`.
std::vector<LegCount> find_precedence_cuts(const TourProblem& problem, std::span<const UsedLeg> legs,
                                           Watchdog& watchdog);

}  // namespace keymaze
