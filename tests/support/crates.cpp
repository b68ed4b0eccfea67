#include "support/crates.hpp"

#include "keymaze/generate.hpp"
#include "keymaze/read.hpp"

namespace keymaze::test {
namespace {

class CrateWriter {
public:
    CrateWriter(CrateRuleSet rules, const Site& site, Random& random)
        : rules_(rules), site_(site), random_(random) {}

    std::optional<Goal> write() {
        const int crates = random_.between(1, has(CrateRule::strength) ? 3 : 2);
        for (int i = 0; i < crates; ++i) add_crate();
        if (has(CrateRule::strength)) site_.settings.strength = random_.between(2, 3);
        if (has(CrateRule::by_pushes)) site_.settings.count = Count::pushes;
        for (int i = has(CrateRule::water) ? random_.between(1, 3) : 0; i > 0; --i) add_water();
        for (int i = has(CrateRule::fates) ? random_.between(1, 4) : 0; i > 0; --i) {
            const Script fate{.crates = static_cast<CrateFate>(random_.below(4))};
            site_.builder.put(random_.pick(site_.floor), {.ground = {.script = fate}});
        }
        if (has(CrateRule::fates) && random_.chance(50)) {
            site_.settings.named["first"].ground.script.crates = static_cast<CrateFate>(random_.below(4));
            site_.builder.put(site_.take_free_cell(), {.ground = {.script = {.becomes = "first"}}});
        }
        if (has(CrateRule::plates)) add_plates();
        if (has(CrateRule::restores))
            site_.builder.put(random_.pick(site_.floor), {.ground = {.script = {.restores = true}}});
        if (random_.chance(40)) return {};
        for (int i = random_.between(has(CrateRule::water) ? 0 : 1, crates); i > 0; --i)
            site_.builder.put(near_a_crate(), {Role::target, kind()});
        return random_.chance(60) ? Goal::crates : Goal::crates_then_exit;
    }

private:
    bool has(CrateRule rule) const { return rules_[static_cast<int>(rule)]; }
    std::optional<std::string> kind() {
        if (!has(CrateRule::kinds) || random_.chance(35)) return {};
        return random_.chance(70) ? "red" : "blue";
    }

    /// At random, a target or a plate would seldom be within a crate's reach.
    Cell near_a_crate() {
        for (int tries = 0; tries < 20; ++tries) {
            const Cell cell = random_.pick(site_.floor), crate = random_.pick(crates_);
            if ((cell.x == crate.x || cell.y == crate.y) && std::abs(cell.x - crate.x + cell.y - crate.y) < 3)
                return cell;
        }
        return random_.pick(site_.floor);
    }

    void add_crate() {
        crates_.push_back(random_.chance(85) ? site_.take_free_cell() : random_.pick(site_.floor));
        const bool slides = has(CrateRule::sliding) && random_.chance(70);
        site_.builder.put(crates_.back(), {Role::crate, kind(), false, {.slides = slides}});
    }

    void add_water() {
        Script script{.crates = random_.chance(70) ? CrateFate::fill : CrateFate::sink};
        const bool is_a_wall = random_.chance(50);
        if (!is_a_wall) script.deadly = "true";
        site_.builder.put(near_a_crate(),
                          {.role = is_a_wall ? Role::wall : Role::floor, .ground = {.script = script}});
    }

    void add_plates() {
        const std::string circuit = random_.chance(50) ? "x" : "p";
        for (int i = random_.between(1, 3); i > 0; --i)
            site_.builder.put(near_a_crate(), {Role::switch_, circuit, false, {.does = Action::hold}});
        for (int i = random_.between(1, 2); i > 0; --i) {
            const Behaviour gate{.needs = random_.pick(std::array{1, 1, 1, 2, Behaviour::all}),
                                 .open = random_.chance(25)};
            site_.builder.put(site_.take_free_cell(), {Role::gate, circuit, false, gate});
        }
    }

    CrateRuleSet rules_;
    const Site& site_;
    Random& random_;
    std::vector<Cell> crates_;
};

}  // namespace

std::optional<Goal> add_crates(CrateRuleSet rules, const Site& site, Random& random) {
    return CrateWriter(rules, site, random).write();
}

Maze random_sokoban(Random& random) {
    static const Legend legend = Legend::built_in("sokoban");
    const GenerateOptions options{.family = random.chance(50) ? "open" : "random",
                                  .rows = random.between(6, 7),
                                  .columns = random.between(6, 8),
                                  .keys = random.between(1, 3),
                                  .seed = random.next(),
                                  .legend = legend};
    std::vector<std::string> rows;
    generate_rows(options, [&](const std::vector<std::string>& made) { rows = made; });
    for (int i = random.below(2) * 4; i > 0; --i) {
        std::string& row = rows[random.between(1, options.rows - 2)];
        const int x = random.between(1, options.columns - 3);
        std::swap(row[x], row[x + 1]);
    }
    return from_rows(rows, legend, {.count = random.chance(50) ? Count::moves : Count::pushes});
}

Maze random_crate_rooms(Random& random) {
    // A corridor runs along the top. Each room hangs from it by a cell that stops crates.
    const int rooms = random.between(2, 3), width = 5 * rooms;
    MazeBuilder builder(width, 5);
    for (int x = 0; x < width; ++x) {
        for (int y = 1; y < 5; ++y) {
            if (x % 5 == 4 || (y == 1 && x % 5 != 1)) builder.wall({x, y});
        }
    }
    const bool wants_targets = random.chance(50);
    for (int room = 0; room < rooms; ++room) {
        const int left = 5 * room;
        const std::string kind(1, static_cast<char>('a' + room));
        const auto inside = [&] { return Cell{left + random.below(4), random.between(2, 4)}; };
        // Where that cell juts into the room, a walker may have to pass it to get round a crate.
        builder.put({left + 1, random.between(1, 2)},
                    {.ground = {.script = {.crates = CrateFate::stop, .restores = random.chance(30)}}});
        // A pillar makes nooks, and ways round a crate that lead over cells which no crate can reach.
        if (random.chance(40)) builder.wall(inside());
        builder.put({left + random.between(1, 2), 3}, {Role::crate});
        const Cell goal = random.chance(60) ? Cell{left + 3 * random.below(2), 3} : inside();
        if (wants_targets) {
            builder.put(goal, {Role::target});
        } else {
            builder.put(goal, {Role::switch_, kind, false, {.does = Action::hold}});
            builder.put({left + 3, 0}, {Role::gate, kind});
        }
        if (random.chance(50))
            builder.put({left + 2, 0}, {Role::door, kind, random.chance(50)})
                .put(inside(), {Role::key, kind});
    }
    builder.put({random.below(2), 0}, {Role::start}).put({width - 1, 0}, {Role::exit});
    builder.settings({.count = random.chance(25) ? Count::pushes : Count::moves});
    try {
        return builder
            .goal(!wants_targets      ? Goal::exit
                  : random.chance(50) ? Goal::crates
                                      : Goal::crates_then_exit)
            .build();
    } catch (const Error&) {
        return random_crate_rooms(random);
    }
}

}  // namespace keymaze::test
