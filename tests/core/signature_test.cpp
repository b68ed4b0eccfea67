// The signature of the search: answers, routes and work counts on seeded mazes. A change that is meant to
// leave the search alone must leave signature.txt alone. One that is not rewrites it with `./dev signature`,
// and says why in its commit.
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/strings.hpp"
#include "keymaze/check.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"
#include "support/expect.hpp"
#include "support/mechanics.hpp"

namespace keymaze::test {
namespace {

/// FNV-1a, since the standard library's hash differs between its makers.
class Digest {
public:
    void add(std::string_view text) {
        for (const char byte : concat(text, '\n'))
            hash_ = (hash_ ^ static_cast<unsigned char>(byte)) * 16'777'619;
    }
    std::uint32_t value() const { return hash_; }

private:
    std::uint32_t hash_ = 2'166'136'261;
};

std::string solving_line(std::string_view name, const std::vector<Maze>& mazes,
                         Method method = Method::automatic) {
    Digest answers, routes;
    Stats work;
    Solver solver;
    for (const Maze& maze : mazes) {
        const Solution solution = solver.solve(maze, {true, method});
        answers.add(concat(solution.steps.value_or(-1)));
        routes.add(solution.route);
        for (const auto count : {&Stats::cells, &Stats::tiles, &Stats::rectangles, &Stats::states})
            work.*count += solution.stats.*count;
    }
    return concat(name, ": ", mazes.size(), " mazes, answers ", answers.value(), ", routes ", routes.value(),
                  ", ", work.cells, " cells, ", work.tiles, " tiles, ", work.rectangles, " rectangles, ",
                  work.states, " states\n");
}

std::string checking_line(std::string_view name, const std::vector<Maze>& mazes) {
    Digest verdicts, routes, findings;
    for (const Maze& maze : mazes) {
        const Report report = check(maze);
        verdicts.add(concat(report.steps.value_or(-1), report.softlock ? " stuck" : ""));
        if (report.softlock) routes.add(report.softlock->route);
        for (const Finding& finding : report.findings) findings.add(finding.type);
    }
    return concat(name, ": ", mazes.size(), " mazes, verdicts ", verdicts.value(), ", routes ",
                  routes.value(), ", findings ", findings.value(), '\n');
}

std::vector<Maze> generated(Format format, const char* family, int side, int keys, int cases,
                            const ReadOptions& reading = {}) {
    return parse(generate({format, family, side, side, keys, cases, 1, true}), reading);
}

std::vector<Maze> mixed(Spending spending, int walkers) {
    Random random(walkers);
    std::vector<Maze> mazes;
    mazes.reserve(60);
    for (int i = 0; i < 60; ++i)
        mazes.push_back(random_maze({static_cast<Goal>(i % 3), spending, walkers, 4, 7, 12}, random));
    return mazes;
}

/// Spent keys in the open, and a door for each on the way out: the errand bound's kind of maze.
Maze doors_in_a_row(int keys) {
    Random random(keys);
    MazeBuilder builder(40, 40);
    const Kind kind = builder.kind("key", /*spent=*/true);
    for (int x = 1; x < 40; ++x) builder.wall({x, 38});
    for (int i = 0; i < keys; ++i) builder.key({random.below(40), 1 + 2 * i}, kind).door({1 + i, 39}, kind);
    return builder.start({20, 0}).exit({39, 39}).build();
}

std::string signature() {
    std::string text;
    for (const char* family : {"open", "sparse", "dense", "rooms", "maze", "braid", "snake", "halls"})
        text += solving_line(concat("one kind, ", family), generated(Format::escape, family, 150, 5, 8));
    text += solving_line("legs", generated(Format::door, "random", 30, 1, 10), Method::legs);
    text += solving_line("marking", generated(Format::door, "random", 30, 1, 10), Method::marking);
    text += solving_line("two-wave", generated(Format::door, "random", 30, 1, 10), Method::two_wave);
    for (const char* family : {"maze", "hub", "braid", "sparse", "open"})
        text += solving_line(concat("every kind, ", family), generated(Format::letters, family, 41, 20, 6));
    for (const char* family : {"rooms", "braid"}) {
        text += solving_line(concat("many copies, ", family), generated(Format::keytask, family, 60, 30, 6));
        text += solving_line(concat("spent, ", family),
                             generated(Format::keytask, family, 30, 12, 6, {.spend_keys = true}));
    }
    text += solving_line("doors in a row", {doors_in_a_row(9), doors_in_a_row(12), doors_in_a_row(14)});
    for (const int walkers : {1, 2, 3}) {
        text += solving_line(concat("mixed, walkers ", walkers), mixed(Spending::some, walkers));
        text += checking_line(concat("checked, walkers ", walkers), mixed(Spending::all, walkers));
    }
    for (std::size_t one = 0; one <= mechanic_names.size(); ++one) {
        const bool is_all = one == mechanic_names.size();
        const std::string name(is_all ? "all mechanics" : mechanic_names[one]);
        Random random(one);
        std::vector<Maze> mazes;
        mazes.reserve(40);
        for (int i = 0; i < 40; ++i)
            mazes.push_back(random_maze(is_all ? Mechanics().set() : Mechanics().set(one), random));
        text += solving_line(name, mazes) + checking_line(name + ", checked", mazes);
    }
    return text;
}

TEST(Signature, IsThatOnRecord) {
    const char* const file = KEYMAZE_SOURCE_DIR "/tests/core/signature.txt";
    const std::string found = signature();
    if (std::getenv("KEYMAZE_NEW_SIGNATURE") != nullptr) std::ofstream(file) << found;
    EXPECT_EQ((std::stringstream() << std::ifstream(file).rdbuf()).str(), found);
}

}  // namespace
}  // namespace keymaze::test
