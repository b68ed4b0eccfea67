#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace keymaze {

using Stop = std::uint32_t;
/// Every stop once, from the first stop to the last.
using Tour = std::vector<Stop>;

/// A travelling salesman's path: the cheapest order in which to visit some stops. Stop 0 is the start, and
/// the last stop is the end. This folder knows nothing of mazes.
struct TourProblem {
    using Cost = std::int64_t;
    /// No leg may cost more, so that sums of costs stay exact.
    static constexpr Cost greatest_cost = 1 << 22;

    /// A stop comes after each that gives a bit which it needs. No two stops give the same bit.
    struct Precedence {
        std::uint64_t needs = 0, gives = 0;
    };

    explicit TourProblem(Stop its_size)
        : size(its_size), costs(std::size_t{size} * size), precedences(size) {}

    Stop size;
    std::vector<Cost> costs;              ///< By the stop that is left, then by the next.
    std::vector<Precedence> precedences;  ///< By stop.
    /// The cost of a leg that cannot be taken. It is more than that of any tour without such a leg.
    Cost impossible = greatest_cost;

    Stop end() const { return size - 1; }
    Cost& cost(Stop from, Stop to) { return costs[std::size_t{from} * size + to]; }
    Cost cost(Stop from, Stop to) const { return costs[std::size_t{from} * size + to]; }
    Cost cost(const Tour& tour) const {
        Cost sum = 0;
        for (std::size_t i = 1; i < tour.size(); ++i) sum += cost(tour[i - 1], tour[i]);
        return sum;
    }
    bool has_precedences() const { return std::ranges::any_of(precedences, &Precedence::needs); }
    bool is_in_order(const Tour& tour) const {
        std::uint64_t given = 0;
        return std::ranges::all_of(tour, [&](Stop stop) {
            return !(precedences[stop].needs & ~std::exchange(given, given | precedences[stop].gives));
        });
    }
    /// The problem of some of the stops, among which are the first and the last.
    TourProblem among(const std::vector<Stop>& stops) const {
        TourProblem part(stops.size());
        part.impossible = impossible;
        for (Stop from = 0; from < part.size; ++from) {
            part.precedences[from] = precedences[stops[from]];
            for (Stop to = 0; to < part.size; ++to) part.cost(from, to) = cost(stops[from], stops[to]);
        }
        return part;
    }
    /// Whether one stop can come straight after another in a tour of three stops or more.
    bool is_a_leg(Stop from, Stop to) const {
        return from != to && from != end() && to != 0 && to - from != end();
    }
};

}  // namespace keymaze
