#pragma once

#include <vector>

#include "search/watchdog.hpp"
#include "tour/tour_problem.hpp"

namespace keymaze {

/// Finds stops that every tour passes for nothing, such as a gem at the mouth of a dead end that holds
/// another. They need no place in the problem.
class StopsOnTheWay {
public:
    /// It leaves alone a problem that has precedences. Throws `LimitReached`.
    StopsOnTheWay(TourProblem problem, Watchdog& watchdog);

    /// The problem of the other stops. There are at least four, if the whole has so many.
    TourProblem rest() const { return problem_.among(kept_); }
    /// Turns a tour of the rest into one of the whole that costs the same.
    Tour put_back(Tour tour) const;

private:
    bool is_on_the_way(Stop stop) const;
    bool is_a_short_cut(Stop stop) const;

    TourProblem problem_;
    std::vector<Stop> kept_, dropped_;
};

}  // namespace keymaze
