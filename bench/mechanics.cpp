#include "bench.hpp"
#include "generate/terrain.hpp"
#include "keymaze/check.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"
#include "mechanic_peers.hpp"
#include "support/naive.hpp"

namespace keymaze::bench {
namespace {

using contest::Plot;

ReadOptions under(std::string_view rules, std::string_view settings = "") {
    return {.legend = Legend::parse(concat("header = false\n", settings, R"(
        rule = [{ symbols = "#", is = "wall" }, { symbols = ".", is = "floor" }, { symbols = "@", is = "start" },
                { symbols = "$", is = "exit" }, )",
                                           rules, "]"))};
}

std::string text_of(Plot& plot) {
    std::string text;
    for (int y = 0; y < plot.height(); ++y) (text += std::string_view(&plot.at(0, y), plot.width())) += '\n';
    return text;
}

/// Rough ground from one corner to the other, with things on some of it.
Plot rough(int side, int walls, std::string_view things, int per_thousand, Random& random) {
    Plot plot = contest::scattered(side, side, walls, random);
    for (const Plot::Spot spot : plot.floors()) {
        if (random.below(1000) < per_thousand) plot[spot] = random.pick(things);
    }
    for (const int corner : {0, side - 8})
        plot.fill(corner, corner, 8, 8, per_thousand == 1000 ? things[0] : '.');
    plot.at(0, 0) = '@';
    plot.at(side - 1, side - 1) = '$';
    return plot;
}

void race(std::string_view name, const ReadOptions& options, std::int64_t (*peer)(std::string_view),
          const auto& make) {
    Random random(1);
    std::vector<std::string> texts;
    for (int i = 0; i < 3; ++i) {
        Plot plot = make(random);
        texts.push_back(text_of(plot));
    }
    Answers answers;
    Solver solver;
    const double ours = time_answers(texts, answers, [&](const std::string& text) {
        return solver.solve(parse(text, options)[0]).steps.value_or(-1);
    });
    const double theirs = time_answers(texts, answers, peer);
    print_row(name, figure(ours / 3), figure(theirs / 3), figure(theirs / ours));
}

/// Rooms of 24x24 joined as a tree, each of whose keys and switches lies in a room that was joined before its
/// lock. Ledges and pairs of portals add ways that the tree lacks.
Maze dungeon(Random& random) {
    constexpr int rooms = 8, side = 25;
    MazeBuilder builder(rooms * side, rooms * side);
    for (int along = 0; along < rooms * side; ++along) {
        for (int line = side - 1; line < rooms * side; line += side)
            builder.wall({along, line}).wall({line, along});
    }
    std::vector<int> joined{0}, used(rooms * rooms);
    const auto cell_in = [&](int room) {
        const int count = used[room]++;
        return Cell{room % rooms * side + 2 + 2 * (count % 10),
                    room / rooms * side + 2 + random.below(8) + 10 * (count / 10)};
    };
    const auto gap = [&](int a, int b, int along) {
        const Cell corner{std::min(a, b) % rooms * side, std::min(a, b) / rooms * side};
        const Cell cell = std::abs(a - b) == 1 ? Cell{corner.x + side - 1, corner.y + along}
                                               : Cell{corner.x + along, corner.y + side - 1};
        builder.floor(cell);
        return cell;
    };
    const auto beside = [&](int room) {
        const Cell next = neighbour({room % rooms, room / rooms}, random.pick(directions));
        return next.x < 0 || next.y < 0 || next.x >= rooms || next.y >= rooms ? room
                                                                              : next.y * rooms + next.x;
    };
    std::string locks =
        concat("abcdef", "uvwxyz", std::string(10, 's'), std::string(rooms * rooms - 23, '.'));
    random.shuffle(locks);
    while (!locks.empty()) {
        const int from = joined[joined.size() - 1 -
                                random.below(random.chance(90) ? std::min<std::size_t>(joined.size(), 2)
                                                               : joined.size())],
                  to = beside(from);
        if (std::ranges::count(joined, to) > 0) continue;
        const Cell way = gap(from, to, 12);
        const std::string kind(1, locks.back());
        if (kind != ".") {
            builder.put(way, {kind > "s" ? Role::gate : Role::door, kind, kind == "s"});
            const int room =
                joined[joined.size() - 1 - random.below(std::min<std::size_t>(joined.size(), 3))];
            builder.put(cell_in(room), {kind > "s" ? Role::switch_ : Role::key, kind});
        }
        locks.pop_back();
        joined.push_back(to);
    }
    const auto rank = [&](int room) { return std::ranges::find(joined, room) - joined.begin(); };
    for (int ledges = 0; ledges < 10;) {
        const int from = random.pick(joined), to = beside(from);
        if (rank(to) >= rank(from)) continue;
        builder.put(gap(from, to, 1 + ledges++), {.ground = {.enter = to == from + 1   ? "R"
                                                                      : to == from - 1 ? "L"
                                                                      : to > from      ? "D"
                                                                                       : "U"}});
    }
    for (const char* link : {"1", "2", "3"}) {
        const int first = random.below(joined.size() - 3);
        for (const int room : {joined[first], joined[first + 3]})
            builder.put(cell_in(room), {.role = Role::portal, .behaviour = {.link = link}});
    }
    builder.start(cell_in(0));
    return builder.exit(cell_in(joined.back())).build();
}

}  // namespace

void mechanics() {
    print_head("Milliseconds to read and solve a maze, on average over 3:", "maze", "keymaze", "tuned search",
               "ratio");
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
    const ReadOptions portals = under(concat("{ symbols = '", letters, "', is = 'portal', forced = false }"));
    race("2000x2000, 26 letters of portals", portals, bfs_with_portals, [&](Random& random) {
        Plot plot = rough(2000, 20, letters, 0, random);
        for (const char letter : concat(letters, letters, letters)) {
            const int x = random.between(10, 1989);
            plot.at(x, random.between(10, 1989)) = letter;
        }
        return plot;
    });
    race("the same, one letter on half of the cells", portals, bfs_with_portals,
         [](Random& random) { return rough(2000, 20, "a", 625, random); });
    race(
        "500x500, one kind of toggle",
        under(
            R"({ symbols = "/", is = "switch" }, { symbols = "=", is = "gate" }, { symbols = ":", is = "gate", open = true })"),
        bfs_with_toggle, [](Random& random) { return rough(500, 20, "/==::", 100, random); });
    race("500x500, with diagonals", under("", "moves = 8"), bfs_with_diagonals,
         [](Random& random) { return rough(500, 35, ".", 0, random); });
    race("100x100, spikes of period 12",
         under("{ symbols = '^', is = 'floor', deadly = 'phase < 6' }, { symbols = 'v', is = 'floor', deadly "
               "= 'phase >= 6' }",
               "variables = { phase = { max = 11 } }\neach_move = 'phase = (phase + 1) % 12'\nwait = true"),
         bfs_with_spikes, [](Random& random) { return rough(100, 15, "^v", 250, random); });
    race("1000x1000, 9 keys in order",
         under(R"({ symbols = "123456789", is = "key", kind_from = "symbol" })",
               "goal = 'keys'\norder = ['1', '2', '3', '4', '5', '6', '7', '8', '9']"),
         bfs_in_order, [](Random& random) {
             Plot plot = rough(1000, 20, ".", 0, random);
             const std::vector<Plot::Spot> ground = plot.wander(plot.spot(1, 1), random);
             for (char key = '1'; key <= '9'; ++key) plot[random.pick(ground)] = key;
             return plot;
         });
    race("1000x1000, costs of 1 to 9",
         under(R"({ symbols = "123456789", is = "floor", cost_from = "symbol" })"), dial_with_costs,
         [](Random& random) { return rough(1000, 20, "123456789", 1000, random); });
    race("500x500, all ice", under("", "ground = { slippery = true }"), bfs_on_ice,
         [](Random& random) { return rough(500, 15, ".", 0, random); });
}

void mixed_dungeons() {
    print_head(
        "Milliseconds for a 200x200 dungeon with 6 kinds, 10 spent keys, 6 switches, 10 ledges and 6 "
        "portals; - means\nthat the naive twin passed 4 million states:",
        "seed", "soft-lock", "solve", "naive", "check", "naive");
    for (int seed = 1; seed <= 5; ++seed) {
        Random random(seed);
        const Maze maze = dungeon(random);
        Solution solution;
        Report report;
        std::optional<naive::Verdict> least, whole;
        const double solving = best_time([&] { solution = solve(maze); }),
                     checking = best_time([&] { report = check(maze); });
        const double naive_solving = best_time([&] { least = naive::solve(maze, 4'000'000); });
        const double naive_checking = least ? best_time([&] { whole = naive::judge(maze, 4'000'000); }) : 0;
        if ((least && least->steps != solution.steps) ||
            (whole && whole->trap_cost.has_value() != report.softlock.has_value()))
            throw std::runtime_error("the answers differ");
        print_row(seed, report.softlock ? "yes" : "no", figure(solving), least ? figure(naive_solving) : "-",
                  figure(checking), whole ? figure(naive_checking) : "-");
    }
}

void crumbling() {
    print_head("Milliseconds to check a 19x15 level of crumbling floor with a key, over 100 levels:", "walls",
               "can be finished", "median", "slowest");
    const ReadOptions options =
        under(R"({ symbols = "k", is = "key" }, { symbols = "E", is = "exit", kind = "key" })",
              "ground = { crumbles = true }");
    for (const int walls : {0, 15, 30}) {
        Random random(1);
        std::vector<double> times;
        int finishable = 0;
        for (int level = 0; level < 100; ++level) {
            Plot plot = contest::scattered(19, 15, walls, random);
            for (const char thing : {'@', 'k', 'E'}) plot[random.pick(plot.floors())] = thing;
            const Maze maze = parse(text_of(plot), options)[0];
            times.push_back(time_once(
                [&] { finishable += check(maze, {.time = std::chrono::seconds(10)}).steps.has_value(); }));
        }
        std::ranges::sort(times);
        print_row(concat(walls, '%'), finishable, figure(times[50]), figure(times.back()));
    }
}

void scattered_mechanics() {
    print_head(
        "Milliseconds for the verdicts on generated dungeons with every mechanic, over 30; - is past 10 "
        "seconds:",
        "size", "soft-locks", "median", "slowest");
    const Legend legend = Legend::load(KEYMAZE_SOURCE_DIR "/examples/mechanics.toml");
    for (const int side : {25, 50, 100}) {
        std::vector<double> times;
        int softlocks = 0;
        bool is_decided = true;
        for (const Maze& maze : parse(generate({.family = "dungeon",
                                                .rows = side,
                                                .columns = side,
                                                .cases = 30,
                                                .solvable = true,
                                                .legend = legend}),
                                      {.legend = legend})) {
            Report report;
            times.push_back(time_once([&] { report = verdicts(maze, {.time = std::chrono::seconds(10)}); }));
            softlocks += report.softlock.has_value();
            is_decided &= report.is_decided;
        }
        std::ranges::sort(times);
        print_row(concat(side, 'x', side), softlocks, figure(times[15]),
                  is_decided ? figure(times.back()) : "-");
    }
}

}  // namespace keymaze::bench
