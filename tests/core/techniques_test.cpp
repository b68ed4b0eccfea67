// Each technique can be turned off alone. That changes no answer, on mazes on which the technique is seen to
// fire.

#include <gtest/gtest.h>

#include "generate/dungeon.hpp"
#include "keymaze/check.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"
#include "support/expect.hpp"
#include "support/mechanics.hpp"
#include "support/solvers.hpp"

namespace keymaze::test {
namespace {

/// Each sort of maze is there for some technique that the others seldom reach.
Maze some_maze(int round, Random& random) {
    const auto goal = static_cast<Goal>(round / 8 % 5);
    switch (round % 8) {
        case 0: return random_maze({goal, Spending::none, 1 + round / 8 % 2, 2, 9, 9}, random);
        case 1: return random_maze({goal, Spending::some, 1, 4, 7, 12}, random);
        case 2: return random_maze({Goal::exit, Spending::none, 1, 4, 7}, 21, 21, random);
        case 3:
            return contest::dungeon({.rooms = random.between(6, 14),
                                     .locks = random.between(3, 6),
                                     .spent_kinds = 1 + round / 8 % 2,
                                     .spare_keys = random.between(1, 3),
                                     .barren_zones = random.between(0, 2),
                                     .shortcuts = random.between(0, 3),
                                     .strays = round % 5},
                                    random);
        default:
            Mechanics mechanics;
            for (int i = 0; i < 3; ++i) mechanics.set(random.below(mechanics.size()));
            OwnRuleSet own_rules;
            if (round % 8 == 7) own_rules.set(random.below(own_rules.size()));
            const Maze maze = random_maze(mechanics, random, own_rules);
            return naive::judge(maze, /*most_states=*/3000) ? maze : some_maze(round, random);
    }
}

/// Many techniques have their turn only in a long search, or where the quicker searches are off.
Solver solver_for_round(int round) {
    Solver solver = round % 3 == 0 ? Solver() : long_search_solver();
    if (round % 3 == 2) {
        for (const Technique technique :
             {Technique::beam_search, Technique::monotone_proof, Technique::forced_pairs})
            solver.engine().techniques.turn_off(technique);
    }
    return solver;
}

TEST(Techniques, EachFiresAndChangesNoAnswer) {
    Random random(seed(21));
    std::array<int, technique_count> fired{};
    const int count = setting("KEYMAZE_MAZES", 2400);
    for (int round = 0; round < count + count / 40 && !HasFailure(); ++round) {
        const Maze maze = round < count    ? some_maze(round, random)
                          : round % 2 == 0 ? random_sokoban(random)
                                           : random_crate_rooms(random);
        Solver usual = solver_for_round(round);
        const Report truth = check(maze, {}, usual);
        ASSERT_TRUE(is_right(maze, usual.solve(maze, {.route = true}), truth.steps));
        for (int number = 0; number < technique_count; ++number) {
            const auto technique = static_cast<Technique>(number);
            if (!usual.engine().techniques.has_fired(technique)) continue;
            ++fired[number];
            SCOPED_TRACE(concat("without technique ", number, shown(maze)));
            Solver without = solver_for_round(round);
            without.engine().techniques.turn_off(technique);
            const Report report = check(maze, {}, without);
            ASSERT_EQ(report.steps, truth.steps);
            ASSERT_EQ(report.softlock.has_value(), truth.softlock.has_value());
            ASSERT_TRUE(is_right(maze, without.solve(maze, {.route = true}), truth.steps));
            ASSERT_FALSE(without.engine().techniques.has_fired(technique));
        }
    }
    // repair_test.cpp has the later ones.
    for (int number = 0; number < static_cast<int>(Technique::lock_graphs); ++number)
        EXPECT_GT(fired[number], 0) << "technique " << number;
}

}  // namespace
}  // namespace keymaze::test
