// Levels of the size that people draw, with several mechanics in use.
#include <algorithm>

#include "bench.hpp"
#include "keymaze/check.hpp"
#include "support/drawn_levels.hpp"

namespace keymaze::bench {
namespace {

using test::LevelPlan;

/// `answer` is true if it has met no limit.
void time_plan(std::string_view name, const LevelPlan& plan, const auto& answer) {
    constexpr int seeds = 20;
    std::vector<double> times;
    int in_time = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        Random random(seed);
        const Maze maze = test::drawn_level(plan, random);
        times.push_back(time_once([&] { in_time += answer(maze); }));
    }
    std::ranges::sort(times);
    print_row(name, in_time, figure(times[seeds / 2]), figure(times[seeds - 2]));
}

LevelPlan with_every_ground(LevelPlan plan) {
    plan.ledges = plan.rooms;
    plan.icy_rooms = 2;
    plan.crumbling_cells = 5;
    plan.muddy_cells = 2 * plan.rooms * plan.rooms;
    plan.stairs = 1;
    return plan;
}

}  // namespace

void drawn_levels() {
    static constexpr std::uint64_t memory = 500 << 20;
    const LevelPlan counted_and_spent{
        .rooms = 4, .room_side = 3, .gems = 11, .gems_needed = 11, .locks = 8, .lock_sorts = "123k"},
        mixed_locks = with_every_ground({.rooms = 9, .locks = 30, .lock_sorts = "1kt"}),
        toggles{.rooms = 9, .locks = 30, .lock_sorts = "t"};

    print_head("Milliseconds for the verdicts alone, over 20 levels, within 1 second and 500 MB:", "level",
               "in time", "median", "19th");
    const auto judge = [](const Maze& maze) {
        return verdicts(maze, {std::chrono::seconds(1), memory}).is_decided;
    };
    time_plan("11 gems for a door, and 8 keys of 5 kinds", counted_and_spent, judge);
    time_plan("60 gems, with ice", {.gems = 60, .loops = 3, .icy_rooms = 2}, judge);
    time_plan("60 gems, with a toggle and every ground",
              with_every_ground({.gems = 60, .locks = 1, .lock_sorts = "t"}), judge);
    time_plan("30 spent keys, with crumbling cells", {.rooms = 9, .locks = 30, .crumbling_cells = 5}, judge);
    time_plan("30 spent keys, with ledges", {.rooms = 9, .locks = 30, .ledges = 10}, judge);
    time_plan("30 toggles", toggles, judge);
    time_plan("30 locks of three sorts, with every ground", mixed_locks, judge);
    time_plan("60 locks, likewise", with_every_ground({.rooms = 12, .locks = 60, .lock_sorts = "1kt"}),
              judge);

    print_head("Milliseconds for the least steps, within 2 seconds:", "level", "in time", "median", "19th");
    const auto least = [](const Maze& maze) {
        return solve(maze, {.limits = {std::chrono::seconds(2), memory}}).status != Status::limit;
    };
    time_plan("11 gems for a door, and 8 keys of 5 kinds", counted_and_spent, least);
    time_plan("100 gems in 25 rooms", {.gems = 100, .loops = 3}, least);
    time_plan("200 gems in 25 rooms", {.gems = 200, .loops = 3}, least);
    time_plan("100 gems in a labyrinth with 20 loops",
              {.rooms = 15, .room_side = 1, .gems = 100, .loops = 20}, least);
    time_plan("any 15 of 100 gems", {.gems = 100, .gems_needed = 15, .loops = 3}, least);
    time_plan("40 gems, with every ground", with_every_ground({.gems = 40}), least);
    time_plan("100 gems, with every ground", with_every_ground({.gems = 100}), least);
    time_plan("40 gems behind 4 doors", {.gems = 40, .locks = 4, .lock_sorts = "k"}, least);
    time_plan("100 gems behind 4 doors", {.gems = 100, .locks = 4, .lock_sorts = "k"}, least);
    time_plan("30 toggles", toggles, least);
    time_plan("30 locks of three sorts, with every ground", mixed_locks, least);
}

}  // namespace keymaze::bench
