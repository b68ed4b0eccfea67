#include "engine/engine.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"
#include "support/expect.hpp"

namespace keymaze::test {
namespace {

/// By each kind of contraction, with and without the tools of a long search.
testing::AssertionResult every_way_gives(const Maze& maze, std::optional<std::int64_t> steps) {
    static Engine engine;  // Shared, so that anything left over from the last maze shows.
    engine.techniques.turn_off(Technique::one_key_kernels);
    for (const bool by_waves : {false, true}) {
        for (const std::uint64_t short_search : {0, 1'000'000}) {
            engine.planner.graph.contraction.forced_waves = by_waves;
            engine.planner.graph.short_search = short_search;
            engine.planner.graph.contraction.forced_thinning = by_waves == (short_search == 0);
            auto result = is_right(maze, engine.solve(maze, {.route = true}), steps);
            if (!result) return result << "by waves: " << by_waves << ", short search: " << short_search;
        }
    }
    return is_right(maze, solve(maze, {.route = true}), steps);
}

class EachMix : public testing::TestWithParam<std::tuple<Goal, Spending, int>> {};

INSTANTIATE_TEST_SUITE_P(ManyKeys, EachMix,
                         testing::Combine(testing::Values(Goal::exit, Goal::keys, Goal::keys_then_exit),
                                          testing::Values(Spending::none, Spending::some, Spending::all),
                                          testing::Values(1, 2, 3)),
                         [](const auto& test) {
                             return concat("goal", static_cast<int>(std::get<0>(test.param)), "_spending",
                                           static_cast<int>(std::get<1>(test.param)), "_walkers",
                                           std::get<2>(test.param));
                         });

TEST_P(EachMix, AgreesWithTheNaiveSearch) {
    const auto [goal, spending, walkers] = GetParam();
    Random random(seed(10 * walkers + static_cast<int>(spending)));
    const Mix mix{goal, spending, walkers, 7 - walkers, 8 - walkers, std::array{11, 6, 4}[walkers - 1]};
    int solved = 0;
    for (int round = 0; round < 1000; ++round) {
        const Maze maze = random_maze(mix, random);
        const auto steps = naive::least_steps(maze);
        solved += steps.has_value();
        ASSERT_TRUE(every_way_gives(maze, steps));
    }
    EXPECT_GT(solved, 200);
}

TEST(ManyKeys, LongChainsOfKeysAgreeWithTheNaiveSearch) {
    for (const char* family : {"maze", "braid", "hub", "rooms", "dense"}) {
        for (const Maze& maze : parse(generate({Format::letters, family, 13, 17, 11, 60, 1, true}))) {
            ASSERT_TRUE(every_way_gives(maze, naive::least_steps(maze)));
        }
    }
}

TEST(ManyKeys, MazesOfSeveralTilesAgreeWithTheNaiveSearch) {
    Random random(seed(1));
    for (int round = 0; round < 300; ++round) {
        const int width = random.between(16, 50), height = random.between(16, 35);
        const Maze maze =
            random_maze({static_cast<Goal>(round % 3), Spending::some, 1, 3, 4}, width, height, random);
        ASSERT_TRUE(every_way_gives(maze, naive::least_steps(maze)));
    }
}

TEST(Pruning, AThickDoorCostsOneKey) {
    MazeBuilder builder(10, 1);
    const Kind kind = builder.kind("key", /*spent=*/true);
    builder.key({0, 0}, kind)
        .key({4, 0}, kind)
        .start({5, 0})
        .door(std::array<Cell, 2>{{{6, 0}, {8, 0}}}, kind)
        .exit({9, 0});
    EXPECT_TRUE(every_way_gives(builder.build(), 6));
}

TEST(ManyKeys, SixtyFourKindsInAChain) {
    MazeBuilder builder(2 + 2 * max_kinds, 1);
    builder.start({0, 0}).exit({1 + 2 * max_kinds, 0}).goal(Goal::keys_then_exit);
    for (int i = 0; i < max_kinds; ++i) {
        const Kind kind = builder.kind(concat("kind ", i), i % 2 == 0);
        builder.key({1 + 2 * i, 0}, kind).door({2 + 2 * i, 0}, kind);
    }
    EXPECT_TRUE(every_way_gives(builder.build(), 1 + 2 * max_kinds));
}

TEST(ManyKeys, EightWalkersShareTheirKeys) {
    EXPECT_TRUE(every_way_gives(from_rows({"@Gh#@Fg#@Ef#@De#@Cd#@Bc#@Ab#@.a"}), 16));
}

/// Each maze here is one on which a careless version of a rule gives a wrong answer.
struct Trap {
    const char* rule;
    Rows rows;
    TextOptions options;
    std::int64_t steps;
};

TEST(Pruning, AKeyBesideTheWayIsNotOnIt) {
    // With a cost the graph is one of macro-moves, in which no arc leads back to the start.
    MazeBuilder builder(5, 1);
    const Kind kind = builder.kind("key", /*spent=*/true);
    builder.key({0, 0}, kind)
        .put({1, 0}, {.ground = {.cost = 5}})
        .start({2, 0})
        .door({3, 0}, kind)
        .exit({4, 0});
    EXPECT_TRUE(every_way_gives(builder.build(), 14));
}

TEST(Pruning, NoRuleIsCareless) {
    const TextOptions spent{.spend_keys = true}, all_keys{.goal = Goal::keys_then_exit};
    const Trap traps[] = {
        {"a dead end that holds a key is not filled", {"a..@A>"}, {}, 8},
        {"a door stays if the way round it has a door too", {"#####", "a@A.>", "#.B.#"}, {}, 5},
        {"a door stays if the way round it is longer", {"b...", ">Cc@"}, spent, 3},
        {"a key that opens nothing still counts for the goal", {"a..@>"}, all_keys, 7},
        {"a key comes before another only if all of that one's copies need it", {"a@.", "cBb"}, spent, 5},
        {"a key is required only if every exit needs it",
         {">....@bB>", "#####.###", "#####.###", "#####aA>#"},
         {},
         3},
        {"an exit is not a way through", {"@>a", ".#.", "..."}, all_keys, 7},
        {"a second key matters where keys are spent", {"aa@AA>"}, spent, 7},
        {"a door that is open costs no second key", {"b.A@aB>"}, spent, 11},
        {"the landmarks need only as many keys as the easiest way has doors",
         {"a......@aAA>", "#######.###.", "#######.A..."},
         spent,
         10},
        {"a door with nothing behind it may be a shortcut", {"a@A>", "#.#.", "#.#.", "#..."}, spent, 4},
        {"a closet is worth its key if it holds two", {"aaAa@AA>"}, spent, 11},
        {"a key on the way to a door may be better spent before it", {"aaA@aAA>"}, spent, 12},
        {"walkers take turns only where there is no door", {"@Ab#@a"}, {}, 3},
        {"a room keeps a shortest way between each two of its ways out",
         {"a...b", "#...#", "#...#", "@...c"},
         {},
         13},
        {"an edge on a loop is no bridge", {"@ab", "c.."}, {}, 4},
        {"two edges between two nodes are a loop", {"##b.", "c.@."}, spent, 4},
        {"walkers that share a region share its keys", {"a@.....@b"}, {}, 2},
        {"a walk far from the exit may be another walker's", {"a@B@>"}, all_keys, 2},
        {"a kind with two keys needs only the better one", {"ba@a"}, {}, 2},
        {"two keys are kept apart only by one that must come between", {"ab@b"}, {}, 2},
        {"the walk to a key may pass one that need not come later", {"ab@a"}, spent, 2},
        {"a move that is dropped by the tree before it pays its key's penalty", {"b.e", ".@d", "a.c"}, {}, 8},
        {"the nearest key need not come first", {"b..@.a......c"}, {}, 15},
        {"floods that share their steps keep a later, shorter arrival",
         {"a.a.a.@.b.b.b", "######A######", "######B######", "######>######"},
         {},
         11},
    };
    for (const Trap& trap : traps) {
        const Maze maze = from_rows(trap.rows, trap.options);
        EXPECT_EQ(naive::least_steps(maze), trap.steps) << trap.rule;
        EXPECT_TRUE(every_way_gives(maze, trap.steps)) << trap.rule;
    }
}

TEST(Limits, AnyPointAtWhichASearchEndsGivesTrueBounds) {
    const Maze maze = parse(generate({Format::letters, "braid", 41, 41, 26, 1, 2, true})).front();
    const std::int64_t steps = *solve(maze).steps;
    int cut_short = 0;
    for (std::uint64_t bytes = 1000; bytes < 10'000'000; bytes += bytes / 2) {
        const Solution solution = solve(maze, {.route = true, .limits = {.memory_bytes = bytes}});
        if (solution.status != Status::limit) {
            EXPECT_TRUE(is_right(maze, solution, steps));
            continue;
        }
        ++cut_short;
        EXPECT_TRUE(solution.out_of_memory && !solution.steps);
        EXPECT_LE(solution.lower_bound, steps);
        if (!solution.best_steps) continue;
        EXPECT_GE(solution.best_steps, steps);
        EXPECT_EQ(std::ssize(solution.route), solution.best_steps);
        EXPECT_TRUE(naive::winning_cost(maze, solution.route));
    }
    EXPECT_GT(cut_short, 3);
}

/// Far too hard to finish: 64 kinds, four keys of each, in the open.
Maze endless_maze() {
    Random random(seed(1));
    MazeBuilder builder(64, 64);
    for (int i = 0; i < 4 * max_kinds; ++i)
        builder.key({i / 63 * 12 + random.below(12), 1 + i % 63}, builder.kind(concat(i % max_kinds)));
    return builder.start({0, 0}).build();
}

TEST(Limits, ProgressIsHeardAndAStopTokenEndsTheSearch) {
    std::stop_source source;
    Progress last;
    const auto stop_once_a_route_is_known = [&](const Progress& progress) {
        last = progress;
        if (progress.best_steps) source.request_stop();
    };
    const Maze maze = endless_maze();
    const Solution solution = solve(
        maze,
        {.route = true, .limits = {.stop = source.get_token(), .progress = stop_once_a_route_is_known}});
    EXPECT_EQ(solution.status, Status::limit);
    EXPECT_FALSE(solution.out_of_memory);
    EXPECT_GT(last.states, 0U);
    EXPECT_LT(solution.lower_bound, solution.best_steps);
    EXPECT_TRUE(naive::winning_cost(maze, solution.route));
}

TEST(Limits, ASolverWorksAgainAfterATimeLimit) {
    Solver solver;
    EXPECT_EQ(solver.solve(endless_maze(), {.limits = {.time = std::chrono::milliseconds(20)}}).status,
              Status::limit);
    EXPECT_EQ(solver.solve(from_rows({"b.A.@.a"})).steps, 8);
}

}  // namespace
}  // namespace keymaze::test
