#include <algorithm>

#include "bench.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"
#include "peers.hpp"

namespace keymaze::bench {
namespace {

constexpr std::array families{"open", "sparse", "dense", "rooms", "maze", "braid", "snake", "halls", "field"};

std::vector<Maze> escape_mazes(const char* family, int side, int count) {
    return parse(generate({Format::escape, family, side, side, 5, count, 1, /*solvable=*/true}));
}

double time_peer(const std::vector<Maze>& mazes, Answers& answers, Search (*prepare)(const Maze&)) {
    std::vector<Search> searches;
    std::ranges::transform(mazes, std::back_inserter(searches), prepare);
    return time_answers(searches, answers, [](const Search& search) { return search(); });
}

}  // namespace

void one_key() {
    print_head("Milliseconds for 50 `escape` mazes of 500x500 with 5 keys, once read:", "family", "auto",
               "with routes", "legs", "marking", "two-wave", "Boost.Graph", "libtcod");
    for (const char* family : families) {
        const std::vector<Maze> mazes = escape_mazes(family, 500, 50);
        Answers answers;
        const auto by = [&](Method method, bool route = false) {
            return figure(time_solver(mazes, answers, {route, method}));
        };
        print_row(family, by(Method::automatic), by(Method::automatic, true), by(Method::legs),
                  by(Method::marking), by(Method::two_wave),
                  figure(time_peer(mazes, answers, with_boost_graph)),
                  figure(time_peer(mazes, answers, with_libtcod)));
    }
}

void scale() {
    print_head("Nanoseconds a cell to read and solve `escape` mazes:", "family", "100 of 500x500",
               "4 of 5000x5000", "ratio");
    for (const char* family : families) {
        const auto time_a_cell = [&](int side, int count) {
            const std::string text =
                generate({Format::escape, family, side, side, 5, count, 1, /*solvable=*/true});
            Solver solver;
            const double time = best_time([&] {
                for (const Maze& maze : parse(text)) solver.solve(maze);
            });
            return time * 1e6 / count / side / side;
        };
        const double small = time_a_cell(500, 100), large = time_a_cell(5000, 4);
        print_row(family, figure(small), figure(large), figure(large / small));
    }
}

}  // namespace keymaze::bench
