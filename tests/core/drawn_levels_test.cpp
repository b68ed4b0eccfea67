// Levels with too many states for the naive twin, and the rules that make them quick.

#include <gtest/gtest.h>

#include "keymaze/check.hpp"
#include "keymaze/read.hpp"
#include "mechanics/compile.hpp"
#include "solve/fallback.hpp"
#include "support/drawn_levels.hpp"
#include "support/expect.hpp"
#include "support/mechanics.hpp"
#include "support/solvers.hpp"
#include "verify/trap_route.hpp"
#include "verify/verifier.hpp"

namespace keymaze::test {
namespace {

Maze level_of(const Rows& rows, std::optional<Goal> goal = {}) {
    static const Legend legend = Legend::load(KEYMAZE_SOURCE_DIR "/examples/mechanics.toml");
    std::string text;
    for (std::string row : rows) {
        row.resize(rows[0].size(), '#');
        text += row + '\n';
    }
    return parse(text, {.legend = legend, .goal = goal})[0];
}

void expect_as_the_naive_twin(const Maze& maze, Solver solver = {}) {
    const naive::Verdict truth = *naive::judge(maze);
    EXPECT_TRUE(is_right(maze, solver.solve(maze, {.route = true}), truth.steps));
    EXPECT_EQ(check(maze, {}, solver).softlock.has_value(), truth.trap_cost.has_value()) << shown(maze);
}

TEST(CarelessRules, ACrumblingCellIsIdleOnlyIfItLeadsNowhereNew) {
    for (const Rows& rows : {Rows{"@...", ".%..", "...$"}, Rows{".%.$", "%...", "@..."}, Rows{"@.%.$"},
                             Rows{"$.@~%.", "....#."}})
        expect_as_the_naive_twin(level_of(rows));
    EXPECT_FALSE(check(level_of({"@...", ".%..", "...$"})).softlock);
    EXPECT_TRUE(check(level_of({".%.$", "%...", "@..."})).softlock) << "the corner can be shut in";
}

TEST(CarelessRules, AKeysCellIsKeptIfSomethingIsReachedOnlyFromThere) {
    expect_as_the_naive_twin(level_of({"$R.@./r", "##=####", "##%####"}));
    expect_as_the_naive_twin(level_of({"$K@~.kK.", "####.###"}));
}

TEST(CarelessRules, RegionsNeedAWayBack) {
    expect_as_the_naive_twin(level_of({"k@~.>.K$"}));
    expect_as_the_naive_twin(level_of({"$K@k~.o", "#######", "xK....."}));
    expect_as_the_naive_twin(level_of({".K@kgg~.G.K$", "######.#####", "######k#####"}));
}

TEST(CarelessRules, AShutGateStopsAStepOffALedgeToo) {
    expect_as_the_naive_twin(level_of({"/....", "####.", "$=<@."}));
    expect_as_the_naive_twin(level_of({"@:.$", "/###"}));
}

TEST(CarelessRules, AGlideMayBeLongerThanAByte) {
    for (const int length : {252, 253, 254, 255, 256, 600}) {
        const std::string ice(length, '~');
        expect_as_the_naive_twin(level_of({'@' + ice + ".$"}));
        expect_as_the_naive_twin(level_of({"$." + ice + '@'}));
        expect_as_the_naive_twin(level_of({'@' + ice, std::string(length, '#') + '$'}));
    }
}

TEST(CarelessRules, ATourHeedsWhatItsLegsCross) {
    // A switch that must be crossed twice, a cell that cannot be, and mud, which gives tours both parities.
    for (const Rows& rows : {Rows{"g.g/.@g=$", "g.g#.g###"}, Rows{"g.g%.@g.$", "g.g#.g###", "..........."},
                             Rows{"g,g.@", ".#.#g", "g.g,$"}})
        expect_as_the_naive_twin(level_of(rows, Goal::all_keys_then_exit), long_search_solver());
}

TEST(CarelessRules, ADoorIsNotUselessIfAWalkerIsPutOnItsGroup) {
    const auto is_called_useless = [](Cell landing) {
        MazeBuilder builder(6, 2);
        const Kind kind = builder.kind("red");
        builder.start({0, 0}).put({1, 0}, {.role = Role::portal, .behaviour = {.to = landing}});
        builder.door({3, 0}, kind).door({4, 0}, kind).key({0, 1}, kind).exit({5, 0});
        for (int x = 1; x < 6; ++x) builder.wall({x, 1});
        builder.floor({5, 1});
        return std::ranges::count(check(builder.build()).findings, "useless-door", &Finding::type) > 0;
    };
    EXPECT_FALSE(is_called_useless({3, 0}));
    EXPECT_FALSE(is_called_useless({2, 0}));
}

TEST(Diagrams, TheirRoutesWinAndLoseAsTheyShould) {
    Random random(seed(22));
    const Limits no_limits;
    int wins = 0, losses = 0;
    for (int round = 0; round < setting("KEYMAZE_MAZES", 1200) && !HasFailure(); ++round) {
        Mechanics mechanics;
        for (int i = 0; i < 3; ++i) mechanics.set(random.below(mechanics.size()));
        const Maze maze = random_maze(mechanics, random);
        const std::optional<naive::Verdict> truth = naive::judge(maze, /*most_states=*/3000);
        const Task task = compile(Rules(maze.data()));
        Watchdog watchdog(no_limits);
        SymbolicCheck symbolic(task, watchdog);
        WinningSet* set =
            truth && !task.meets_goal(task.first_state()) ? symbolic.winning_set(endless) : nullptr;
        if (set == nullptr) continue;
        ASSERT_EQ(set->can_win(task.first_state()), truth->steps.has_value()) << shown(maze);
        if (!truth->steps) continue;
        ++wins;
        EXPECT_TRUE(naive::winning_cost(maze, symbolic.route_to(WinningSet::Aim::win, endless)->text()))
            << shown(maze);
        ASSERT_EQ(set->has_dead_ends(), truth->trap_cost.has_value()) << shown(maze);
        if (!truth->trap_cost) continue;
        ++losses;
        const Route trap = *symbolic.route_to(WinningSet::Aim::lose, endless);
        EXPECT_TRUE(naive::is_lost_after(maze, trap.text())) << shown(maze);
        const Route direct = without_detours(
            symbolic.moves, trap, [&](State state) { return !set->can_win(state); }, watchdog);
        EXPECT_TRUE(naive::is_lost_after(maze, direct.text()) && direct.cost() <= trap.cost()) << shown(maze);
    }
    EXPECT_GT(wins, 10 * losses / 9);
    EXPECT_GT(losses, 10);
}

TEST(TrapRoutes, LoseTheirDetours) {
    const Maze maze = level_of({"/.....k.k", ".........", "$.=.@..>."});
    const Task task = compile(Rules(maze.data()));
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    Route wandering;
    for (const char letter : std::string_view("UULLLLRLRRRRRRRRLLDDR"))
        wandering.add({.direction = *direction_of(letter)}, 1);
    const auto is_past_the_ledge = [&](State state) {
        return Task::position(state, 0) == task.open().index({7, 2});
    };
    EXPECT_EQ(without_detours(MoveTable(task), wandering, is_past_the_ledge, watchdog).text(), "RRR");
}

LevelPlan with_some_ground(LevelPlan plan, int round) {
    plan.loops = round % 3;
    plan.ledges = round % 4 == 1 ? 2 : 0;
    plan.icy_rooms = round % 5 == 1;
    plan.crumbling_cells = round % 3 == 2 ? 3 : 0;
    plan.muddy_cells = round % 7 == 3 ? 10 : 0;
    plan.stairs = round % 8 == 5;
    return plan;
}

TEST(DrawnLevels, ToursAgreeWithTheBestFirstSearch) {
    Random random(seed(22));
    int toured = 0;
    const int count = setting("KEYMAZE_MAZES", 400) / 4;
    for (int round = 0; round < count && !HasFailure(); ++round) {
        const LevelPlan plan{.rooms = 3,
                             .room_side = 4,
                             .gems = 12,
                             .gems_needed = std::array{0, Behaviour::all, 12, 5}[round % 4],
                             .locks = round / 4 % 3,
                             .lock_sorts = round % 5 == 0 ? "t" : "k1"};
        const Maze maze = drawn_level(with_some_ground(plan, round), random);
        Solver by_tour = long_search_solver();
        const Solution truth = solver_without({Technique::plan_by_tour, Technique::shadow_flags,
                                               Technique::cached_walks, Technique::landmark_bound})
                                   .solve(maze);
        EXPECT_TRUE(is_right(maze, by_tour.solve(maze, {.route = true}), truth.steps));
        toured += by_tour.engine().techniques.has_fired(Technique::plan_by_tour);
    }
    EXPECT_GT(toured, count / 2);
}

TEST(DrawnLevels, TheProofsOfVerdictsAgree) {
    Random random(seed(22));
    int traps = 0;
    const int count = setting("KEYMAZE_MAZES", 400) / 2;
    for (int round = 0; round < count && !HasFailure(); ++round) {
        const LevelPlan plan{.rooms = 4,
                             .room_side = 3,
                             .gems = round % 5 == 0 ? 4 : 0,
                             .gems_needed = round % 10 == 0 ? 3 : 0,
                             .locks = 7,
                             .lock_sorts = std::array{"1", "123", "12k", "1kt"}[round % 4]};
        const Maze maze = drawn_level(with_some_ground(plan, round / 4), random);
        const Report usual = check(maze);
        traps += usual.softlock.has_value();
        for (Solver& other :
             std::array{solver_without({Technique::door_search}), solver_without({Technique::hall_condition}),
                        solver_without({Technique::door_search, Technique::decision_diagrams})}) {
            const Report report = check(maze, {}, other);
            EXPECT_EQ(report.finishable, usual.finishable) << shown(maze);
            EXPECT_EQ(report.softlock.has_value(), usual.softlock.has_value()) << shown(maze);
        }
        EXPECT_TRUE(!usual.softlock || solve_after(maze, usual.softlock->route).status == Status::unsolvable)
            << shown(maze);
    }
    EXPECT_GT(traps, count / 10);
    EXPECT_LT(traps, count * 9 / 10);
}

/// Work is counted, not timed. A billion units are about a second.
TEST(DrawnLevels, HaveNoCliffs) {
    const std::vector<LevelPlan> plans{
        {.rooms = 2, .gems = 18, .crumbling_cells = 1},
        {.gems = 65, .loops = 3, .icy_rooms = 2},
        {.gems = 100, .gems_needed = Behaviour::all, .loops = 2},
        {.gems = 100, .gems_needed = 15},
        {.gems = 70, .locks = 2, .lock_sorts = "k"},
        {.rooms = 4, .room_side = 3, .gems = 11, .gems_needed = 11, .locks = 8, .lock_sorts = "123k"},
        {.rooms = 8, .locks = 30, .lock_sorts = "t"},
        {.rooms = 8, .locks = 30, .icy_rooms = 2}};
    const Limits no_limits;
    for (const LevelPlan& plan : plans) {
        Random random(1);
        const Maze maze = drawn_level(plan, random);
        Watchdog watchdog(no_limits);
        Engine engine;
        EXPECT_TRUE(watchdog.within_budget(1'000'000'000, [&] {
            Verifier verifier(compile(Rules(maze.data())), engine.planner, watchdog);
            ASSERT_TRUE(verifier.can_finish());
            verifier.find_trap();
            watchdog.progress = {};
            EXPECT_EQ(engine.solve(verifier.reduced(), /*wants_route=*/false, watchdog).status,
                      Status::solved);
        })) << shown(maze);
    }
}

TEST(DrawnLevels, AGoodRouteComesLongBeforeTheProof) {
    Random random(1);
    const Maze maze = drawn_level({.gems = 100, .loops = 3, .crumbling_cells = 3}, random);
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    Task task = compile(Rules(maze.data()));
    Result result{.wants_route = true, .effort = Effort::good_route};
    Engine().planner.solve(task, watchdog, result);
    EXPECT_TRUE(result.may_be_beaten);
    EXPECT_LE(naive::winning_cost(maze, result.route->text()).value() * 100, *solve(maze).steps * 102);
}

TEST(Fallback, HasAGreedyRoute) {
    const Maze maze = level_of({"r....@.R$", "........#"});
    const Task task = compile(Rules(maze.data()));
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    Fallback fallback(task, watchdog);
    fallback.try_greedily();
    EXPECT_EQ(naive::winning_cost(maze, fallback.route->text()), 13);
    EXPECT_EQ(watchdog.progress.best_steps, 13);
}

/// The last gate's switch can only be reached by way of a cell that crumbles, and no relaxation sees that.
TEST(Fallback, ShowsThatThereIsNoRouteAmongManyToggles) {
    constexpr int toggles = 30, width = 2 * toggles + 5;
    MazeBuilder builder(width, 4);
    for (int x = 0; x < width; ++x) builder.wall({x, 0}).wall({x, 1});
    for (int i = 0; i < toggles; ++i)
        builder.floor({2 * i, 1})
            .put({2 * i, 1}, {Role::gate, concat(i)})
            .put({2 * i, 3}, {Role::switch_, concat(i)});
    builder.start({0, 2})
        .floor({width - 1, 0})
        .floor({width - 1, 1})
        .floor({width - 3, 0})
        .floor({width - 3, 1});
    builder.put({width - 3, 1}, {.ground = {.crumbles = true}}).put({width - 3, 0}, {Role::switch_, "last"});
    builder.put({width - 1, 1}, {Role::gate, "last"}).exit({width - 1, 0});
    EXPECT_EQ(solve(builder.build(), {.limits = {.memory_bytes = 200 << 20}}).status, Status::unsolvable);
}

}  // namespace
}  // namespace keymaze::test
