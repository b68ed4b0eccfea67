// Sokoban from the project's own generator, and crates in the rooms of a dungeon.
#include <algorithm>

#include "bench.hpp"
#include "generate/random.hpp"
#include "keymaze/batch.hpp"
#include "keymaze/check.hpp"
#include "keymaze/generate.hpp"
#include "support/naive.hpp"

namespace keymaze::bench {
namespace {

using Rows = std::vector<std::string>;

std::vector<Rows> puzzles(const char* family, int side, int crates, int cases, std::uint64_t seed = 1) {
    std::vector<Rows> all;
    generate_rows({.family = family,
                   .rows = side,
                   .columns = side,
                   .keys = crates,
                   .cases = cases,
                   .seed = seed,
                   .legend = Legend::built_in("sokoban")},
                  [&](const Rows& rows) { all.push_back(rows); });
    return all;
}

void time_puzzles(const char* family, int side, int crates, bool has_a_peer) {
    constexpr int cases = 20;
    const Limits limits{std::chrono::seconds(1), std::uint64_t{2000} << 20};
    std::vector<double> ours;
    double theirs = 0, our_total = 0;
    int by_moves = 0, by_pushes = 0;
    for (const Rows& rows : puzzles(family, side, crates, cases)) {
        const Maze maze = from_rows(rows);
        Solution solution;
        our_total += ours.emplace_back(time_once([&] { solution = solve(maze, {.limits = limits}); }));
        by_moves += solution.steps.has_value();
        by_pushes += solve(from_rows(rows, {.count = Count::pushes}), {.limits = limits}).steps.has_value();
        theirs += time_once([&] {
            if (has_a_peer && naive::least_steps(maze) != solution.steps)
                throw std::runtime_error("the answers differ");
        });
    }
    std::ranges::sort(ours);
    print_row(concat(side, 'x', side, " `", family, "`, ", crates, " crates"), by_moves, by_pushes,
              figure(ours[cases / 2]), has_a_peer ? figure(theirs / our_total) : "");
}

void time_batch() {
    constexpr int count = 200'000, side = 5;
    Random random(1);
    std::string cells;
    for (int i = 0; i < count; ++i) {
        std::string level = "@$$$..." + std::string(random.below(6), '#');
        level.resize(side * side, ' ');
        random.shuffle(level);
        cells += level;
    }
    const ArrayReader reader(Legend::built_in("sokoban"));
    std::vector<std::int64_t> steps(count);
    const MazeArray array{cells.data(), count, side, side, side * side, side, 1, 1, false};
    print_head("Random 5x5 levels with 3 crates, by `solve_batch`:", "threads", "levels a second");
    for (const int threads : {1, 2})
        print_row(threads,
                  figure(count * 1000 / best_time([&] { solve_batch(reader, array, steps, {threads}); })));
}

/// A corridor of keys and doors winds through five bands, and two puzzles hang from it in each. With plates,
/// each puzzle opens a gate in the corridor.
Maze dungeon_with_puzzles(bool has_plates, std::uint64_t seed) {
    constexpr int side = 50, room = 8;
    MazeBuilder builder(side, side);
    for (int cell = 0; cell < side * side; ++cell) builder.wall({cell % side, cell / side});
    std::vector<Rows> rooms;
    for (int crates = 1; crates <= 3; ++crates) {
        std::vector<Rows> some = puzzles("random", room, crates, 60, seed);
        std::erase_if(some, [](const Rows& rows) { return rows[1].find('@') == std::string::npos; });
        some.resize(std::min<std::size_t>(some.size(), crates == 3 ? 6 : 2));
        rooms.insert(rooms.end(), some.begin(), some.end());
    }
    for (int band = 0; band < 5; ++band) {
        const int top = 10 * band;
        const auto along = [&](int steps) { return band % 2 == 0 ? steps : side - 1 - steps; };
        for (int x = 0; x < side; ++x) builder.floor({x, top});
        for (int y = 1; y < 10; ++y)
            builder.floor({along(side - 1), top + y}).floor({along(3), top + std::min(y, 6)});
        builder.put({along(3), top + 6}, {Role::key, concat("key", band)})
            .put({along(44), top}, {Role::door, concat("key", band)});
        for (const int half : {0, 1}) {
            const Rows& rows = rooms.at((2 * band + half) % rooms.size());
            const int left = std::min(along(8 + 18 * half), along(15 + 18 * half));
            const std::string kind = concat("room", 2 * band + half);
            const Meaning goal = has_plates ? Meaning{Role::switch_, kind, false, {.does = Action::hold}}
                                            : Meaning{Role::target};
            for (int at = 0; at < room * room; ++at) {
                const Cell cell{left + at % room, top + 1 + at / room};
                const char symbol = rows[at / room][at % room];
                if (symbol != '#') builder.floor(cell);
                if (symbol == '.' || symbol == '*') builder.put(cell, goal);
                if (symbol == '$' || symbol == '*') builder.put(cell, {Role::crate});
                if (symbol == '@')
                    builder.floor({cell.x, top + 1})
                        .put({cell.x, top + 1}, {.ground = {.script = {.crates = CrateFate::stop}}});
            }
            if (has_plates)
                builder.put({along(19 + 18 * half), top},
                            {Role::gate, kind, false, {.needs = Behaviour::all}});
        }
    }
    builder.put({0, 0}, {Role::start});
    return builder.put({side - 1, side - 1}, {Role::exit})
        .goal(has_plates ? Goal::exit : Goal::crates_then_exit)
        .build();
}

void time_dungeons(std::string_view name, bool has_plates) {
    std::vector<double> times;
    int complete = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Maze maze = dungeon_with_puzzles(has_plates, seed);
        times.push_back(time_once([&] {
            const Report report = check(maze, {std::chrono::seconds(5)});
            complete += report.is_decided && (report.steps || !*report.finishable);
        }));
    }
    std::ranges::sort(times);
    print_row(name, complete, figure(times[5]), figure(times.back()));
}

}  // namespace

void crates() {
    print_head(
        "Of 20 generated levels, those proved within a second; the median milliseconds by moves; and how "
        "many times faster that is than the naive twin:",
        "levels", "by moves", "by pushes", "median", "ratio");
    time_puzzles("random", 8, 3, true);
    time_puzzles("random", 10, 4, false);
    time_puzzles("random", 10, 6, false);
    time_puzzles("random", 10, 8, false);
    time_batch();
    print_head(
        "Milliseconds to check a 50x50 dungeon with 10 puzzles of up to 3 crates, least steps included, over "
        "10:",
        "puzzles", "complete", "median", "slowest");
    time_dungeons("each opens a gate by its plates", true);
    time_dungeons("all have targets, and the exit waits for them", false);
}

}  // namespace keymaze::bench
