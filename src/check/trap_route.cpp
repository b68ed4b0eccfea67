#include "check/trap_route.hpp"

#include <algorithm>

#include "grid/cell_waves.hpp"
#include "maze/playthrough.hpp"
#include "solve/route.hpp"

namespace keymaze {
namespace {

class Errands {
public:
    Errands(const Maze& maze, const Regions& regions, Watchdog& watchdog)
        : maze_(maze),
          regions_(regions),
          watchdog_(watchdog),
          game_(maze),
          writer_(game_.walkers().size() > 1) {}

    /// Sends a walker to the nearest feature that is wanted, spending no key on the way. False if none can
    /// go.
    bool fetch(const auto& is_wanted) {
        const auto features = maze_.features();
        waves_.reset(maze_.data().open, 1, std::nullopt, /*keep_paths=*/true);
        for (const Feature& feature : features) {
            if (is_wanted(feature)) {
                waves_.watch(0, feature.cell, &feature - features.data());
            } else if (!is_passable(feature)) {
                waves_.shut(0, feature.cell);
            }
        }
        std::vector<WaveSource> sources;
        for (const Cell walker : game_.walkers()) sources.push_back({0, walker});
        waves_.launch(sources);

        constexpr std::size_t cells_between_checks = 1024;
        while (waves_.queued() > 0) {
            const auto arrivals = waves_.advance(cells_between_checks);
            if (!arrivals.empty()) return walk(arrivals.front());
            watchdog_.spend(2 * cells_between_checks);
        }
        return false;
    }

    bool open(std::uint32_t door) {
        return game_.keys_in_hand(regions_.door_kinds[door]) > 0 && fetch([&](const Feature& feature) {
                   const auto part = regions_.part_of(feature);
                   return part && regions_.parts[*part].door == door && !regions_.parts[*part].is_exit;
               });
    }

    bool fetch_spent_key(Kind kind) {
        return game_.keys_in_hand(kind) == 0 && fetch([&](const Feature& feature) {
                   return feature.role == Role::key && feature.kind == kind && !game_.is_done(feature);
               });
    }

    bool fetch_kept_key() {
        return fetch([&](const Feature& feature) {
            return feature.role == Role::key &&
                   (regions_.census.locks & ~maze_.data().spent & bit_of(feature.kind)) &&
                   game_.keys_in_hand(*feature.kind) == 0;
        });
    }

    Softlock result() const { return {writer_.route(), last_cell_}; }

private:
    bool is_passable(const Feature& feature) const {
        const Role role = role_under(maze_.goal(), feature);
        if (role != Role::door) return role != Role::exit;
        return maze_.is_spent(*feature.kind) ? game_.is_done(feature) : game_.keys_in_hand(*feature.kind) > 0;
    }

    bool walk(const Arrival& arrival) {
        const std::string back = waves_.path_back(arrival), path = reversed(back);
        Cell source = last_cell_ = arrival.cell;
        for (const char letter : back) source = neighbour(source, *direction_of(letter));
        const auto walker =
            static_cast<int>(std::ranges::find(game_.walkers(), source) - game_.walkers().begin());
        for (const char letter : path) game_.step(walker, *direction_of(letter));
        writer_.add(walker, path);
        return true;
    }

    const Maze& maze_;
    const Regions& regions_;
    Watchdog& watchdog_;
    Playthrough game_;
    RouteWriter writer_;
    CellWaves waves_{best_kernels()};
    Cell last_cell_;
};

}  // namespace

Softlock walk_into_trap(const Maze& maze, const Regions& regions, std::span<const std::uint32_t> doors,
                        Watchdog& watchdog) {
    Errands errands(maze, regions, watchdog);
    for (const std::uint32_t door : doors) {
        while (!errands.open(door)) {
            if (!errands.fetch_spent_key(regions.door_kinds[door]) && !errands.fetch_kept_key()) {
                throw std::logic_error("the doors of a trap cannot be opened in their order");
            }
        }
    }
    return errands.result();
}

}  // namespace keymaze
