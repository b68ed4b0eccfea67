#include "generate/families.hpp"

#include <algorithm>

#include "generate/problem.hpp"
#include "generate/terrain.hpp"
#include "generate/traps.hpp"
#include "level/maze_data.hpp"

namespace keymaze::contest {
namespace {

using Spot = Plot::Spot;

/// The symbols to place, with a start first. Counts that the recipe leaves unset are reduced to fit in `room`
/// cells.
std::string contents(const Recipe& recipe, std::int64_t room) {
    const Dialect& dialect = dialect_of(recipe.format);
    const DialectLimits& limits = limits_of(recipe.format);
    const int exits = recipe.exits.value_or(dialect.goal ? 1 : 0);
    room -= recipe.starts + exits;
    const auto fitted = [](std::int64_t wanted, Interval allowed) {
        return static_cast<int>(std::clamp(wanted, allowed.least, allowed.most));
    };
    const int keys = recipe.keys.value_or(fitted(std::clamp<std::int64_t>(room / 2, 1, 4), limits.keys));
    const int doors = recipe.doors.value_or(fitted(std::min<std::int64_t>(keys, room - keys), limits.doors));
    if (keys == 0 && exits == 0 && !dialect.exit_may_be_absent)
        throw Error("a maze with no exit needs at least 1 key");
    if (keys == 0 && recipe.solvable && dialect.exit_is_locked)
        throw Error("a solvable maze needs at least 1 key");
    if (std::int64_t{keys} + doors > room)
        throw too_small(recipe, std::int64_t{recipe.starts} + exits + keys + doors);

    std::string symbols = std::string(recipe.starts, Plot::start) + std::string(exits, Plot::exit);
    for (int i = 0; i < keys; ++i) symbols += static_cast<char>('a' + i % dialect.keys.size());
    for (int i = 0; i < doors; ++i) symbols += static_cast<char>('A' + i % dialect.doors.size());
    return symbols;
}

/// Shuffles all symbols but the first, so that no lock comes before a key that opens it.
void put_keys_before_locks(std::string& symbols, bool exit_is_locked, Random& random) {
    std::span rest(symbols.begin() + 1, symbols.end());
    random.shuffle(rest);
    for (char key = 'a'; key <= 'z'; ++key) {
        const char lock = exit_is_locked ? Plot::exit : static_cast<char>(key - 'a' + 'A');
        const std::size_t first_key = symbols.find(key), first_lock = symbols.find(lock);
        if (first_key == std::string::npos) {
            if (!exit_is_locked)
                std::ranges::stable_partition(symbols, [&](char symbol) { return symbol != lock; });
        } else if (first_lock < first_key) {
            std::swap(symbols[first_lock], symbols[first_key]);
        }
    }
}

/// The floor that is connected to a start, in the order of `Plot::wander`. Walls are opened until there are
/// `least` cells.
std::vector<Spot> floor_around(Plot& plot, Spot start, std::size_t least, Random& random) {
    plot[start] = Plot::floor;
    std::vector<Spot> ground = plot.wander(start, random);
    if (ground.size() >= least) return ground;
    Plot taken = plot;
    for (const Spot spot : ground) taken[spot] = Plot::outside;
    for (std::size_t i = 0; ground.size() < least; ++i) {
        for (const Spot step : plot.steps()) {
            const Spot next = ground[i] + step;
            if (std::exchange(taken[next], Plot::outside) == Plot::outside) continue;
            plot[next] = Plot::floor;
            ground.push_back(next);
        }
    }
    return ground;
}

/// Puts the symbols on a random subset of the spots, keeping the order of both lists. The first symbol goes
/// on the first spot.
void scatter_in_order(Plot& plot, std::string_view symbols, const std::vector<Spot>& spots, Random& random) {
    for (std::size_t i = 0; !symbols.empty(); ++i) {
        if (i > 0 && random.below(spots.size() - i) >= std::ssize(symbols)) continue;
        plot[spots[i]] = symbols.front();
        symbols.remove_prefix(1);
    }
}

/// Places things on a terrain. For a solvable maze, the cells are listed so that each is reached through
/// earlier ones, and each key is placed before its lock. Everything is then reachable by construction, and no
/// search is needed.
Plot furnished_terrain(const Recipe& recipe, int width, int height, Random& random) {
    std::string symbols = contents(recipe, std::int64_t{width} * height);
    Plot plot = terrain(recipe.family, width, height, random);
    std::vector<Spot> spots = plot.floors();
    const Spot middle =
        plot.spot(std::min((width - 2) / 2 | 1, width - 1), std::min((height - 2) / 2 | 1, height - 1));
    const auto choose_start = [&] {
        return recipe.family == Family::hub || spots.empty() ? middle : random.pick(spots);
    };

    Spot start = choose_start();
    if (recipe.solvable || spots.size() <= symbols.size()) {
        constexpr int tries_to_leave_a_pocket = 4;
        std::vector<Spot> ground = floor_around(plot, start, symbols.size(), random);
        for (int i = 0; i < tries_to_leave_a_pocket && 4 * ground.size() < spots.size(); ++i) {
            ground = floor_around(plot, choose_start(), symbols.size(), random);
        }
        put_keys_before_locks(symbols, dialect_of(recipe.format).exit_is_locked, random);
        scatter_in_order(plot, symbols, ground, random);
    } else {
        for (const char symbol : symbols) {
            while (plot[start] != Plot::floor) start = random.pick(spots);
            plot[start] = symbol;
        }
    }
    return plot;
}

}  // namespace

Plot terrain(Family family, int width, int height, Random& random) {
    switch (family) {
        case Family::open: return {width, height, Plot::floor};
        case Family::ice:
        case Family::crumbling:
        case Family::costs:
        case Family::sparse: return scattered(width, height, 20, random);
        case Family::dense: return scattered(width, height, 35, random);
        case Family::dungeon:
        case Family::rooms: return rooms(width, height, random);
        case Family::maze: return labyrinth(width, height, 0, random);
        case Family::switches:
        case Family::portals:
        case Family::ledges:
        case Family::braid: return labyrinth(width, height, 10, random);
        case Family::snake: return snake(width, height, random.chance(50));
        case Family::hub: return hub(width, height, random);
        case Family::halls: return halls(width, height, random);
        case Family::field: return field(width, height, random);
        default: return scattered(width, height, random.between(5, 45), random);
    }
}

Rows make_maze(const Recipe& recipe, Random& random) {
    require_size(recipe.columns, recipe.rows);
    if (needs_legend(recipe.family))
        throw Error(
            concat("the family '", name_of(recipe.family), "' needs a legend that has its mechanics"));
    const Dialect& dialect = dialect_of(recipe.format);
    const bool is_built =
        recipe.family >= Family::rooms && recipe.family != Family::field && recipe.family != Family::longest;
    const bool has_room_for_a_wall = std::min(recipe.rows, recipe.columns) >= 9 &&
                                     std::int64_t{recipe.rows} * recipe.columns / 8 > recipe.keys.value_or(0);
    const bool walled =
        !recipe.needs_no_wall && (limits_of(recipe.format).walled || (is_built && has_room_for_a_wall));
    const int width = std::max(0, recipe.columns - 2 * walled),
              height = std::max(0, recipe.rows - 2 * walled);
    const Plot plot = is_trap(recipe.family) ? lay_trap(recipe, width, height, random)
                                             : furnished_terrain(recipe, width, height, random);
    return plot.rows(dialect, walled);
}

}  // namespace keymaze::contest
