// Conditions and effects: their parser, their limits, and how they compile. mechanics_twin_test.cpp has the
// random mazes.
#include "support/own_rules.hpp"
#include "keymaze/check.hpp"
#include "keymaze/read.hpp"
#include "mechanics/compile.hpp"
#include "reduce/reduce.hpp"
#include "script/parser.hpp"
#include "support/expect.hpp"
#include "support/naive_formulas.hpp"

namespace keymaze::test {
namespace {

const ScriptNames two_variables{{"u", "v"}};

Maze maze_under(std::string_view rules, const Rows& rows,
                std::string_view settings = "variables = { u = { max = 2 }, v = { max = 9 } }") {
    return from_rows(rows, Legend::parse(concat(settings, R"(
        rule = [{ symbols = "#", is = "wall" }, { symbols = ".", is = "floor" }, { symbols = "@", is = "start" },
                { symbols = "$", is = "exit" }, )",
                                                rules, "]")));
}

TEST(Formulas, HaveTheValuesOfTheNaiveOnesAndKeepToTheirRanges) {
    Random random(seed(3));
    for (int round = 0; round < 3000; ++round) {
        const std::string text = random_formula(4, random);
        std::map<std::string, std::int64_t> values;
        for (const char* name : {"u", "v", "x", "y", "has:a", "has:b", "on:x"})
            values[name] = random.below(4);
        const auto value_of = [&](const Formula& leaf) {
            using Op = Formula::Op;
            return values.at(leaf.op == Op::variable ? two_variables.variables[leaf.value]
                             : leaf.op == Op::x      ? "x"
                             : leaf.op == Op::y      ? "y"
                                                     : (leaf.op == Op::has ? "has:" : "on:") + leaf.kind);
        };
        const Formula formula = parse_condition(text, two_variables);
        const std::int64_t value =
            naive::expression_of(text)([&](const std::string& name) { return values.at(name); });
        ASSERT_EQ(formula.evaluate(value_of), value) << text;
        ASSERT_EQ(formula.substituted(std::identity()).evaluate(value_of), value) << text;
        const Range range = formula.range([](const Formula&) { return Range{0, 3}; });
        ASSERT_TRUE(range.least <= value && value <= range.most) << text;
    }
}

TEST(Formulas, DamagedTextIsParsedOrRefusedAtAColumnWithinIt) {
    Random random(seed(4));
    int refused = 0;
    for (int round = 0; round < 10'000; ++round) {
        std::string text = (round % 2 == 0 ? "" : "u += ") + random_formula(3, random);
        for (int i = random.between(1, 3); i > 0; --i)
            text.replace(random.below(text.size() + 1), random.below(3),
                         random.pick(std::array{"", "(", ")", "'", "=", ";", "%", ",", "\xc3", "é",
                                                "99999999999999999999"}));
        try {
            round % 2 == 0 ? void(parse_condition(text, two_variables))
                           : void(parse_effects(text, two_variables));
        } catch (const Error& error) {
            ++refused;
            ASSERT_TRUE(error.where().column >= 1 && error.where().column <= std::ssize(text) + 1) << text;
        }
    }
    EXPECT_GT(refused, 5000);
    EXPECT_LT(refused, 9900);
}

TEST(Formulas, HaveLimits) {
    expect_error([] { parse_condition(std::string(40, '(') + "1" + std::string(40, ')'), {}); },
                 "limit of 32 levels");
    expect_error([] { parse_condition(std::string(5000, ' '), {}); }, "limit of 4000 bytes");
    expect_error([] { parse_condition("u % v", two_variables); }, "positive number");
    expect_error(
        [] { maze_under(R"({ symbols = "a", is = "floor", if = "v * 1000000000 * 1000000000" })", {"@a$"}); },
        "2^60");
    std::string longest = "1";
    while (longest.size() < 3990) longest += "+u";
    EXPECT_EQ(
        solve(maze_under(concat(R"({ symbols = "a", is = "floor", if = ")", longest, "\" }"), {"@a$"})).steps,
        2);
}

TEST(OwnRules, AKeyADoorAndASwitchCompileAsTheBuiltInOnesDo) {
    const auto reduced = [](const Maze& maze) {
        Task task = compile(Rules(maze.data()));
        const Limits limits;
        Watchdog watchdog(limits);
        reduce_scripts(task, watchdog);
        return task;
    };
    const Maze kept = maze_under(
        R"({ symbols = "a", is = "floor", do = "u = 1", becomes = "floor" }, { symbols = "A", is = "floor", if = "u" })",
        {"a.@A$"});
    EXPECT_TRUE(reduced(kept).is_plain_keys_and_doors());
    const Maze spent = maze_under(R"({ symbols = "a", is = "floor", do = "v += 1", becomes = "floor" },
                                     { symbols = "A", is = "floor", if = "v > 0", do = "v -= 1", becomes = "floor" })",
                                  {"aa@AA$"});
    EXPECT_TRUE(reduced(spent).is_plain_keys_and_doors());
    const Maze toggle = maze_under(
        R"({ symbols = "a", is = "floor", do = "u = 1 - u" }, { symbols = "A", is = "floor", if = "u" })",
        {"a.@A$"}, "variables = { u = { max = 1 } }");
    EXPECT_FALSE(reduced(toggle).is_scripted());
}

TEST(OwnRules, TooManyStatesGiveALimit) {
    const Maze maze = maze_under(
        R"({ symbols = "a", is = "floor", if = "u == 77 and v == 78 and w == 1" })", {"@....a$", "......#"},
        "variables = { u = { max = 999999 }, v = { max = 999999 }, w = { max = 999999 } }\n"
        "each_move = 'u = (u * 31 + x + 1) % 999983; v = (v * 17 + u) % 999979; w = (w + v * u) % 999961'");
    const Limits limits{.memory_bytes = 4 << 20};
    EXPECT_TRUE(solve(maze, {.limits = limits}).out_of_memory);
    EXPECT_FALSE(check(maze, limits).is_decided);
}

TEST(OwnRules, ARefusedMoveLeavesNothingHalfDone) {
    const Maze maze = maze_under(
        R"({ symbols = "k", is = "key", slippery = true, do = "u = 2" }, { symbols = "!", is = "floor", deadly = true, name = "lava" })",
        {"$@.k!"});
    const Replay played = replay(maze, "RR");
    EXPECT_EQ(played.fault, "the lava at (4, 0) is deadly");
    EXPECT_EQ(played.keys[0], 0);
    EXPECT_EQ(played.variables.at("u"), 0);
    EXPECT_EQ(played.cost, 1);
}

TEST(OwnRules, ASlideThatCountsItsRoundsMayEnd) {
    const std::string belts =
        "{ symbols = '>', is = 'floor', sends = 'R', do = 'v = min(v + 1, 9)' }, "
        "{ symbols = '<', is = 'floor', sends = 'L'";
    EXPECT_EQ(solve(maze_under(belts + ", if = 'v < 9' }", {"@><", "#$#"})).steps, 2);
    EXPECT_EQ(replay(maze_under(belts + "}", {"@><", "#$#"}), "R").fault,
              "the slide from (0, 0) would never end");
}

}  // namespace
}  // namespace keymaze::test
