#include "support/mechanics.hpp"

#include "generate/terrain.hpp"
#include "level/fields.hpp"
#include "level/maze_data.hpp"

#include <set>

namespace keymaze::test {
namespace {

/// Places things with no regard for each other, so it may throw `Error`.
class Furnisher {
public:
    Furnisher(Mechanics mechanics, Random& random, OwnRuleSet own_rules, CrateRuleSet crate_rules)
        : mechanics_(mechanics), own_rules_(own_rules), crate_rules_(crate_rules), random_(random) {
        contest::Plot plot = crate_rules.any()   ? contest::scattered(width_, height_, 15, random)
                             : random.chance(75) ? contest::labyrinth(width_, height_, 45, random)
                                                 : contest::scattered(width_, height_, 22, random);
        for (Cell cell; cell.y < height_; ++cell.y) {
            for (cell.x = 0; cell.x < width_; ++cell.x) {
                const bool is_wall = plot.at(cell.x, cell.y) == contest::Plot::wall;
                (is_wall ? walls_ : floor_).push_back(cell);
                if (is_wall) builder_.wall(cell);
            }
        }
        free_ = floor_;
        random.shuffle(free_);
    }

    Maze build() {
        for (int i = random_.chance(12) ? 2 : 1; i > 0; --i) builder_.start(starts_.emplace_back(take()));
        auto goal = static_cast<Goal>(random_.chance(50) ? 0 : random_.below(static_cast<int>(Goal::crates)));
        add_keys_and_locks();
        if (has(Mechanic::switches)) add_switches();
        if (has(Mechanic::forced_portals)) add_portals(/*forced=*/true);
        if (has(Mechanic::portals_of_choice)) add_portals(/*forced=*/false);
        if (has(Mechanic::wires)) add_wires();
        if (has(Mechanic::portals_onto_things)) add_portals_onto_things();
        if (has(Mechanic::shared_cells)) share_cells();
        add_ground();
        if (has(Mechanic::thin_walls)) add_thin_walls();
        if (has(Mechanic::held_keys)) settings_.holds[kind()] = random_.between(1, 2);
        if (has(Mechanic::order)) {
            settings_.order = {"a", "b", "c", "d"};
            random_.shuffle(settings_.order);
        }
        settings_.empty_goal = random_.chance(3);
        const Site site{builder_, settings_, floor_, walls_, [&] { return take(); }};
        if (own_rules_.any()) add_own_rules(own_rules_, site, random_);
        if (crate_rules_.any()) goal = add_crates(crate_rules_, site, random_).value_or(goal);
        return builder_.goal(goal).settings(settings_).build();
    }

private:
    bool has(Mechanic mechanic) const { return mechanics_[static_cast<int>(mechanic)]; }
    bool sometimes(Mechanic mechanic, int percent = 50) { return has(mechanic) && random_.chance(percent); }
    std::string kind() { return concat(static_cast<char>('a' + random_.below(kinds_))); }

    Cell take() {
        if (free_.empty()) throw Error("no room");
        const Cell cell = free_.back();
        free_.pop_back();
        return taken_.emplace_back(cell);
    }

    /// Puts a thing in a free cell and, if things may be wide, perhaps in the next one too.
    void put(const Meaning& meaning) {
        std::vector<Cell> cells{take()};
        if (sometimes(Mechanic::wide_things, 70)) {
            const Cell beside = next_to(cells[0]);
            if (std::erase(free_, beside) > 0) cells.push_back(beside);
        }
        builder_.put(cells, meaning);
        if (is_way_out(meaning.role)) ways_out_.push_back(cells);
    }

    Cell next_to(Cell cell) {
        return random_.chance(50) ? Cell{cell.x + 1, cell.y} : Cell{cell.x, cell.y + 1};
    }

    /// Each gate has a kind of its own, and a switch works any of them.
    void add_wires() {
        const auto wire = [&] { return concat(made_up, random_.below(3)); };
        for (int i = random_.between(1, 3); i > 0; --i)
            put({.role = Role::gate, .behaviour = {.open = random_.chance(30), .link = wire()}});
        for (int i = random_.between(1, 3); i > 0; --i) {
            const Action does = random_.pick(std::array{Action::toggle, Action::set, Action::reset});
            const std::set<std::string> targets{wire(), wire()};
            put({.role = Role::switch_,
                 .behaviour = {.does = does,
                               .link = random_.chance(30) ? "x" : "",
                               .targets = {targets.begin(), targets.end()}}});
        }
    }

    void add_portals_onto_things() {
        for (int i = random_.between(1, 2); i > 0; --i) {
            const Cell to = random_.pick(taken_);
            put({.role = Role::portal,
                 .behaviour = {.forced = random_.chance(70), .link = "onto", .to = to}});
        }
    }

    void share_cells() {
        const auto key = [&](Cell cell) { builder_.put(cell, {Role::key, kind()}); };
        if (random_.chance(60)) key(random_.pick(starts_));
        if (!walls_.empty() && random_.chance(20)) key(random_.pick(walls_));
        if (!walls_.empty() && random_.chance(20)) builder_.put(random_.pick(walls_), {Role::door, kind()});
        if (random_.chance(30)) {
            const Meaning twice{Role::key, kind()};
            const Cell cell = take();
            builder_.put(cell, twice).put(cell, twice);
        }
        for (const std::vector<Cell>& cells : ways_out_) {
            if (random_.chance(25)) builder_.put(cells, {Role::door, kind()});
            if (!random_.chance(25)) continue;
            builder_.put(cells, {Role::gate, "x", false, {.open = random_.chance(30)}});
            if (random_.chance(70)) put({Role::switch_, "x"});
        }
    }

    void add_thin_walls() {
        for (int i = random_.between(1, 4); i > 0; --i) {
            const Cell cell = random_.pick(floor_), other = next_to(cell);
            if (std::ranges::count(floor_, other) == 0) continue;
            const bool is_upright = other.y == cell.y;
            const Ground before{.enter = is_upright ? "UDR" : "DLR", .leave = is_upright ? "UDL" : "ULR"};
            builder_.put(cell, {.ground = before})
                .put(other, {.ground = {.enter = before.leave, .leave = before.enter}});
        }
    }

    void lock(Meaning& meaning) {
        meaning.kind = kind();
        if (sometimes(Mechanic::counted_locks))
            meaning.behaviour.needs = random_.pick(std::array{2, 2, 3, Behaviour::all});
    }

    void add_keys_and_locks() {
        for (int i = 0, keys = random_.between(0, crate_rules_.any() ? 2 : 5); i < keys; ++i) {
            Meaning key{Role::key, concat(static_cast<char>('a' + i % kinds_)), random_.chance(25)};
            if (sometimes(Mechanic::counted_locks)) key.behaviour.worth = 2;
            if (sometimes(Mechanic::order, 30)) key.behaviour.passable = false;
            builder_.put(take(), key);
        }
        for (int i = random_.between(0, crate_rules_.any() ? 2 : 3); i > 0; --i) {
            Meaning door{Role::door};
            lock(door);
            door.behaviour.joined = sometimes(Mechanic::joined_doors, 80);
            const Cell cell = take();
            builder_.put(cell, door);
            const Cell beside = next_to(cell);
            if (has(Mechanic::joined_doors) && std::erase(free_, beside) > 0) builder_.put(beside, door);
            if (sometimes(Mechanic::wide_things)) put(door);
        }
        for (int i = random_.chance(20) ? 2 : 1; i > 0; --i) {
            Meaning exit{Role::exit};
            if (random_.chance(30)) lock(exit);
            if (sometimes(Mechanic::odd_exits, 70)) exit.behaviour.passable = true;
            exit.behaviour.at_rest = sometimes(Mechanic::odd_exits);
            put(exit);
        }
    }

    void add_switches() {
        const auto circuit = [&] { return std::string(random_.chance(70) ? "x" : "y"); };
        for (int i = random_.between(1, 3); i > 0; --i) {
            Meaning lever{Role::switch_, circuit()};
            lever.behaviour.does =
                random_.pick(std::array{Action::toggle, Action::toggle, Action::set, Action::reset});
            lever.behaviour.solid = !walls_.empty() && random_.chance(30);
            if (random_.chance(10)) lever = {.role = Role::switch_, .behaviour = {.targets = {"x", "y"}}};
            builder_.put(lever.behaviour.solid ? random_.pick(walls_) : take(), lever);
        }
        for (int i = random_.between(1, 3); i > 0; --i)
            put({Role::gate, circuit(), false, {.open = random_.chance(40)}});
    }

    void add_portals(bool forced) {
        for (int i = random_.between(1, 2); i > 0; --i) {
            const std::string link = concat(forced ? 'p' : 'q', i);
            const int landings = random_.chance(50) ? 0 : forced ? 1 : random_.between(1, 2);
            for (int j = 0; j < landings; ++j)
                builder_.put(take(), {.role = Role::landing, .behaviour = {.link = link}});
            for (int j = forced && landings == 0 ? 2 : random_.between(1, 3); j > 0; --j) {
                Meaning portal{.role = Role::portal,
                               .behaviour = {.at_rest = random_.chance(30),
                                             .forced = forced,
                                             .jump_cost = random_.below(3),
                                             .link = link}};
                if (random_.chance(12)) lock(portal);
                if (landings > 0 && random_.chance(15)) portal.behaviour.to = random_.pick(floor_);
                put(portal);
            }
        }
    }

    void add_ground() {
        const auto strew = [&](Mechanic mechanic, int count, const auto& ground) {
            for (int i = 0; i < count && has(mechanic); ++i) {
                const Cell cell = random_.pick(floor_);
                builder_.put(cell, {.ground = ground()});
            }
        };
        const int area = static_cast<int>(floor_.size());
        strew(Mechanic::cost, area / 2,
              [&] { return Ground{.cost = random_.chance(5) ? max_amount : random_.between(2, 5)}; });
        strew(Mechanic::one_way, random_.between(1, 3), [&] {
            const char* ways =
                random_.pick(std::array{"U", "D", "L", "R", "UD", "LR", "ULR", "DLR", "UDL", "UDR", ""});
            return random_.chance(50) ? Ground{.enter = ways} : Ground{.leave = ways};
        });
        if (sometimes(Mechanic::ice, 25)) settings_.ground.slippery = true;
        strew(Mechanic::ice, random_.between(1, area / 2 + 1),
              [&] { return Ground{.slippery = !settings_.ground.slippery}; });
        strew(Mechanic::crumbling, random_.between(1, 5), [] { return Ground{.crumbles = true}; });
    }

    Mechanics mechanics_;
    OwnRuleSet own_rules_;
    CrateRuleSet crate_rules_;
    Random& random_;
    int width_ = random_.between(3, 7 + static_cast<int>(mechanics_.count() + 2 * own_rules_.count()) / 4),
        height_ = random_.between(3, 7), kinds_ = random_.between(1, 4);
    MazeBuilder builder_{width_, height_};
    std::vector<Cell> walls_, floor_, free_, taken_, starts_;
    std::vector<std::vector<Cell>> ways_out_;
    Settings settings_;
};

}  // namespace

Maze random_maze(Mechanics mechanics, Random& random, OwnRuleSet own_rules, CrateRuleSet crate_rules) {
    for (;;) {
        try {
            return Furnisher(mechanics, random, own_rules, crate_rules).build();
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the contents did not fit, so draw again.
        }
    }
}

}  // namespace keymaze::test
