// Each mechanic alone, each pair and all at once, beside the naive twin. KEYMAZE_MAZES sets how many mazes
// each of the three gets.

#include <set>
#include "keymaze/array.hpp"
#include "keymaze/check.hpp"
#include "keymaze/parts.hpp"
#include "support/expect.hpp"
#include "support/mechanics.hpp"
#include "support/solvers.hpp"

namespace keymaze::test {
namespace {

std::string less_its_last_move(std::string route) {
    route.erase(route.back() == ']'   ? route.rfind('[')
                : route.back() == ')' ? route.rfind('(')
                                      : route.size() - 1);
    return route;
}

class Twin : public testing::Test {
protected:
    void compare(const std::vector<Mechanics>& mixes, const std::vector<OwnRuleSet>& own_rules = {{}},
                 int percent = 100) {
        Random random(seed(1)), random_own(seed(2));
        compare_drawn(percent, [&](int round) {
            return random_maze(mixes[round % mixes.size()], random,
                               own_rules[random_own.below(own_rules.size())]);
        });
    }

    /// Each maze has one of the mechanics and one of the own rules, with this chance of each.
    void compare_with_crates(int crate_rules, int percent_mixed, int percent) {
        Random random(seed(5));
        const auto some = [&]<class Set>(Set set, int count, int chance) {
            for (int i = 0; i < count; ++i) {
                if (random.chance(chance)) set.set(random.below(set.size()));
            }
            return set;
        };
        compare_drawn(percent, [&](int) {
            const Mechanics mechanics = some(Mechanics(), 1, percent_mixed);
            const OwnRuleSet own_rules = some(OwnRuleSet(), 1, percent_mixed / 2);
            return random_maze(mechanics, random, own_rules, some(CrateRuleSet(), crate_rules, 100));
        });
    }

    void compare_drawn(int percent, const std::function<Maze(int round)>& draw) {
        const int count = setting("KEYMAZE_MAZES", 2000) * percent / 100;
        for (int round = 0; compared_ < count && !HasFailure(); ++round) {
            const Maze maze = draw(round);
            const std::optional<naive::Verdict> truth =
                naive::judge(maze, /*most_states=*/percent == 100 ? 10'000
                                   : maze.crates().empty()        ? 1500
                                                                  : 4000);
            if (truth) compare(maze, *truth);
        }
        std::printf("%d mazes: %d solvable, %d with a soft-lock\n", compared_, solvable_, softlocks_);
        // To take a script out may close a way that it opened, and the search for a cause can then fail.
        EXPECT_LT(unexplained_, count / 20);
        EXPECT_GT(solvable_, count / 6);
        EXPECT_GT(softlocks_, count / 25);
    }

private:
    void compare(const Maze& maze, const naive::Verdict& truth) {
        ++compared_;
        solvable_ += truth.steps.has_value();
        softlocks_ += truth.trap_cost.has_value();
        for (Solver* solver : {&usual_, &plainest_, &long_search_}) {
            const Solution solution = solver->solve(maze, {.route = true});
            ASSERT_TRUE(is_right(maze, solution, truth.steps)) << solution.solvers;
            ASSERT_EQ(replay(maze, solution.route).cost, truth.route_cost) << solution.solvers << shown(maze);
        }
        ASSERT_EQ(solve(put_together(take_apart(maze))).steps, truth.steps) << shown(maze);
        compare(maze, truth, check(maze, {}, usual_));
        const Report report = check(maze, {}, plainest_);
        compare(maze, truth, report);
        if (report.softlock && maze.settings().count == Count::moves) {
            ASSERT_EQ(replay(maze, report.softlock->route).cost, truth.trap_cost) << shown(maze);
        }
    }

    void compare(const Maze& maze, const naive::Verdict& truth, const Report& report) {
        ASSERT_EQ(report.finishable, truth.steps.has_value()) << shown(maze);
        ASSERT_EQ(report.steps, truth.steps) << shown(maze);
        ASSERT_EQ(report.softlock.has_value(), truth.trap_cost.has_value()) << shown(maze);
        const bool has_error = std::ranges::count(report.findings, Severity::error, &Finding::severity) > 0;
        ASSERT_EQ(has_error, !truth.steps || (truth.trap_cost && reading_of(maze).severities.empty()))
            << shown(maze);
        const bool names_no_cause = std::ranges::count(report.findings, "dead-end", &Finding::type) > 0;
        // A puzzle may fail for no shorter reason than that every order of pushes does.
        unexplained_ += names_no_cause && maze.crates().empty();
        ASSERT_TRUE(!names_no_cause || !maze.settings().variables.empty() || !maze.crates().empty())
            << "no cause is named" << shown(maze);
        if (!report.softlock) return;
        const std::string& route = report.softlock->route;
        ASSERT_TRUE(naive::is_lost_after(maze, route)) << route << shown(maze);
        ASSERT_FALSE(naive::is_lost_after(maze, less_its_last_move(route))) << route << shown(maze);
    }

    Solver usual_, plainest_ = plainest_solver(), long_search_ = long_search_solver();
    int compared_ = 0, solvable_ = 0, softlocks_ = 0, unexplained_ = 0;
};

TEST_F(Twin, EachMechanicAlone) {
    std::vector<Mechanics> mixes;
    for (std::size_t one = 0; one < Mechanics().size(); ++one) mixes.emplace_back(1 << one);
    compare(mixes);
}

TEST_F(Twin, EachPairOfMechanics) {
    std::vector<Mechanics> mixes;
    for (std::size_t one = 0; one < Mechanics().size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) mixes.emplace_back(1 << one | 1 << other);
    }
    compare(mixes);
}

/// These leave keys and doors as they are, so all the rules that prune the graph search apply, on a graph of
/// macro-moves.
TEST_F(Twin, MechanicsThatKeepTheGraphSearch) {
    std::vector<Mechanics> mixes;
    for (int some = 1; some < 32; ++some) {
        for (int bit = 0; const Mechanic one : {Mechanic::cost, Mechanic::one_way, Mechanic::forced_portals,
                                                Mechanic::portals_of_choice, Mechanic::joined_doors}) {
            if (bit == 0) mixes.emplace_back();
            mixes.back()[static_cast<int>(one)] = some >> bit++ & 1;
        }
    }
    compare(mixes);
}

TEST_F(Twin, AllMechanicsAtOnce) { compare({Mechanics().set()}); }

std::vector<OwnRuleSet> own_rules_up_to(std::size_t most) {
    std::vector<OwnRuleSet> all;
    for (unsigned bits = 1; bits < 1U << OwnRuleSet().size(); ++bits) {
        if (OwnRuleSet(bits).count() <= most) all.emplace_back(bits);
    }
    return all;
}

TEST_F(Twin, EachOwnRuleAlone) { compare({Mechanics()}, own_rules_up_to(1), 75); }

TEST_F(Twin, EachPairOfOwnRules) { compare({Mechanics()}, own_rules_up_to(2), 75); }

TEST_F(Twin, EachOwnRuleWithEachMechanic) {
    std::vector<Mechanics> mixes;
    for (std::size_t one = 0; one < Mechanics().size(); ++one) mixes.emplace_back(1 << one);
    compare(mixes, own_rules_up_to(1), 75);
}

TEST_F(Twin, AllOwnRulesAtOnce) { compare({Mechanics(), Mechanics().set()}, {OwnRuleSet().set()}, 12); }

TEST_F(Twin, EachCrateRuleAlone) { compare_with_crates(1, 0, 30); }

TEST_F(Twin, CrateRulesTogether) { compare_with_crates(4, 0, 30); }

TEST_F(Twin, CratesWithEachMechanicAndOwnRule) { compare_with_crates(2, 100, 60); }

TEST_F(Twin, PlainSokoban) {
    Random random(seed(6));
    compare_drawn(10, [&](int) { return random_sokoban(random); });
}

TEST_F(Twin, RoomsWithCratesOfTheirOwn) {
    Random random(seed(7));
    compare_drawn(25, [&](int) { return random_crate_rooms(random); });
}

TEST(DistanceField, HasTheLeastStepsAtTheStart) {
    Random random(1);
    int compared = 0;
    for (int round = 0; round < 800; ++round) {
        const Maze maze = random_maze(Mechanics(1 << round % 12 | 1 << round / 12 % 12), random,
                                      round < 600 ? 0 : 1 << round % 10);
        const auto starts = [](const Feature& feature) { return feature.role == Role::start; };
        const Cell start = std::ranges::find_if(maze.features(), starts)->cell;
        std::vector<std::string> facts;
        try {
            facts = field_facts(maze);
        } catch (const Error&) {
            continue;
        }
        if (facts.size() > 8) continue;
        // These are the facts that are true at the start.
        std::set<std::string> first{"floor at " + describe(maze.place(start)),
                                    concat("changes at ", describe(maze.place(start)), " & 1")};
        for (const auto& [name, range] : maze.settings().variables)
            for_each_bit(range.start, [&, variable = name](int digit) {
                first.insert(concat(variable, " & ", 1 << digit));
            });
        std::size_t number = 0;
        for (std::size_t fact = 0; fact < facts.size(); ++fact) number |= first.count(facts[fact]) << fact;
        const auto layer = distance_field(maze).at(number);
        ASSERT_EQ(layer[start.y * maze.width() + start.x], naive::least_steps(maze).value_or(-1))
            << shown(maze);
        ++compared;
    }
    EXPECT_GT(compared, 400);
}

}  // namespace
}  // namespace keymaze::test
