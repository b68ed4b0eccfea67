// The plainest search that the library has, beside the usual one.

#include "keymaze/check.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"
#include "mechanics/compile.hpp"
#include "support/expect.hpp"
#include "support/solvers.hpp"
#include "task/relaxed_reach.hpp"

namespace keymaze::test {
namespace {

TEST(General, AgreesWithTheSpecialistsAndTheNaiveSearch) {
    Random random(seed(1));
    Solver general = plainest_solver();
    int solved = 0, softlocks = 0;
    for (int round = 0; round < 4000; ++round) {
        const int walkers = round % 7 == 0 ? 2 : 1, kinds = round % 4 == 0 ? 1 : 3;
        const Mix mix{static_cast<Goal>(round % 3), static_cast<Spending>(round / 3 % 3), walkers, kinds, 5,
                      walkers == 1 ? 9 : 5};
        const Maze maze = random_maze(mix, random);
        const Report special = check(maze), report = check(maze, {}, general);
        ASSERT_EQ(special.steps, naive::least_steps(maze)) << shown(maze);
        ASSERT_TRUE(is_right(maze, general.solve(maze, {.route = true}), special.steps));
        ASSERT_EQ(report.finishable, special.finishable) << shown(maze);
        ASSERT_EQ(report.softlock.has_value(), special.softlock.has_value()) << shown(maze);
        ASSERT_TRUE(!report.softlock || naive::is_lost_after(maze, report.softlock->route)) << shown(maze);
        solved += special.steps.has_value();
        softlocks += report.softlock.has_value();
    }
    EXPECT_GT(solved, 1500);
    EXPECT_GT(softlocks, 20);
}

TEST(General, AgreesWithTheGraphSearchOnMazesTooLargeForTheNaiveOne) {
    Random random(seed(2));
    Solver general =
               solver_without({Technique::one_key_kernels, Technique::grid_contraction,
                               Technique::forced_pairs, Technique::dominated_doors, Technique::spanning_bound,
                               Technique::landmark_bound, Technique::door_search, Technique::monotone_proof}),
           long_search = long_search_solver();
    const int count = setting("KEYMAZE_MAZES", 600);
    int solved = 0;
    for (int round = 0; round < count; ++round) {
        const int walkers = round % 7 == 0 ? 2 : 1;
        const Mix mix{static_cast<Goal>(round % 5),
                      static_cast<Spending>(round / 5 % 3),
                      walkers,
                      5,
                      12 - 3 * walkers,
                      20,
                      round % 2 == 0};
        const Maze maze = random_maze(mix, random);
        const Report truth = check(maze, {}, general), report = check(maze);
        ASSERT_EQ(report.steps, truth.steps) << shown(maze);
        ASSERT_EQ(report.softlock.has_value(), truth.softlock.has_value()) << shown(maze);
        ASSERT_TRUE(is_right(maze, long_search.solve(maze, {.route = true}), truth.steps));
        solved += truth.steps.has_value();
    }
    EXPECT_GT(solved, count / 4);
}

TEST(General, ALongSlideThroughDoorsTakesLinearWork) {
    constexpr int doors = 5000;
    MazeBuilder builder(doors + 3, 1);
    builder.start({0, 0}).key({1, 0}, builder.kind("a")).exit({doors + 2, 0});
    for (int x = 2; x < doors + 2; ++x)
        builder.put({x, 0}, {.role = Role::door, .kind = "a", .ground = {.slippery = true}});
    const Maze maze = builder.build();
    EXPECT_EQ(solve(maze).steps, 2);
    const Task task = compile(Rules(maze.data()));
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    EXPECT_LT(RelaxedReach(task, task.first_state(), watchdog).work(), 100U * doors);
}

/// A search for a cause runs under a budget of work, which may end it at any point.
TEST(General, APlannerWorksAgainAfterABudgetHasCutItShort) {
    const Maze maze = parse(generate({Format::letters, "braid", 41, 41, 26, 1, 2, true})).front();
    Solver solver = long_search_solver();
    int cut_short = 0;
    for (std::uint64_t work = 1; work < 100'000'000; work = 3 * work + 500'000) {
        const Limits limits{.memory_bytes = 100 << 20};
        Watchdog watchdog(limits);
        Task task = compile(Rules(maze.data()));
        Result result;
        cut_short +=
            !watchdog.within_budget(work, [&] { solver.engine().planner.solve(task, watchdog, result); });
        EXPECT_NO_THROW(watchdog.reserve_memory(100 << 20)) << "some memory is still counted";
    }
    EXPECT_GT(cut_short, 1);
    EXPECT_EQ(solver.solve(maze).steps, solve(maze).steps);
}

/// Each gate would cost a flood of the whole field.
TEST(General, AShortSearchDoesNotWaitForEveryMacroMove) {
    for (const int keys : {0, 14}) {
        Random random(seed(keys));
        MazeBuilder builder(100, 100);
        builder.start({0, 0}).exit({99, 99}).goal(Goal::keys_then_exit).key({99, 0}, builder.kind("first"));
        for (int y = 1; y <= 60; ++y)
            builder.put({random.below(100), y},
                        {.role = y % 2 == 0 ? Role::gate : Role::switch_, .kind = concat(y % 10 / 2)});
        for (int key = 0; key < keys; ++key)
            builder.key({random.below(100), 70 + key}, builder.kind(concat(key)));
        const Maze maze = builder.build();
        const Solution eager = solver_without({Technique::dense_search, Technique::presolve}).solve(maze);
        Solver usual = solver_without({Technique::dense_search});
        const Solution solution = usual.solve(maze, {.route = true});
        EXPECT_TRUE(usual.engine().techniques.has_fired(Technique::presolve));
        EXPECT_EQ(solution.steps, eager.steps);
        EXPECT_EQ(replay(maze, solution.route).cost, eager.steps);
        EXPECT_TRUE(keys > 0 || 4 * solution.stats.cells < eager.stats.cells);
    }
}

TEST(General, TheSolutionNamesWhatRan) {
    EXPECT_EQ(solve(from_rows({"a..@..A>"})).solvers, "one-key");
    EXPECT_EQ(solve(from_rows({"ab@AB>"})).solvers, "graph");
    EXPECT_EQ(solver_without({Technique::one_key_kernels}).solve(from_rows({"a..@..A>"})).solvers, "graph");

    MazeBuilder builder(5, 1);
    builder.start({0, 0}).exit({2, 0}).wall({3, 0}).put({4, 0}, {.ground = {.slippery = true}});
    EXPECT_EQ(solve(builder.build()).solvers, "reduce,one-key");
    EXPECT_EQ(solve(builder.put({1, 0}, {.ground = {.slippery = true}}).build()).solvers, "reduce,dense");
}

}  // namespace
}  // namespace keymaze::test
