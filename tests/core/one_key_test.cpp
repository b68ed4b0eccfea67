#include <map>

#include "engine/engine.hpp"
#include "overlays/fields.hpp"
#include "support/expect.hpp"

namespace keymaze::test {
namespace {

const Mix one_kind{.most_kinds = 1, .longest_side = 14};

Mix any_goal(Random& random) {
    Mix mix = one_kind;
    mix.goal = random.pick(std::array{Goal::exit, Goal::exit, Goal::keys, Goal::keys_then_exit});
    return mix;
}

TEST(OneKey, EveryMethodAgreesWithTheNaiveSearch) {
    Random random(seed(1));
    Solver solver;
    int solved = 0;
    for (int round = 0; round < 3000; ++round) {
        const Maze maze = random_maze(one_kind, random);
        const auto steps = naive::least_steps(maze);
        solved += steps.has_value();
        for (const Method method : {Method::automatic, Method::legs, Method::marking, Method::two_wave}) {
            ASSERT_TRUE(is_right(maze, solver.solve(maze, {true, method}), steps)) << name_of(method);
            ASSERT_EQ(solver.solve(maze, {false, method}).steps, steps) << name_of(method) << shown(maze);
        }
    }
    EXPECT_GT(solved, 1000);
    EXPECT_LT(solved, 2700);
}

TEST(OneKey, EachKernelAndHandOverAgreesWithTheNaiveSearch) {
    Random random(seed(2));
    Engine engine;
    std::map<std::string, int> kernels_used;
    for (int round = 0; round < 3000; ++round) {
        Mix mix = any_goal(random);
        if (round % 5 == 0) mix.longest_side = 50;
        const Maze maze = random_maze(mix, random);
        const auto steps = naive::least_steps(maze);
        kernels_used["lattice"] += find_lattice(maze.data().open).has_value();
        for (const std::uint64_t rectangles : {0, 3, 12, 1'000'000}) {
            const std::uint64_t steps_a_tile = random.pick(std::array{0, 1, 1'000'000});
            engine.planner.one_key.tuning = {rectangles, steps_a_tile, random.chance(70),
                                             static_cast<std::size_t>(random.between(1, 40))};
            const Solution solution = engine.solve(maze, {.route = true});
            const Stats& work = solution.stats;
            const std::string used =
                concat(work.rectangles > 0 ? "R" : "", work.tiles > 0 ? "T" : "", work.cells > 0 ? "C" : "");
            ASSERT_TRUE(is_right(maze, solution, steps)) << used;
            ASSERT_EQ(engine.solve(maze, {}).steps, steps) << used << shown(maze);
            ++kernels_used[used];
        }
    }
    for (const char* used : {"R", "T", "C", "RT", "RC", "TC", "RTC", "lattice"})
        EXPECT_GT(kernels_used[used], 100) << used;
}

TEST(OneKey, EveryInstructionSetGivesTheSameRouteAtAwkwardWidths) {
    Random random(seed(3));
    std::vector<Engine> engines;
    for (int simd = 0; simd <= static_cast<int>(supported_simd()); ++simd)
        engines.emplace_back(kernels_for(static_cast<Simd>(simd)));
    for (const int length : {5, 61, 62, 63, 64, 65, 126, 127, 128, 129, 510, 511, 512, 513}) {
        for (int round = 0; round < 60; ++round) {
            const int breadth = random.pick(std::array{1, 2, 3, 5, 9});
            const Maze maze = round % 3 == 0 ? random_maze(one_kind, breadth, length, random)
                                             : random_maze(one_kind, length, breadth, random);
            const auto steps = naive::least_steps(maze);
            for (const auto budget :
                 std::array<std::optional<std::uint64_t>, 3>{std::nullopt, 0, 1'000'000}) {
                std::optional<std::string> route;
                for (Engine& engine : engines) {
                    engine.planner.one_key.tuning = {budget, round % 2 * 1000};
                    const Solution solution = engine.solve(maze, {.route = true});
                    ASSERT_TRUE(is_right(maze, solution, steps));
                    ASSERT_EQ(solution.route, route.value_or(solution.route)) << shown(maze);
                    route = solution.route;
                }
            }
        }
    }
}

TEST(OneKey, LargerMazesWithManyKeysAgreeWithAPlainMethod) {
    Random random(seed(4));
    Solver solver;
    for (int round = 0; round < 250; ++round) {
        const Maze maze = random_maze(
            {.most_kinds = 1, .most_keys = round % 5 == 0 ? 200 : 8, .longest_side = 160}, random);
        ASSERT_TRUE(is_right(maze, solver.solve(maze, {.route = true}),
                             solver.solve(maze, {false, Method::two_wave}).steps));
    }
}

TEST(OneKey, ARouteMayBeLongerThanTheStepsThatAQueueEntryHolds) {
    constexpr int length = (1 << 22) + 1000;
    const Maze maze = from_rows({"P" + std::string(length, '.') + "KE"});
    EXPECT_EQ(solve(maze).steps, length + 2);
}

TEST(OneKey, TheNamedMethodsRefuseOtherMazes) {
    for (const Maze& maze : {from_rows({"@ab>"}), from_rows({"@@a>"}), from_rows({"@a"}),
                             from_rows({"@aA>"}, {.spend_keys = true})}) {
        expect_error([&] { solve(maze, {.method = Method::legs}); }, "needs one walker");
    }
}

TEST(Fields, NoWaveOfANamedMethodSpreadsThroughTheExit) {
    const Maze maze = from_rows({"K.SDE."});
    for (const Method method : {Method::legs, Method::marking}) {
        for (const Panel& panel : distance_panels(Rules(maze.data()), method))
            EXPECT_FALSE(panel.values->reaches({5, 0})) << panel.title;
    }
}

TEST(Fields, TheStepsToTheGoalFallByOneAlongAShortestRoute) {
    Random random(seed(5));
    for (int round = 0; round < 1500; ++round) {
        const Maze maze = random_maze(any_goal(random), random);
        const Solution solution = solve(maze, {.route = true});
        const Rules rules(maze.data());
        const auto to_goal = steps_to_goal(rules), from_start = steps_from_start(rules);
        const Cell start = std::ranges::find(maze.features(), Role::start, &Feature::role)->cell;
        ASSERT_EQ(to_goal[0][start], naive::least_steps(maze).value_or(-1)) << shown(maze);
        bool has_key = false;
        for (int steps = 0; const Step& step : replay(maze, solution.route).steps) {
            has_key |= step.event == Step::Event::picked_up_key && maze.goal() != Goal::keys;
            ASSERT_EQ(from_start[has_key][step.to], ++steps) << shown(maze);
            ASSERT_EQ(to_goal[has_key][step.to], *solution.steps - steps) << shown(maze);
        }
    }
}

}  // namespace
}  // namespace keymaze::test
