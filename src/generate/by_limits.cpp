#include "generate/by_limits.hpp"

#include <utility>

#include "engine/checker.hpp"
#include "generate/terrain.hpp"

namespace keymaze::contest {
namespace {

/// Places a list of things on a terrain.
class Arranger {
public:
    Arranger(const Problem& problem, const Recipe& recipe, int tries, Random& random)
        : problem_(problem),
          recipe_(recipe),
          random_(random),
          ring_(problem.ring() / 2),
          plot_(ground(tries)),
          rows_(recipe.rows, std::string(recipe.columns, problem.wall)) {}

    /// With `in_turn`, each thing can be reached by passing earlier things only, and keys come before their
    /// locks.
    std::optional<Rows> arrange(std::string things, bool in_turn) {
        std::string outer;
        std::erase_if(things, [&](char code) {
            return problem_.constraints.in_wall.find(code) != std::string::npos && !(outer += code).empty();
        });
        std::vector<Spot> spots = room_for(things.size(), in_turn);
        for (const Spot spot : plot_.floors()) cell(spot) = problem_.floor;
        if (!set_in_wall(outer, spots)) return {};
        random_.shuffle(things);
        std::ranges::stable_sort(things, {},
                                 [&](char code) { return turn_of(problem_.symbols.decoded(code)); });
        if (recipe_.family == Family::longest && things.size() <= spots.size() / 2) {
            put_far_apart(things);
        } else if (in_turn) {
            for (std::size_t i = 0, next = 0; next < things.size(); ++i) {
                if (random_.below(spots.size() - i) < std::ssize(things) - static_cast<std::int64_t>(next))
                    cell(spots[i]) = things[next++];
            }
        } else {
            put_in_the_way(things, spots);
        }
        meet_counts_of_walls();
        return std::move(rows_);
    }

private:
    using Spot = Plot::Spot;

    Plot ground(int tries) {
        constexpr int tries_on_any_terrain = 150;
        const int width = recipe_.columns - 2 * ring_, height = recipe_.rows - 2 * ring_;
        if (problem_.wall == problem_.floor || tries > tries_on_any_terrain)
            return {width, height, Plot::floor};
        return recipe_.family == Family::longest ? staircase(width, height)
                                                 : terrain(recipe_.family, width, height, random_);
    }

    Cell cell_of(Spot spot) const {
        const int stride = plot_.width() + 2;
        return {static_cast<int>(spot % stride) - 1 + ring_, static_cast<int>(spot / stride) - 1 + ring_};
    }
    char& cell(Spot spot) { return rows_[cell_of(spot).y][cell_of(spot).x]; }

    std::int64_t turn_of(const Symbol& symbol) const {
        const auto& order = problem_.legend.settings.order;
        if (symbol.role == Role::start) return -1;
        if (symbol.role == Role::key) return std::ranges::find(order, symbol.kind) - order.begin();
        return std::ssize(order) + (symbol.role == Role::exit ? 2 : 1);
    }

    /// Returns at least `things` floor cells, and opens walls until there are enough. With `joined`, the
    /// cells are connected.
    std::vector<Spot> room_for(std::size_t things, bool joined) {
        for (;;) {
            std::vector<Spot> spots = plot_.floors();
            const std::size_t floors = spots.size();
            if (joined && floors > 0) spots = plot_.wander(random_.pick(spots), random_);
            if (spots.size() >= std::max({things, floors / 4, std::size_t{1}})) return spots;
            for (std::size_t i = 0; i <= (things + floors) / 16; ++i) {
                const int x = random_.below(plot_.width());
                plot_.at(x, random_.below(plot_.height())) = Plot::floor;
            }
        }
    }

    /// Puts things in the outer wall, each next to a floor cell so that it can be reached.
    bool set_in_wall(const std::string& things, const std::vector<Spot>& floors) {
        if (things.empty()) return true;
        std::vector<Spot> gaps;
        for (const Spot spot : floors) {
            for (const Spot step : plot_.steps()) {
                if (plot_[spot + step] == Plot::outside) gaps.push_back(spot + step);
            }
        }
        random_.shuffle(gaps);
        for (std::size_t i = 0; i < things.size() && i < gaps.size(); ++i) cell(gaps[i]) = things[i];
        return things.size() <= gaps.size();
    }

    /// Puts the things alternately at the two ends of the longest corridor.
    void put_far_apart(const std::string& things) {
        const std::vector<Spot> spine = plot_.spine();
        for (std::size_t i = 0; i < things.size() && i < spine.size(); ++i)
            cell(spine[i % 2 == 0 ? i / 2 : spine.size() - 1 - i / 2]) = things[i];
    }

    /// Puts things at random, but a thing that can block the way usually goes in a corridor.
    void put_in_the_way(const std::string& things, std::vector<Spot>& spots) {
        random_.shuffle(spots);
        std::vector<Spot> narrows;
        std::ranges::copy_if(spots, std::back_inserter(narrows), [&](Spot spot) {
            return std::ranges::count_if(plot_.steps(),
                                         [&](Spot step) { return plot_[spot + step] == Plot::floor; }) == 2;
        });
        const auto take = [&](std::vector<Spot>& from) {
            while (!from.empty() && cell(from.back()) != problem_.floor) from.pop_back();
            return !from.empty();
        };
        for (const char code : things) {
            const Role role = problem_.symbols.decoded(code).role;
            const bool bars =
                role == Role::door || role == Role::gate || role == Role::portal || role == Role::floor;
            std::vector<Spot>& from = bars && random_.chance(70) && take(narrows) ? narrows : spots;
            if (take(from)) cell(from.back()) = code;
        }
    }

    void meet_counts_of_walls() {
        for (const auto& [codes, allowed] : problem_.constraints.quotas) {
            const auto is_counted = [&, &all = codes](char code) {
                return all.find(code) != std::string::npos;
            };
            if (is_counted(problem_.wall) == is_counted(problem_.floor)) continue;
            std::int64_t total = 0;
            for (const std::string& row : rows_) total += std::ranges::count_if(row, is_counted);
            const bool needs_walls = (total < allowed.least) == is_counted(problem_.wall);
            const char from = needs_walls ? problem_.floor : problem_.wall;
            std::vector<Spot> spots = Plot(plot_.width(), plot_.height(), Plot::floor).floors();
            std::erase_if(spots, [&](Spot spot) { return cell(spot) != from; });
            random_.shuffle(spots);
            spots.resize(std::min<std::size_t>(spots.size(), std::abs(allowed.nearest(total) - total)));
            for (const Spot spot : spots) cell(spot) = needs_walls ? problem_.wall : problem_.floor;
        }
    }

    const Problem& problem_;
    const Recipe& recipe_;
    Random& random_;
    int ring_;
    Plot plot_;
    Rows rows_;
};

}  // namespace

std::optional<Rows> try_maze(const Problem& problem, const Recipe& recipe, Density density, int tries,
                             Random& random) {
    constexpr int tries_at_random = 3, tries_at_full_density = 12;
    const std::int64_t room = std::int64_t{recipe.rows - problem.ring()} * (recipe.columns - problem.ring());
    const auto things = choose_contents(problem, room, tries < tries_at_full_density ? density : Density::few,
                                        recipe.keys, random);
    if (!things) return {};
    const bool needs_route = recipe.solvable || problem.constraints.solvable;
    const bool in_turn = needs_route && tries >= tries_at_random;
    std::optional<Rows> rows = Arranger(problem, recipe, tries, random).arrange(*things, in_turn);
    if (!rows || !problem.allows(*rows)) return {};
    if (recipe.solvable && !problem.constraints.solvable &&
        !can_finish(problem.maze_of(*rows), recipe.limits))
        return {};
    return rows;
}

Rows make_maze(const Problem& problem, const Recipe& recipe, Density density, Random& random) {
    constexpr int most_tries = 300;
    for (int tries = 0; tries < most_tries; ++tries) {
        if (auto rows = try_maze(problem, recipe, density, tries, random)) return std::move(*rows);
    }
    throw unmet_limits(problem, concat(" at ", recipe.rows, 'x', recipe.columns,
                                       recipe.keys ? " with " + counted(*recipe.keys, "key") : ""));
}

Error unmet_limits(const Problem& problem, std::string_view where) {
    return {problem.constraints.where,
            concat("no maze was found that meets the legend's rules and limits", where)};
}

std::int64_t any_slack(Random& random) {
    return random.chance(70)   ? random.between(-1, 1)
           : random.chance(40) ? -random.between(2, 9)
                               : random.between(2, 200);
}

}  // namespace keymaze::contest
