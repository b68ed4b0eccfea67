#pragma once

#include "search/watchdog.hpp"
#include "tour/tour_problem.hpp"

namespace keymaze {

/// A good tour that heeds the precedences, and is often the best. It proves nothing.
///
/// This is iterated local search (Martin, Otto and Felten, 1991). Stretches of the tour are turned round or
/// exchanged for as long as that gains, and then the tour is given a seeded kick, `kicks` times over. Throws
/// `LimitReached`.
Tour find_good_tour(const TourProblem& problem, std::size_t kicks, Watchdog& watchdog);

}  // namespace keymaze
