#include "tour/stops_on_the_way.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>

namespace keymaze {

StopsOnTheWay::StopsOnTheWay(TourProblem problem, Watchdog& watchdog)
    : problem_(std::move(problem)), kept_(problem_.size) {
    std::iota(kept_.begin(), kept_.end(), 0);
    if (problem_.has_precedences()) return;
    for (Stop stop = 1;
         stop < problem_.end() && kept_.size() > 4 && watchdog.is_on(Technique::stops_on_the_way); ++stop) {
        watchdog.spend(40 * kept_.size());
        if (is_on_the_way(stop) && watchdog.fires(Technique::stops_on_the_way))
            std::erase(kept_, dropped_.emplace_back(stop));
    }
}

/// It is if some stops lie *beyond* it: it is on a shortest way to each of those from each of the rest. A
/// tour starts among the rest, so one of its legs is such a way.
bool StopsOnTheWay::is_on_the_way(Stop stop) const {
    std::vector<Stop> beyond, rest{0};
    std::ranges::copy_if(kept_, std::back_inserter(beyond),
                         [&](Stop other) { return other != 0 && other != stop; });
    while (!rest.empty() && !beyond.empty()) {
        const Stop from = rest.back();
        rest.pop_back();
        const auto is_past = [&](Stop to) {
            return problem_.cost(from, stop) + problem_.cost(stop, to) <= problem_.cost(from, to);
        };
        if (from == problem_.end()) continue;
        std::ranges::remove_copy_if(beyond, std::back_inserter(rest), is_past);
        std::erase_if(beyond, std::not_fn(is_past));
    }
    return !beyond.empty() && !is_a_short_cut(stop);
}

/// A leg may not cross a single-use cell, so the way by a stop can be shorter than the direct one. Such a
/// stop must stay.
bool StopsOnTheWay::is_a_short_cut(Stop stop) const {
    return std::ranges::any_of(kept_, [&](Stop from) {
        return std::ranges::any_of(kept_, [&](Stop to) {
            return from != stop && to != stop && from != to && from != problem_.end() && to != 0 &&
                   problem_.cost(from, stop) + problem_.cost(stop, to) < problem_.cost(from, to);
        });
    });
}

Tour StopsOnTheWay::put_back(Tour tour) const {
    for (Stop& stop : tour) stop = kept_[stop];
    for (const Stop stop : dropped_ | std::views::reverse) {
        const auto detour = [&](std::size_t next) {
            return problem_.cost(tour[next - 1], stop) + problem_.cost(stop, tour[next]) -
                   problem_.cost(tour[next - 1], tour[next]);
        };
        std::size_t best = 1;
        for (std::size_t next = 2; next < tour.size(); ++next)
            best = detour(next) < detour(best) ? next : best;
        tour.insert(tour.begin() + best, stop);
    }
    return tour;
}

}  // namespace keymaze
