// The travelling salesman's code, beside a table over all sets of stops.

#include <gtest/gtest.h>

#include <numeric>

#include "support/expect.hpp"
#include "tour/branch_and_cut.hpp"
#include "tour/local_search.hpp"
#include "tour/stops_on_the_way.hpp"

namespace keymaze::test {
namespace {

using Cost = TourProblem::Cost;

/// Held and Karp's table.
Cost least_by_sets(const TourProblem& problem) {
    const unsigned sets = 1U << problem.end();
    std::vector<Cost> least(std::size_t{sets} * problem.size, problem.impossible);
    least[problem.size] = 0;
    for (unsigned set = 1; set < sets; set += 2) {
        std::uint64_t given = 0;
        for_each_bit(set, [&](int stop) { given |= problem.precedences[stop].gives; });
        for_each_bit((sets - 1) & ~set, [&](int to) {
            Cost& best = least[(set | 1U << to) * problem.size + to];
            if (problem.precedences[to].needs & ~given) return;
            for_each_bit(set, [&](int from) {
                best = std::min(best, least[set * problem.size + from] + problem.cost(from, to));
            });
        });
    }
    Cost best = problem.impossible;
    for (Stop last = 1; last < problem.end(); ++last)
        best = std::min(best, least[(sets - 1) * problem.size + last] + problem.cost(last, problem.end()));
    return best;
}

enum class Flavour : std::uint8_t { grid, sparse_graph, one_way, impossible_legs, precedences };

/// The sparse graphs have long corridors, on which the relaxation is weak.
TourProblem random_problem(Flavour flavour, Random& random) {
    TourProblem problem(random.between(4, 11));
    problem.impossible = 10'000;
    std::vector<Cell> cells(problem.size);
    for (Cell& cell : cells) cell = {random.below(7), static_cast<int>(&cell - cells.data()) * 3 % 7};
    std::ranges::fill(problem.costs, 100);
    for (Stop a = 0; a < problem.size; ++a) {
        for (Stop b = 0; b < a; ++b) {
            if (flavour == Flavour::grid)
                problem.cost(a, b) = problem.cost(b, a) = manhattan(cells[a], cells[b]);
            if (flavour == Flavour::grid || (b + 1 != a && !random.chance(20))) continue;
            problem.cost(a, b) = problem.cost(b, a) = random.between(1, 5);
            if (flavour == Flavour::one_way && random.chance(30)) problem.cost(b, a) += random.between(1, 9);
        }
    }
    for (Stop by = 0; by < problem.size; ++by) {
        for (Stop a = 0; a < problem.size; ++a) {
            for (Stop b = 0; b < problem.size; ++b)
                problem.cost(a, b) = std::min(problem.cost(a, b), problem.cost(a, by) + problem.cost(by, b));
        }
    }
    for (Cost& cost : problem.costs)
        cost = flavour == Flavour::impossible_legs && random.chance(40) ? problem.impossible : cost;
    for (Stop stop = 1; flavour == Flavour::precedences && stop < problem.end(); ++stop)
        problem.precedences[stop] = {random.next() & random.next() & low_bits(stop) & ~1ULL,
                                     std::uint64_t{1} << stop};
    return problem;
}

Tour in_order_of_number(const TourProblem& problem) {
    Tour tour(problem.size);
    std::iota(tour.begin(), tour.end(), 0);
    return tour;
}

class Tours : public testing::Test {
protected:
    static void expect_a_tour(const TourProblem& problem, const Tour& tour) {
        EXPECT_TRUE(std::ranges::is_permutation(tour, in_order_of_number(problem)));
        EXPECT_TRUE(tour.front() == 0 && tour.back() == problem.end() && problem.is_in_order(tour));
    }

    const Limits no_limits{};
    Watchdog watchdog{no_limits};
    Random random{seed(22)};
};

/// It begins with a poor tour, so that it must find the best as well as prove it.
TEST_F(Tours, BranchAndCutFindsTheLeastAndNoBoundRunsOver) {
    for (int round = 0; round < setting("KEYMAZE_MAZES", 1500) && !HasFailure(); ++round) {
        const TourProblem problem = random_problem(static_cast<Flavour>(round % 5), random);
        const Cost least = least_by_sets(problem);
        Tour tour = in_order_of_number(problem);
        Cost proved = 0;
        const auto on_bound = [&](Cost bound) { EXPECT_LE(proved = bound, least) << "round " << round; };
        find_best_tour(problem, tour, problem.impossible, on_bound, watchdog);
        EXPECT_EQ(proved, least) << "round " << round;
        EXPECT_EQ(std::min(problem.cost(tour), problem.impossible), least) << "round " << round;
        expect_a_tour(problem, tour);
    }
    EXPECT_GT(watchdog.progress.states, 100U) << "it has hardly branched";
}

TEST_F(Tours, LocalSearchKeepsTheOrderAndMostlyFindsTheLeast) {
    constexpr int rounds = 300;
    int least = 0;
    for (int round = 0; round < rounds; ++round) {
        const TourProblem problem = random_problem(static_cast<Flavour>(round % 5), random);
        const Tour tour = find_good_tour(problem, /*kicks=*/50, watchdog);
        expect_a_tour(problem, tour);
        least += std::min(problem.cost(tour), problem.impossible) == least_by_sets(problem);
    }
    EXPECT_GT(least, rounds * 9 / 10);
}

TEST_F(Tours, StopsOnTheWayChangeNoCost) {
    std::size_t dropped = 0;
    for (int round = 0; round < 600 && !HasFailure(); ++round) {
        const TourProblem problem = random_problem(static_cast<Flavour>(round % 4), random);
        const StopsOnTheWay on_the_way(problem, watchdog);
        const TourProblem rest = on_the_way.rest();
        dropped += problem.size - rest.size;
        EXPECT_EQ(least_by_sets(rest), least_by_sets(problem)) << "round " << round;
        const Tour tour = find_good_tour(rest, /*kicks=*/0, watchdog);
        expect_a_tour(problem, on_the_way.put_back(tour));
        EXPECT_LE(problem.cost(on_the_way.put_back(tour)), rest.cost(tour)) << "round " << round;
    }
    EXPECT_GT(dropped, 200U);
}

}  // namespace
}  // namespace keymaze::test
