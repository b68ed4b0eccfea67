// Repairs, measures, and levels of a given length.
#include <algorithm>

#include "bench.hpp"
#include "generate/random.hpp"
#include "keymaze/batch.hpp"
#include "keymaze/generate.hpp"

namespace keymaze::bench {
namespace {

void print_times(std::string_view name, std::vector<double> times) {
    std::ranges::sort(times);
    print_row(name, figure(times[times.size() / 2]), figure(times[times.size() - 2]), figure(times.back()));
}

const Legend& keys_and_doors() {
    static const Legend legend = Legend::parse(R"(rule = [
        { symbols = "#", is = "wall" }, { symbols = ".", is = "floor" }, { symbols = "@", is = "start" }, { symbols = ">", is = "exit" },
        { symbols = "abcdefghij", is = "key", kind_from = "symbol" }, { symbols = "ABCDEFGHIJ", is = "door", kind_from = "symbol" }])");
    return legend;
}

/// Eleven halls with pillars lie one below another, with a door between each two, and each key is above its
/// door. Each fault is at a door of its own: its key goes below it, or is lost, or the doorway is walled up.
Maze broken_dungeon(int faults, bool spends_keys, Random& random) {
    constexpr int side = 50, pitch = 4;
    std::vector<std::string> rows(side, std::string(side, '.'));
    const auto put_in_hall = [&](int hall, char thing) {
        std::string& row = rows[hall * pitch + 2 * random.below(2)];
        row[row.find('.', random.below(side - 12))] = thing;
    };
    std::string locks = "abcdefghij";
    random.shuffle(locks);
    for (int hall = 0; hall < 10; ++hall) {
        const char key = static_cast<char>('a' + hall);
        const int fault =
            std::ssize(locks) - static_cast<int>(locks.find(key)) <= faults ? random.between(1, 3) : 0;
        for (int pillar = 0; pillar < 12; ++pillar) rows[hall * pitch + 1][random.between(1, side - 2)] = '#';
        rows[hall * pitch + 3].assign(side, '#');
        rows[hall * pitch + 3][random.between(1, side - 2)] =
            fault == 3 ? '#' : static_cast<char>('A' + hall);
        if (fault != 2) put_in_hall(fault == 1 ? random.between(hall + 1, 10) : random.below(hall + 1), key);
    }
    put_in_hall(0, '@');
    put_in_hall(11, '>');
    return from_rows(rows, {.spend_keys = spends_keys});
}

void time_broken_dungeons(int edits, bool spends_keys) {
    std::vector<double> times;
    for (Random random(1); times.size() < 20;) {
        const Maze maze = broken_dungeon(edits, spends_keys, random);
        times.push_back(time_once([&] {
            if (std::ssize(repair(maze).repairs.at(0).edits) != edits)
                throw std::runtime_error("a repair has the wrong size");
        }));
    }
    print_times(concat("repair a 50x50 dungeon with 10 ", spends_keys ? "spent" : "kept", " keys, by ",
                       counted(edits, "edit")),
                times);
}

void time_generating(std::string_view name, GenerateOptions options) {
    std::vector<double> times;
    for (; options.seed <= 20; ++options.seed) times.push_back(time_once([&] { generate(options); }));
    print_times(name, times);
}

std::string random_caves(std::int64_t count, int rows, int columns, int percent, std::string_view things) {
    Random random(1);
    std::string cells(count * rows * columns, '.');
    for (char& cell : cells) cell = random.chance(percent) ? 'W' : '.';
    for (std::int64_t first = 0; first < std::ssize(cells); first += std::int64_t{rows} * columns) {
        for (const char thing : things) cells[first + random.below(std::int64_t{rows} * columns)] = thing;
        cells[first + columns + 1] = 'S';
        cells[first + std::int64_t{rows - 1} * columns - 2] = 'E';
    }
    return cells;
}

void time_measures(std::string_view name, int rows, int columns, int percent, std::string_view things,
                   const std::vector<Measure>& only) {
    constexpr std::int64_t count = 50'000;
    const std::string cells = random_caves(count, rows, columns, percent, things);
    const ArrayReader reader({Format::door});
    std::vector<Measures> values(count);
    const auto rate = [&](int threads) {
        const MazeArray array{cells.data(), count, rows, columns, std::int64_t{rows} * columns, columns, 1};
        return figure(count * 1000 /
                      best_time([&] { measure_batch(reader, array, values, only, {threads}); }));
    };
    print_row(name, rate(1), rate(2));
}

}  // namespace

void repairs() {
    print_head("Milliseconds, over 20 levels:", "job", "median", "19th", "slowest");
    for (const bool spends_keys : {false, true}) {
        time_broken_dungeons(1, spends_keys);
        time_broken_dungeons(2, spends_keys);
    }
    time_generating("generate 31x31 with 8 locks, and 146 to 154 steps", {.family = "dungeon",
                                                                          .rows = 31,
                                                                          .columns = 31,
                                                                          .keys = 8,
                                                                          .legend = keys_and_doors(),
                                                                          .steps = StepRange{146, 154}});
    time_generating("generate 10x10 Sokoban with 4 crates, and 40 to 50 moves",
                    {.rows = 10,
                     .columns = 10,
                     .keys = 4,
                     .legend = Legend::built_in("sokoban"),
                     .steps = StepRange{40, 50}});

    print_head("Levels a second, by `measure_batch`:", "levels", "one thread", "two");
    time_measures("15x12 with half of it wall, `walls_to_open`", 12, 15, 50, "", {Measure::walls_to_open});
    time_measures("16x16 with one kind, all measures", 16, 16, 30, "KKDDDDDD", {});

    print_head("Milliseconds for 2000x2000:", "walls", "`--edits open`",
               "a plain breadth-first search with no walls");
    const auto cave = [](int percent) {
        const std::string cells = random_caves(1, 2000, 2000, percent, "");
        return ArrayReader({Format::door}).read({cells.data(), 1, 2000, 2000, 0, 2000, 1});
    };
    const Maze walled = cave(50), open = cave(0);
    print_row("50%", figure(best_time([&] { repair(walled, {{EditSort::open}}); })),
              figure(best_time([&] { solve(open, {.method = Method::marking}); })));
}

}  // namespace keymaze::bench
