#include "verify/door_trap.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include "grid/cell_waves.hpp"
#include "search/tuning.hpp"

namespace keymaze {
namespace {

/// Turns an order of doors into a route that spends keys on those doors and on no others. It fetches the
/// nearest key whenever it needs one, so the route is short, but not always the shortest.
class DoorWalker {
public:
    DoorWalker(const Regions& regions, Watchdog& watchdog) : regions_(regions), watchdog_(watchdog) {}

    Route walk(std::span<const std::uint32_t> doors) && {
        for (const std::uint32_t door : doors) {
            while (!open(door)) {
                if (!fetch_spent_key(door) && !fetch_kept_key())
                    throw std::logic_error("the doors of a trap cannot be opened in their order");
            }
        }
        return std::move(route_);
    }

private:
    const Node& node_of(std::uint32_t door) const { return *regions_.parts[regions_.cells_of(door)[0]].node; }
    bool is_done(const NodeProperties& node) const { return task_.value(state_, node.marker) != 0; }

    bool has_key_for(std::uint32_t door) const {
        return std::ranges::all_of(
            task_.conditions_of(task_.edges_of(node_of(door))[1].guard),
            [&](const Condition& condition) { return task_.holds(condition, state_); });
    }

    bool open(std::uint32_t door) {
        const VariableId marker = task_.properties_of(node_of(door)).marker;
        return has_key_for(door) &&
               fetch([&](const NodeProperties& node) { return node.marker == marker && !node.wins; });
    }

    bool fetch_spent_key(std::uint32_t door) {
        const FlagSet flag = flag_bit(regions_.door_flags[door]);
        return !has_key_for(door) &&
               fetch([&](const NodeProperties& node) { return node.gives == flag && !is_done(node); });
    }

    bool fetch_kept_key() {
        FlagSet lacking = 0;
        for (const NodeProperties& node : task_.properties.nodes)
            lacking |= node.wins ? 0 : node.needs & ~flags_of(state_);
        return fetch([&](const NodeProperties& node) { return (node.gives & lacking) != 0; });
    }

    /// Sends a walker to the nearest node that is wanted, and spends no key on the way. False if no walker
    /// can get there.
    bool fetch(const auto& is_wanted) {
        const BitGrid& open = task_.open();
        waves_.reset(open, 1, std::nullopt, /*keep_paths=*/true);
        for (std::size_t number = 0; number < task_.nodes.size(); ++number) {
            const NodeProperties& node = task_.properties.nodes[number];
            const Cell cell = open.cell(task_.nodes[number].cell);
            if (is_wanted(node)) {
                waves_.watch(0, cell, number);
            } else if (node.wins || (node.needs & ~flags_of(state_)) ||
                       (node.spends != 0 && !is_done(node))) {
                waves_.shut(0, cell);
            }
        }
        std::vector<WaveSource> sources;
        sources.reserve(task_.walkers());
        for (int walker = 0; walker < task_.walkers(); ++walker)
            sources.push_back({0, open.cell(Task::position(state_, walker))});
        waves_.launch(sources);
        constexpr std::size_t cells_a_turn = 1024;
        while (waves_.queued() > 0) {
            if (const auto arrivals = waves_.advance(cells_a_turn); !arrivals.empty()) {
                follow(arrivals.front());
                return true;
            }
            watchdog_.spend(2 * cells_a_turn);
        }
        return false;
    }

    void follow(const Arrival& arrival) {
        const std::string back = waves_.path_back(arrival), path = reversed(back);
        Cell source = arrival.cell;
        for (const char letter : back) source = neighbour(source, *direction_of(letter));
        std::uint8_t walker = 0;
        while (Task::position(state_, walker) != task_.open().index(source)) ++walker;
        for (const char letter : path) task_.play(state_, {walker, *direction_of(letter)});
        route_.add_path(walker, path);
    }

    const Regions& regions_;
    const Task& task_ = regions_.task;
    Watchdog& watchdog_;
    PackedState state_ = task_.first_state();
    Route route_{task_.walkers()};
    CellWaves waves_{best_kernels()};
};

/// A few of the traps with the fewest doors or, if those take too long to find, the shortest beginning of a
/// dead end that can be proved lost.
std::vector<DoorOrder> smaller_traps(DoorSearch& search, const DoorOrder& dead_end, Watchdog& watchdog) {
    std::vector<DoorOrder> traps{dead_end};
    within_limits([&] {
        if (watchdog.within_budget(tuning::work_for_the_smallest_trap,
                                   [&] { traps = search.find_smallest_traps(tuning::traps_to_compare); }))
            return;
        for (std::size_t safe = 0; safe + 1 < traps[0].size();) {
            const std::size_t middle = (safe + traps[0].size()) / 2;
            bool may_win = true;
            watchdog.within_budget(tuning::work_for_a_door_proof, [&] {
                may_win = search.find_win(std::span(traps[0]).first(middle)).has_value();
            });
            may_win ? void(safe = middle) : traps[0].resize(middle);
        }
    });
    return traps;
}

}  // namespace

std::optional<Route> find_trap_by_doors(const Regions& regions, DoorSearch& search, Watchdog& watchdog) {
    const std::optional<DoorOrder> dead_end = search.find_dead_end();
    if (!dead_end) return {};
    const std::vector<DoorOrder> traps = smaller_traps(search, *dead_end, watchdog);
    Route shortest = [&] {
        const auto unwatched = watchdog.look_away();
        return DoorWalker(regions, watchdog).walk(traps[0]);
    }();
    within_limits([&] {
        watchdog.within_budget(tuning::work_for_the_smallest_trap, [&] {
            for (const DoorOrder& doors : std::span(traps).subspan(1)) {
                if (Route route = DoorWalker(regions, watchdog).walk(doors);
                    route.text().size() < shortest.text().size())
                    shortest = std::move(route);
            }
        });
    });
    return shortest;
}

KeyShortage find_key_shortage(const Regions& regions, const DoorSearch& search) {
    for (DoorState state(regions);;) {
        // There is always a door whose keys have been seen, or else the task would fail with kept keys too.
        std::optional<std::pair<std::uint32_t, PartId>> nearest;
        const auto consider = [&](std::uint32_t door, PartId cell) {
            const std::pair choice(search.doors_to_goal(door), cell);
            if (state.collected() >> regions.door_flags[door] & 1)
                nearest = std::min(nearest.value_or(choice), choice);
        };
        for (const std::uint32_t door : state.frontier()) consider(door, regions.cells_of(door)[0]);
        for (const PartId exit : state.locked_exits()) consider(*regions.parts[exit].door, exit);
        const Regions::Part& part = regions.parts[nearest.value().second];
        if (state.can_open(*part.door)) {
            state.open(*part.door);
            continue;
        }
        KeyShortage shortage{part.cell, {}};
        for (const std::uint32_t door : state.order()) {
            if (regions.door_flags[door] == regions.door_flags[*part.door])
                shortage.opened.push_back(regions.parts[regions.cells_of(door)[0]].cell);
        }
        return shortage;
    }
}

}  // namespace keymaze
