#include "support/mazes.hpp"

#include "base/strings.hpp"
#include "generate/families.hpp"

namespace keymaze::test {
namespace {

/// May throw `Error`, since it places things with no regard for each other.
Maze try_maze(const Mix& mix, int width, int height, Random& random) {
    const auto family =
        static_cast<contest::Family>(random.below(static_cast<int>(contest::Family::locked_key)));
    const Rows terrain = contest::make_maze({.format = Format::escape,
                                             .family = family,
                                             .rows = height,
                                             .columns = width,
                                             .keys = 0,
                                             .needs_no_wall = random.chance(70)},
                                            random);
    MazeBuilder builder(width, height);
    std::vector<Cell> free;
    for (Cell cell; cell.y < height; ++cell.y) {
        for (cell.x = 0; cell.x < width; ++cell.x) {
            if (terrain[cell.y][cell.x] == '#') builder.wall(cell);
            if (terrain[cell.y][cell.x] != '#' || random.chance(1)) free.push_back(cell);
        }
    }
    random.shuffle(free);
    const auto take = [&] {
        if (free.empty()) throw Error("no room");
        const Cell cell = free.back();
        free.pop_back();
        return cell;
    };

    std::vector<Kind> kinds(random.between(1, mix.most_kinds));
    for (char name = 'a'; Kind & kind : kinds) {
        kind = builder.kind(concat(name++), mix.spending == Spending::all ||
                                                (mix.spending == Spending::some && random.chance(50)));
    }
    for (int i = 0; i < mix.walkers; ++i) builder.start(take());
    for (int i = random.between(mix.goal != Goal::keys, 2); i > 0; --i) {
        const std::optional<Kind> lock = random.chance(40) ? std::optional(random.pick(kinds)) : std::nullopt;
        builder.exit(take(), lock);
    }
    const int keys = random.between(0, mix.most_keys);
    for (int i = 0; i < keys; ++i) builder.key(take(), kinds[i % kinds.size()]);
    for (int i = random.between(0, mix.most_keys); i > 0; --i) {
        std::vector<Cell> cells{take()};
        const Cell beside{cells[0].x + 1, cells[0].y};
        if (random.chance(20) && std::erase(free, beside) > 0) cells.push_back(beside);
        if (random.chance(3)) cells.push_back(take());
        builder.door(cells, random.pick(kinds));
    }
    if (mix.has_odd_ways) {
        for (int i = random.below(2) * random.below(20); i > 0; --i)
            builder.put(take(), {.ground = {.cost = random.between(2, 9)}});
        for (int i = random.below(2) * random.below(5); i > 0; --i)
            builder.put(take(), {.ground = {.enter = concat(random.pick(std::string("UDLR")))}});
        const Behaviour portal{.forced = random.chance(50), .link = "a"};
        for (int i = 2 * random.chance(30); i > 0; --i)
            builder.put(take(), {.role = Role::portal, .behaviour = portal});
    }
    return builder.goal(mix.goal).build();
}

}  // namespace

char symbol_at(const Maze& maze, Cell cell) {
    const Feature* feature = maze.feature_at(cell);
    if (feature == nullptr) return maze.is_wall(cell) ? '#' : '.';
    if (feature->role == Role::start) return '@';
    if (feature->role == Role::exit) return feature->kind ? '!' : '>';
    if (feature->role > Role::door)
        return "/=()"[static_cast<int>(feature->role) - static_cast<int>(Role::switch_)];
    const char initial = lower_case(maze.kind_name(*feature->kind)).front();
    return static_cast<char>(feature->role == Role::key ? initial : initial - 'a' + 'A');
}

Maze random_maze(const Mix& mix, int width, int height, Random& random) {
    for (;;) {
        try {
            return try_maze(mix, width, height, random);
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the contents did not fit, so draw again.
        }
    }
}

Maze random_maze(const Mix& mix, Random& random) {
    for (;;) {
        const int width = random.between(1, mix.longest_side), height = random.between(1, mix.longest_side);
        if (width * height >= mix.walkers + 4) return random_maze(mix, width, height, random);
    }
}

Rows rows_of(const Maze& maze) {
    Rows rows(maze.height());
    for (int y = 0; y < maze.height(); ++y) {
        for (int x = 0; x < maze.width(); ++x) rows[y] += symbol_at(maze, {x, y});
    }
    return rows;
}

static std::string shown(const Script& script) {
    std::string text;
    for (const auto& [field, value] : {std::pair(" if ", script.condition),
                                       {" do ", script.effects},
                                       {" deadly ", script.deadly},
                                       {" slippery ", script.slippery},
                                       {" sends ", script.sends},
                                       {" becomes ", script.becomes}}) {
        if (value) text += concat(field, '"', *value, '"');
    }
    return concat(text, script.at_rest == true ? " at rest" : "", script.momentum == true ? " momentum" : "",
                  script.crates ? concat(" crates ", name_of(*script.crates)) : "",
                  script.restores == true ? " restores" : "");
}

static std::string shown(const Ground& ground) {
    const auto& [cost, enter, leave, slippery, crumbles] = ground;
    return concat(cost.value_or(1) == 1 ? "" : concat(" cost ", *cost),
                  enter.value_or("UDLR") == "UDLR" ? "" : " enter " + *enter,
                  leave.value_or("UDLR") == "UDLR" ? "" : " leave " + *leave,
                  slippery == true ? " slippery" : "", crumbles == true ? " crumbles" : "",
                  shown(ground.script));
}

std::string shown(const Maze& maze) {
    std::string text = concat("\ngoal ", name_of(maze.goal()), '\n');
    for (const std::string& row : rows_of(maze)) text += row + '\n';
    for (const Feature& feature : maze.features()) {
        const Behaviour& one = maze.behaviour(feature);
        text += concat(name_of(feature.role), ' ', feature.object, " at ", feature.cell.x, ',',
                       feature.cell.y, ": ", feature.kind ? maze.kind_name(*feature.kind) : "",
                       feature.kind && maze.is_spent(*feature.kind) ? ", spent" : "",
                       maze.is_wall(feature.cell) ? ", in a wall" : "");
        if (one != Behaviour()) {
            text += concat(
                " link '", one.link, "' worth ", one.worth, " needs ", one.needs, ' ', name_of(one.does),
                " jump ", one.jump_cost, one.passable ? *one.passable ? " passable" : " impassable" : "",
                one.at_rest ? " at rest" : "", one.solid ? " solid" : "", one.open ? " open" : "",
                one.forced ? "" : " of choice", one.to ? concat(" to ", one.to->x, ',', one.to->y) : "");
        }
        for (const std::string& target : one.targets) text += " wired to " + printable(target);
        text += '\n';
    }
    for (Cell cell; cell.y < maze.height(); ++cell.y) {
        for (cell.x = 0; cell.x < maze.width(); ++cell.x) {
            const std::string ground = shown(maze.ground(cell));
            if (!ground.empty()) text += concat(cell.x, ',', cell.y, ground, '\n');
        }
    }
    for (const auto& [cell, kind, slides] : maze.crates())
        text += concat("crate ", kind, " at ", cell.x, ',', cell.y, slides ? " slides\n" : "\n");
    for (const auto& [cell, kind] : maze.targets())
        text += concat("target ", kind, " at ", cell.x, ',', cell.y, '\n');
    const Settings settings = maze.settings();
    if (!maze.crates().empty())
        text += concat("strength ", settings.strength, ", counts ", name_of(settings.count), '\n');
    for (const auto& [kind, count] : settings.holds) text += concat("holds ", count, ' ', kind, '\n');
    for (const auto& [name, range] : settings.variables)
        text += concat(name, " from ", range.start, ", at most ", range.max, '\n');
    for (const auto& [name, rule] : settings.named)
        text += concat(name, " is ", name_of(rule.role), shown(rule.ground), '\n');
    if (!settings.each_move.empty())
        text += concat("each move ", settings.each_move, settings.wait ? ", or a wait\n" : "\n");
    if (settings.moves == 8) text += concat("diagonals past ", settings.corners, " corners\n");
    return settings.order.empty() ? text : concat(text, "order ", join(settings.order, ", "), '\n');
}

}  // namespace keymaze::test
