#pragma once

#include <functional>

#include "search/watchdog.hpp"
#include "tour/tour_problem.hpp"

namespace keymaze {

/// Improves a tour until it is proved the cheapest, by branch and cut (Padberg
/// and Rinaldi, 1991). It does not look for a tour that costs `cutoff` or more.
///
/// It calls `on_bound` with each cost that no tour can beat. The last is the tour's own or the cutoff, unless
/// errors of rounding have kept it from a proof. The problem has at least four stops. Throws `LimitReached`.
void find_best_tour(const TourProblem& problem, Tour& tour, TourProblem::Cost cutoff,
                    const std::function<void(TourProblem::Cost)>& on_bound, Watchdog& watchdog);

}  // namespace keymaze
