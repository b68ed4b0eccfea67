#include "keymaze/check.hpp"

#include "base/strings.hpp"
#include "doors/region_flood.hpp"
#include "mechanics/compile.hpp"

#include "generate/dungeon.hpp"
#include "support/expect.hpp"
#include "support/solvers.hpp"

namespace keymaze::test {
namespace {

/// Each finding as `severity type: message`.
Rows findings_of(const Rows& rows, bool spend_keys = false) {
    Rows lines;
    for (const Finding& finding : check(from_rows(rows, {.spend_keys = spend_keys})).findings) {
        lines.push_back(concat(name_of(finding.severity), ' ', finding.type, ": ", finding.message));
    }
    return lines;
}

class EachGoal : public testing::TestWithParam<Goal> {};

INSTANTIATE_TEST_SUITE_P(Check, EachGoal, testing::Values(Goal::exit, Goal::keys, Goal::keys_then_exit),
                         [](const auto& test) { return concat(test.index); });

TEST_P(EachGoal, BothVerdictsAgreeWithTheNaiveSearch) {
    Random random(seed(7));
    int softlocks = 0, failures = 0;
    for (int round = 0; round < 3000; ++round) {
        const int walkers = round % 5 == 0 ? 2 : 1;
        const Spending spending =
            random.pick(std::array{Spending::none, Spending::some, Spending::all, Spending::all});
        const Maze maze = random_maze({GetParam(), spending, walkers, 3, 5, walkers == 1 ? 8 : 5}, random);
        const Report report = check(maze);
        const auto steps = naive::least_steps(maze);
        ASSERT_EQ(report.finishable, steps.has_value()) << shown(maze);
        ASSERT_EQ(report.steps, steps) << shown(maze);
        ASSERT_EQ(report.softlock.has_value(), naive::has_softlock(maze)) << shown(maze);
        const bool has_error = std::ranges::count(report.findings, Severity::error, &Finding::severity) > 0;
        ASSERT_EQ(has_error, !steps || report.softlock) << shown(maze);
        failures += !steps;
        if (!report.softlock) continue;

        ++softlocks;
        const std::string& route = report.softlock->route;
        ASSERT_TRUE(naive::is_lost_after(maze, route)) << route << shown(maze);
        ASSERT_FALSE(naive::is_lost_after(maze, route.substr(0, route.size() - 1))) << route << shown(maze);
        ASSERT_EQ(replay(maze, route).steps.back().to, report.softlock->door) << shown(maze);
    }
    EXPECT_GT(softlocks, 5);
    EXPECT_GT(failures, 300);
}

/// The verdicts by every set of doors, with no rule that prunes. Mazes too large for the naive twin still
/// have few.
std::pair<bool, bool> by_every_set(const Maze& maze) {
    const Task task = compile(Rules(maze.data()));
    const Regions regions(task);
    RegionFlood reach(regions);
    std::map<std::uint64_t, bool> wins;
    const std::function<bool(std::uint64_t)> can_win = [&](std::uint64_t opened) {
        if (wins.contains(opened)) return wins[opened];
        reach.explore({&opened, 1});
        bool is_won = reach.can_finish();
        std::vector<std::uint32_t> doors;
        for (const PartId gate : reach.shut_parts()) {
            const Regions::Part& part = regions.parts[gate];
            if (!part.door || reach.keys_in_hand(regions.door_flags[*part.door]) <= 0) continue;
            is_won |= part.is_exit && !(part.needs & ~reach.collected());
            if (!part.is_exit) doors.push_back(*part.door);
        }
        for (const std::uint32_t door : doors) is_won |= can_win(opened | std::uint64_t{1} << door);
        return wins[opened] = is_won;
    };
    const bool is_finishable = can_win(0);
    return {is_finishable,
            is_finishable && std::ranges::any_of(wins, [](auto entry) { return !entry.second; })};
}

TEST(Check, DungeonsAgreeWithASearchOfEverySetOfDoors) {
    Random random(seed(1));
    std::map<std::pair<bool, bool>, int> outcomes;
    for (int round = 0; round < 2500; ++round) {
        const Maze maze = contest::dungeon({.rooms = random.between(6, 24),
                                            .locks = random.between(3, 10),
                                            .spent_kinds = round % 4 == 0 ? 2 : 1,
                                            .kept_kinds = round % 3,
                                            .spare_keys = random.between(1, 3),
                                            .barren_zones = random.between(0, 3),
                                            .shortcuts = random.between(0, 3),
                                            .strays = round % 5},
                                           random);
        const Report report = check(maze);
        ASSERT_EQ(std::pair(*report.finishable, report.softlock.has_value()), by_every_set(maze))
            << shown(maze);
        ++outcomes[{*report.finishable, report.softlock.has_value()}];
        if (round % 5 != 0) continue;

        ASSERT_EQ(report.steps, plainest_solver().solve(maze).steps) << shown(maze);
    }
    ASSERT_EQ(outcomes.size(), 3U);
    for (const auto& [outcome, count] : outcomes) EXPECT_GT(count, 30);
}

TEST(Check, ADoorPaysForItselfOnlyIfItsKeyHasNoOtherWayToIt) {
    const Maze tight = from_rows({"ab@A.##", "##B#a##", "##...AA", "######>"}, {.spend_keys = true});
    EXPECT_EQ(check(tight).finishable, true);
}

TEST(Check, VerdictsNeedNoSteps) {
    std::string row = "@";
    for (int pair = 0; pair < 20'000; ++pair) row += "a.A.";
    const Maze chain = from_rows({row + '>'}, {.spend_keys = true});
    const Report report = verdicts(chain);
    EXPECT_TRUE(report.is_decided && report.finishable == true && !report.softlock && !report.steps);
    EXPECT_EQ(solve(chain).steps, 80'001);
}

TEST(Check, ASoundLevelHasNoFindings) { EXPECT_EQ(findings_of({"a@A>"}), Rows{}); }

TEST(Check, TellsEachCauseInWords) {
    EXPECT_EQ(
        findings_of({"@#>"}),
        Rows{"error walled-off: no way leads to the exit at (2, 0), even with every door and gate open"});
    EXPECT_EQ(findings_of({"@A>"}),
              Rows{"error missing-key: the level has no 'a' key to open the 'a' door at (1, 0)"});
    EXPECT_EQ(
        findings_of({"*RrX"}),
        Rows{
            "error unreachable-key: the red key at (2, 0) lies behind its own lock, the red door at (1, 0)"});
    EXPECT_EQ(findings_of({"bA@Ba>"}),
              Rows{"error unreachable-key: keys lie behind each other's doors: the 'b' key at (0, 0) is "
                   "behind the 'a' door at (1, 0), which needs the 'a' key at (4, 0), which is behind the "
                   "'b' door at (3, 0), which needs the first key"});
    EXPECT_EQ(
        findings_of({"a@AA>"}, true),
        Rows{"error too-few-keys: keys run out in whatever order the doors are opened: after the 'a' door at "
             "(2, 0), none is left for the 'a' door at (3, 0) (the level has 1 'a' key for 2 locks)"});
    EXPECT_EQ(findings_of({".Aa@A>"}, true),
              (Rows{"error soft-lock: a player who spends a key on the 'a' door at (1, 0) can be left with "
                    "no way to finish",
                    "warning too-few-keys: the level has 1 'a' key for 2 locks, so some must stay shut"}));
    EXPECT_EQ(findings_of({"a@A>", "...."}),
              Rows{"info useless-door: the 'a' door at (2, 0) can be walked around"});
    EXPECT_EQ(findings_of({".B@>"}),
              Rows{"warning missing-key: the level has no 'b' key to open the 'b' door at (1, 0)"});
}

TEST(Check, ALimitIsNeverReportedAsFine) {
    const Report report = check(from_rows({".Aa@A>"}, {.spend_keys = true}), {.memory_bytes = 1});
    EXPECT_EQ(report.finishable, std::nullopt);
    EXPECT_EQ(std::ranges::count(report.findings, "limit", &Finding::type), 1);
}

}  // namespace
}  // namespace keymaze::test
