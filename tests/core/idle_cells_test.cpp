// A cell that cannot matter changes no answer and no other finding, and less than doubles the work.

#include <gtest/gtest.h>

#include "engine/engine.hpp"
#include "keymaze/check.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/parts.hpp"
#include "keymaze/read.hpp"
#include "level/maze_data.hpp"
#include "mechanics/compile.hpp"
#include "support/expect.hpp"
#include "support/mechanics.hpp"
#include "verify/verifier.hpp"

namespace keymaze::test {
namespace {

enum class Oddity : std::uint8_t { none, ice, cost, ledge, crumbling, gate, portal, idle_switch };
constexpr int oddity_count = 8;

/// Adds two rows of wall to a maze, and opens the first cell of the second, which no walker can get to. The
/// oddity goes there, but for a switch that works nothing, which goes on the first plain floor of the maze
/// itself.
Maze with_oddity(const Maze& maze, Oddity oddity) {
    MazeParts parts = take_apart(maze);
    const std::size_t row_bytes = (parts.width + 7) / 8;
    parts.height += 2;
    parts.open.append(2 * row_bytes, '\0')[parts.open.size() - row_bytes] = 1;
    Cell cell{0, parts.height - 1};
    for (int i = 0; oddity == Oddity::idle_switch && i < maze.width() * maze.height(); ++i) {
        const Cell floor{i % maze.width(), i / maze.width()};
        if (maze.is_wall(floor) || maze.feature_at(floor) != nullptr) continue;
        cell = floor;
        break;
    }
    const auto lay = [&](const Ground& ground) {
        parts.ground.resize(static_cast<std::size_t>(parts.width) * parts.height);
        parts.ground[cell.y * parts.width] = Tread().with(Tread::Patch(ground)).bits();
    };
    const auto put = [&](Role role, Behaviour behaviour) {
        std::uint32_t object = parts.behaviour_numbers.size();
        for (const Feature& feature : parts.features) object = std::max(object, feature.object + 1);
        parts.features.insert(std::ranges::lower_bound(parts.features, cell, reads_before, &Feature::cell),
                              {cell, role, {}, object});
        parts.behaviours.push_back(std::move(behaviour));
        parts.behaviour_numbers.resize(object);
        parts.behaviour_numbers.push_back(parts.behaviours.size());
    };
    if (!parts.ground.empty()) parts.ground.resize(static_cast<std::size_t>(parts.width) * parts.height);
    switch (oddity) {
        case Oddity::none: break;
        case Oddity::ice: lay({.slippery = true}); break;
        case Oddity::cost: lay({.cost = 9}); break;
        case Oddity::ledge: lay({.enter = "L"}); break;
        case Oddity::crumbling: lay({.crumbles = true}); break;
        case Oddity::gate: put(Role::gate, {.link = "odd"}); break;
        case Oddity::portal: put(Role::portal, {.forced = false, .link = "odd"}); break;
        case Oddity::idle_switch: put(Role::switch_, {.link = "odd"}); break;
    }
    return put_together(parts);
}

/// All but those that speak of the odd cell itself.
Rows findings_of(const Report& report) {
    Rows lines;
    for (const Finding& finding : report.findings) {
        if (finding.type != "useless-switch" && finding.type != "useless-portal" &&
            finding.type != "missing-switch")
            lines.push_back(concat(name_of(finding.severity), ' ', finding.message));
    }
    return lines;
}

/// The work of both verdicts and the least steps, in the watchdog's units.
std::uint64_t work_for(const Maze& maze) {
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    Engine engine;
    Verifier verifier(compile(Rules(maze.data())), engine.planner, watchdog);
    if (verifier.can_finish()) {
        verifier.find_trap();
        watchdog.progress = {};
        engine.solve(verifier.reduced(), /*wants_route=*/false, watchdog);
    }
    return watchdog.work_done();
}

void compare(const Maze& maze, Oddity oddity) {
    const Maze plain = with_oddity(maze, Oddity::none), odd = with_oddity(maze, oddity);
    SCOPED_TRACE(shown(odd));
    const Report before = check(plain), after = check(odd);
    ASSERT_EQ(after.steps, before.steps);
    ASSERT_EQ(after.softlock.has_value(), before.softlock.has_value());
    // A switch in the very cell in which a trap is sprung may be named as its cause.
    if (oddity != Oddity::idle_switch || !before.softlock) {
        ASSERT_EQ(findings_of(after), findings_of(before));
    }
    const auto search_work = [](const Stats& stats) {
        return stats.cells + stats.tiles + stats.rectangles + stats.states;
    };
    const Solution solution = solve(odd, {.route = true});
    ASSERT_TRUE(is_right(odd, solution, before.steps));

    // The reduction itself is one pass over the maze, which a maze of keys and doors is spared.
    const std::uint64_t cells = maze.data().open.end(),
                        one_pass = 300 * (maze.features().size() + 2) + 4 * cells;
    ASSERT_LE(search_work(solution.stats), 2 * search_work(solve(plain).stats) + cells);
    // A wave tells the watchdog of its work in whole chunks, however small the maze is.
    const std::uint64_t chunks = 8192 * maze.features().size();
    ASSERT_LE(work_for(odd), 2 * work_for(plain) + one_pass + chunks);
}

TEST(IdleCells, ChangeNothingOnRandomMazes) {
    Random random(seed(21));
    const int count = setting("KEYMAZE_MAZES", 3000);
    for (int round = 0; round < count && !HasFailure(); ++round) {
        Mechanics mechanics;
        for (int i = 0; i < round % 3; ++i) mechanics.set(random.below(mechanics.size()));
        const Maze maze = random_maze(mechanics, random);
        if (naive::judge(maze, /*most_states=*/3000))
            compare(maze, static_cast<Oddity>(1 + round % (oddity_count - 1)));
    }
}

TEST(IdleCells, LeaveTheSearchOfManyKeysAsItIs) {
    for (const char* family : {"maze", "braid", "rooms"}) {
        const Maze maze = parse(generate({Format::letters, family, 41, 41, 26, 1, 1, true})).front();
        const std::uint64_t states = solve(with_oddity(maze, Oddity::none)).stats.states;
        for (int oddity = 1; oddity < oddity_count; ++oddity) {
            compare(maze, static_cast<Oddity>(oddity));
            EXPECT_EQ(solve(with_oddity(maze, static_cast<Oddity>(oddity))).stats.states, states)
                << family << oddity;
        }
    }
}

}  // namespace
}  // namespace keymaze::test
