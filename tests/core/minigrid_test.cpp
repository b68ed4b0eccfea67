// The relaxations and the bound, against a search of whole states with neither, on small crowded levels.
#include <gtest/gtest.h>

#include <sstream>

#include "generate/random.hpp"
#include "minigrid/any_plan.hpp"
#include "minigrid/flood.hpp"
#include "minigrid/novelty_search.hpp"
#include "minigrid/planner.hpp"
#include "support/mazes.hpp"

namespace keymaze::minigrid {
namespace {

class LevelMaker {
public:
    explicit LevelMaker(Random& random) : random_(random) {}

    Snapshot make() {
        lay_tiles();
        for (int count = random_.between(1, 4); count > 0 && free_.size() > 2; --count)
            add_object(take_cell());
        if (random_.chance(15)) level_.held = add_object({});
        level_.agent = take_cell();
        level_.direction = random_.below(4);
        level_.steps_left = random_.between(12, 40);
        if (random_.chance(35)) {
            add_clause(static_cast<Verb>(random_.between(4, 11)), false);
        } else {
            for (const bool is_later : {false, true}) {
                const int count = random_.between(is_later ? 0 : 1, 2);
                for (int i = 0; i < count; ++i) {
                    add_clause(static_cast<Verb>(random_.below(4)), is_later);
                    level_.mission.back().is_strict = count == 1 && random_.chance(15);
                }
            }
        }
        return level_;
    }

private:
    /// Two or three rooms in a row, with one or two doors between each two.
    void lay_tiles() {
        const int rooms = random_.between(2, 3),
                  room_width = rooms == 2 ? random_.between(1, 3) : random_.between(1, 2);
        level_.width = rooms * (room_width + 1) + 1;
        level_.height = random_.between(4, 5);
        level_.tiles.assign(static_cast<std::size_t>(level_.width) * level_.height, Tile::wall);
        for (int x = 1; x + 1 < level_.width; ++x) {
            const int door_row = random_.between(1, level_.height - 2);
            for (int y = 1; y + 1 < level_.height; ++y) {
                if (x % (room_width + 1) != 0) {
                    tile({x, y}) = random_.chance(92)
                                       ? Tile::empty
                                       : random_.pick(std::array{Tile::lava, Tile::floor, Tile::wall});
                    if (tile({x, y}) == Tile::empty) free_.push_back({x, y});
                } else if (y == door_row || random_.chance(15)) {
                    tile({x, y}) = Tile::empty;
                    doors_.push_back(static_cast<int>(level_.things.size()));
                    level_.things.push_back({Thing::Type::door, random_.below(2),
                                             static_cast<Thing::State>(random_.below(3)), Cell{x, y}});
                }
            }
        }
        for (int x = 1; free_.size() < 4; x += room_width + 1) {
            for (const Cell cell : {Cell{x, 1}, Cell{x, 2}}) {
                if (std::exchange(tile(cell), Tile::empty) != Tile::empty) free_.push_back(cell);
            }
        }
        random_.shuffle(free_);
    }

    Tile& tile(Cell cell) { return level_.tiles[cell.y * level_.width + cell.x]; }

    Cell take_cell() {
        const Cell cell = free_.back();
        if (free_.size() > 1) free_.pop_back();
        return cell;
    }

    int add_object(std::optional<Cell> cell) {
        const int id = static_cast<int>(level_.things.size());
        const auto type =
            random_.pick(std::array{Thing::Type::key, Thing::Type::key, Thing::Type::ball, Thing::Type::box});
        level_.things.push_back({.type = type, .colour = random_.below(2), .cell = cell});
        if (type == Thing::Type::box && random_.chance(40)) {
            level_.things[id].contents = id + 1;
            boxed_.push_back(add_object({}));
            objects_.pop_back();
        }
        return objects_.emplace_back(id);
    }

    std::vector<int> some(std::vector<int> things, const std::vector<int>& more = {}) {
        things.insert(things.end(), more.begin(), more.end());
        random_.shuffle(things);
        things.resize(std::min<std::size_t>(things.size(), random_.chance(70) ? 1 : 2));
        return things;
    }

    void add_clause(Verb verb, bool is_later) {
        if (verb == Verb::open_second && doors_.size() < 2) verb = Verb::unlock;
        Clause clause{.verb = verb, .is_later = is_later, .knows_hand = !is_later && random_.chance(50)};
        switch (verb) {
            case Verb::go_to: clause.members = some(objects_, doors_); break;
            case Verb::open: clause.members = some(doors_); break;
            case Verb::unlock: clause.members = {random_.pick(doors_)}; break;
            case Verb::put_next: clause.anchors = some(objects_, doors_); [[fallthrough]];
            case Verb::pick_up:
            case Verb::take:
            case Verb::fetch: clause.members = some(objects_, boxed_); break;
            case Verb::enter_goal: tile(take_cell()) = Tile::goal; break;
            case Verb::remember: clause.cells = {take_cell(), take_cell()}; break;
            case Verb::put_near: clause.members = some(objects_, boxed_); [[fallthrough]];
            case Verb::stand_by:
                clause.cells = {*level_.things[random_.below(doors_.size() + 1)].cell};
                break;
            case Verb::open_second:
                clause.members = {doors_[0]};
                clause.anchors = {doors_[1]};
                if (random_.chance(50)) std::swap(clause.members, clause.anchors);
        }
        level_.mission.push_back(clause);
    }

    Random& random_;
    Snapshot level_;
    std::vector<Cell> free_;
    std::vector<int> doors_, objects_, boxed_;
};

Plan plainly(const Snapshot& level) {
    const World world(level);
    const Limits limits{.memory_bytes = 2 << 20};
    Watchdog watchdog(limits);
    Planner planner(world, watchdog);
    planner.is_plain = true;
    planner.uses_reachability = false;
    return planner.solve(world.first_config, world.first_pose, level.steps_left);
}

std::string shown(const Snapshot& level, const Plan& right) {
    std::ostringstream text;
    for (int cell = 0; cell < std::ssize(level.tiles); ++cell)
        text << (cell % level.width == 0 ? "\n" : "") << ".#_G~"[static_cast<int>(level.tiles[cell])];
    text << "\nagent " << level.agent.x << ',' << level.agent.y << " facing " << level.direction
         << " holding " << level.held.value_or(-1);
    for (int id = 0; const Thing& thing : level.things) {
        const Cell cell = thing.cell.value_or(Cell{-1, -1});
        text << '\n'
             << id++ << ": " << "dkbx"[static_cast<int>(thing.type)] << thing.colour << " state "
             << static_cast<int>(thing.state) << " at " << cell.x << ',' << cell.y << " with "
             << thing.contents.value_or(-1);
    }
    for (const Clause& clause : level.mission) {
        text << "\nverb " << static_cast<int>(clause.verb)
             << testing::PrintToString(std::tuple(clause.members, clause.anchors, clause.is_later,
                                                  clause.is_strict, clause.is_met, clause.knows_hand));
    }
    text << "\nwon by ";
    for (const Action action : right.actions) text << static_cast<int>(action);
    return text.str();
}

void expect_win(Snapshot level, const std::vector<Action>& actions) {
    for (std::size_t left = actions.size(); const Action action : actions)
        ASSERT_EQ(step(level, action), --left == 0 ? Outcome::won : Outcome::goes_on);
}

TEST(MiniGrid, AgreesWithASearchThatHasNoBound) {
    const int levels = test::setting("KEYMAZE_MAZES", 1200);
    int solved = 0, unsolvable = 0;
    for (int seed = 0; seed < levels && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Snapshot level = LevelMaker(random).make();
        // Half of them are in mid-episode, some in states that follow its end.
        for (int steps = seed % 2 * random.below(10); steps > 0; --steps)
            step(level, static_cast<Action>(random.below(6)));
        const Plan plain = plainly(level);
        if (plain.status == Status::limit) continue;
        const Plan plan = solve(level);
        EXPECT_EQ(plan.actions.size(), plain.actions.size()) << shown(level, plain);
        expect_win(level, plan.actions);
        EXPECT_EQ(can_be_won(level), plain.status == Status::solved);
        ++(plan.status == Status::solved ? solved : unsolvable);
        if (seed % 8 != 0) continue;
        for (int action = 0; const std::int64_t cost : action_costs(level)) {
            Snapshot next = level;
            const Outcome outcome = step(next, static_cast<Action>(action++));
            const std::int64_t rest = outcome == Outcome::goes_on ? std::ssize(solve(next).actions) : 0;
            EXPECT_EQ(cost, outcome == Outcome::won || rest > 0 ? rest + 1 : -1);
        }
    }
    EXPECT_GT(solved, levels / 4);
    EXPECT_GT(unsolvable, levels / 20);
    std::printf("%d solved and %d unsolvable of %d\n", solved, unsolvable, levels);
}

/// A room in which three cells in ten are walls, and a quarter hold a door or an object.
Snapshot cluttered_room(int side, Random& random) {
    Snapshot room{.width = side, .height = side, .mission = {{Verb::enter_goal}}, .steps_left = 250};
    room.tiles.assign(static_cast<std::size_t>(side) * side, Tile::wall);
    std::vector<Cell> cells;
    for (int y = 1; y + 1 < side; ++y) {
        for (int x = 1; x + 1 < side; ++x) cells.push_back({x, y});
    }
    random.shuffle(cells);
    room.agent = cells[0];
    room.direction = random.below(4);
    for (const Cell cell : cells) {
        const int draw = cell == cells[0] || cell == cells[1] ? 99 : random.below(100);
        room.tiles[cell.y * side + cell.x] = cell == cells[1] ? Tile::goal
                                             : draw < 30      ? Tile::wall
                                             : draw < 33      ? Tile::lava
                                                              : Tile::empty;
        if (draw < 33 || draw >= 58) continue;
        using enum Thing::Type;
        const auto type = random.pick(std::array{key, ball, box, door, door, door});
        const auto state = random.below(3) == 0 ? Thing::State::closed : Thing::State::locked;
        room.things.push_back({type, random.below(3), state, cell});
        if (type == box && random.chance(50)) {
            room.things.back().contents = static_cast<int>(room.things.size());
            room.things.push_back({key, random.below(3)});
        }
    }
    return room;
}

TEST(MiniGrid, SmallClutteredRoomsAgreeWithAPlainSearch) {
    const int rooms = test::setting("KEYMAZE_MAZES", 1200) / 2;
    int won = 0, lost_behind_a_lock = 0, found_by_novelty = 0;
    for (int seed = 0; seed < rooms && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Snapshot room = cluttered_room(random.between(5, 7), random);
        room.steps_left = random.between(8, 60);
        // In mid-episode a key may be in hand, or out of its box.
        for (int steps = seed % 2 * random.below(20); steps > 0; --steps) {
            if (step(room, static_cast<Action>(random.below(6))) != Outcome::goes_on) break;
        }
        const Plan plain = plainly(room);
        if (plain.status == Status::limit) continue;
        EXPECT_EQ(solve(room).actions.size(), plain.actions.size()) << shown(room, plain);

        const World world(room);
        const Limits limits;
        Watchdog watchdog(limits);
        const std::vector<Action> some = any_plan(world, room.steps_left, watchdog);
        EXPECT_EQ(some.empty(), plain.actions.empty()) << shown(room, plain);
        expect_win(room, some);
        const std::vector<Action> novel =
            novelty_search(world, GoalHeuristic(world, watchdog), room.steps_left, 1, watchdog);
        expect_win(room, novel);

        const std::vector<bool> is_out_of_reach =
            things_out_of_reach(world, world.first_config, world.first_pose);
        won += !some.empty();
        found_by_novelty += !novel.empty();
        lost_behind_a_lock +=
            some.empty() && std::ranges::any_of(world.locks, [&](Id door) { return is_out_of_reach[door]; });
    }
    EXPECT_GT(won, rooms / 4);
    EXPECT_GT(found_by_novelty, won * 9 / 10);
    EXPECT_GT(lost_behind_a_lock, rooms / 10);
}

TEST(MiniGrid, NoWalkReachesWhatTheFloodRulesOut) {
    int ruled_out = 0;
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const World world(cluttered_room(8, random));
        Config config = world.first_config;
        Pose pose = world.first_pose;
        for (int stretch = 0; stretch < 4; ++stretch) {
            const std::vector<bool> is_out_of_reach = things_out_of_reach(world, config, pose);
            ruled_out += static_cast<int>(std::ranges::count(is_out_of_reach, true));
            for (int steps = 0; steps < 500; ++steps) {
                // A step that would end the episode is not taken, so that the walk can go on.
                Pose next = pose;
                if (world.act(config, next, static_cast<Action>(random.below(6))) == Outcome::goes_on)
                    pose = next;
                for (const Id thing : {config.hand(), world.door_at(pose / 4)})
                    ASSERT_TRUE(thing == Config::nothing || !is_out_of_reach[thing]) << seed;
            }
        }
    }
    EXPECT_GT(ruled_out, 1000);
}

TEST(MiniGrid, NearlyAllLargeClutteredRoomsAreDecidedWithinABudgetOfWork) {
    int undecided = 0;
    for (int seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Snapshot room = cluttered_room(seed % 2 == 0 ? 15 : 25, random);
        const World world(room);
        const Limits limits;
        Watchdog watchdog(limits);
        undecided += !watchdog.within_budget(
            500'000'000, [&] { expect_win(room, any_plan(world, room.steps_left, watchdog)); });
    }
    EXPECT_LT(undecided, 3);
}

TEST(MiniGrid, AnAgentThatHasSteppedIntoLavaCannotWin) {
    Snapshot level{.width = 4, .height = 1, .mission = {{Verb::enter_goal}}};
    level.tiles = {Tile::empty, Tile::lava, Tile::goal, Tile::wall};
    EXPECT_EQ(step(level, Action::forward), Outcome::lost);
    EXPECT_EQ(solve(level).status, Status::unsolvable);
    EXPECT_EQ(can_be_won(level), false);
    EXPECT_EQ(step(level, Action::forward), Outcome::lost);
}

}  // namespace
}  // namespace keymaze::minigrid
