#include "verify/door_trap.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <stdexcept>

#include "search/tuning.hpp"
#include "verify/trap_route.hpp"

namespace keymaze {
namespace {

VariableId marker_of(const RegionGraph& regions, std::uint32_t door) {
    return regions.task.properties_of(regions.node_of(door)).marker;
}

bool is_paid(const RegionGraph& regions, std::uint32_t door, State state) {
    return regions.task.value(state, marker_of(regions, door)) != 0;
}

/// Turns an order of doors into a route that spends keys on those doors and on no others. It goes each time
/// to the nearest key that it still lacks, or to the nearest door that may come next. So the route is short,
/// but not always the shortest.
class DoorWalker {
public:
    DoorWalker(const RegionGraph& regions, const MoveTable& moves, Watchdog& watchdog)
        : regions_(regions), builder_(moves, watchdog) {}

    Route walk(DoorOrder doors) {
        builder_.restart();
        for (DoorState game(regions_); !doors.empty();) {
            const DoorOrder next = may_come_next(game, doors);
            const auto is_open = [&](std::uint32_t door) {
                return is_paid(regions_, door, builder_.state());
            };
            while (std::ranges::none_of(next, is_open)) {
                if (!fetch_door_or_spent_key(next, doors) && !fetch_kept_key() && !fetch_counted_key())
                    throw std::logic_error("the doors of a trap cannot be opened in their order");
            }
            const std::uint32_t opened = *std::ranges::find_if(next, is_open);
            game.open(opened);
            std::erase(doors, opened);
        }
        return builder_.route();
    }

private:
    /// The doors that can be opened before their turn, since each earlier door of their flag would still find
    /// a key.
    static DoorOrder may_come_next(const DoorState& game, std::span<const std::uint32_t> doors) {
        constexpr std::size_t look_ahead = 64;
        DoorOrder next;
        DoorState later = game;
        FlagSet spare = game.flags_in_hand();
        for (const std::uint32_t door : doors.first(std::min(doors.size(), look_ahead))) {
            const int flag = game.flag_of(door);
            if ((spare >> flag & 1) && std::ranges::count(game.frontier(), door) > 0) next.push_back(door);
            if (later.keys_in_hand(flag) == 1) spare &= ~flag_bit(flag);
            later.open(door);
        }
        return next;
    }

    bool fetch_door_or_spent_key(const DoorOrder& next, const DoorOrder& doors) {
        std::array<std::int64_t, max_flags> demand{};
        FlagSet lacking = 0;
        for (const std::uint32_t door : doors) {
            const Effect& payment = *std::ranges::find(
                task_.effects_of(task_.edges_of(regions_.node_of(door))[1]), Effect::add, &Effect::operation);
            const int flag = regions_.door_flags[door];
            if (++demand[flag] > task_.value(builder_.state(), payment.variable)) lacking |= flag_bit(flag);
        }
        return fetch([&](const NodeProperties& node) {
            if (node.spends == 0)
                return (node.gives & lacking) && task_.value(builder_.state(), node.marker) == 0;
            return std::ranges::any_of(
                next, [&](std::uint32_t door) { return marker_of(regions_, door) == node.marker; });
        });
    }

    bool fetch_kept_key() {
        FlagSet lacking = 0;
        for (const NodeProperties& node : task_.properties.nodes)
            lacking |= node.wins ? 0 : node.needs & ~flags_of(builder_.state());
        return fetch([&](const NodeProperties& node) { return (node.gives & lacking) != 0; });
    }

    bool fetch_counted_key() {
        return fetch([](const NodeProperties& node) {
            return node.sort == NodeProperties::pickup && !node.is_simple;
        });
    }

    /// Sends a walker to the nearest node that is wanted, and spends no key on the way. False if no walker
    /// can get there.
    bool fetch(const auto& is_wanted) {
        using Choice = RouteBuilder::Choice;
        const auto choose = [&](const RouteBuilder::Candidate& move) {
            if (move.node == nullptr) return Choice::pass;
            // A slide that a door stops would go on once the walker had picked up a key.
            if (move.wins || move.end != move.node->cell) return Choice::avoid;
            const NodeProperties& node = task_.properties_of(*move.node);
            if (move.changes && is_wanted(node)) return Choice::take;
            return !move.changes || node.sort == NodeProperties::pickup ? Choice::pass : Choice::avoid;
        };
        return builder_.add_leg(choose).has_value();
    }

    const RegionGraph& regions_;
    const Task& task_ = regions_.task;
    RouteBuilder builder_;
};

/// The game after as many of some doors as can be opened, in their order.
DoorState after_opening(const RegionGraph& regions, std::span<const std::uint32_t> doors) {
    DoorState state(regions);
    for (const std::uint32_t door : doors) {
        if (state.can_open(door) && std::ranges::count(state.frontier(), door) > 0) state.open(door);
    }
    return state;
}

/// The game in which the doors are open that have been paid for in a state.
DoorState game_in(const RegionGraph& regions, State state) {
    for (DoorState game(regions);;) {
        const auto door = std::ranges::find_if(
            game.frontier(), [&](std::uint32_t one) { return is_paid(regions, one, state); });
        if (door == game.frontier().end()) return game;
        game.open(*door);
    }
}

/// Leaves out each door of a dead end without which the task is still plainly lost.
DoorOrder without_needless_doors(const RegionGraph& regions, DoorSearch& search, DoorOrder doors,
                                 Watchdog& watchdog) {
    const auto leave_out = [&] {
        for (std::size_t end = doors.size(); end > 0; end = std::min(end - 1, doors.size())) {
            DoorOrder fewer = doors;
            fewer.erase(fewer.begin() + end - 1);
            const DoorState state = after_opening(regions, fewer);
            watchdog.spend(state.bytes() + 200 * fewer.size());
            if (search.is_plainly_lost(state)) doors = state.order();
        }
    };
    within_limits([&] { watchdog.within_budget(tuning::work_for_the_smallest_trap, leave_out); });
    return doors;
}

}  // namespace

std::optional<Route> find_trap_by_doors(const RegionGraph& regions, DoorSearch& search, Watchdog& watchdog) {
    const std::optional<DoorOrder> dead_end = search.find_dead_end();
    if (!dead_end) return {};
    std::vector<DoorOrder> smallest;
    within_limits([&] {
        watchdog.within_budget(tuning::work_for_the_smallest_trap,
                               [&] { smallest = search.find_smallest_traps(tuning::traps_to_compare); });
    });
    const DoorOrder doors =
        smallest.empty() ? without_needless_doors(regions, search, *dead_end, watchdog) : smallest[0];

    const MoveTable moves(regions.task);
    std::optional<DoorWalker> walker;
    Route shortest = [&] {
        const auto unwatched = watchdog.look_away();
        return walker.emplace(regions, moves, watchdog).walk(doors);
    }();
    if (!smallest.empty()) {
        const auto compare = [&] {
            for (const DoorOrder& other : std::span(smallest).subspan(1)) {
                if (Route route = walker->walk(other); route.cost() < shortest.cost())
                    shortest = std::move(route);
            }
        };
        within_limits([&] { watchdog.within_budget(tuning::work_against_detours, compare); });
        return shortest;
    }

    walker.reset();
    const auto is_plainly_lost = [&](State state) { return search.is_plainly_lost(game_in(regions, state)); };
    const auto is_lost = [&](State state) {
        bool may_win = true;
        watchdog.within_budget(tuning::work_to_judge_a_state(0),
                               [&] { may_win = search.find_win(game_in(regions, state)).has_value(); });
        return !may_win;
    };
    return cut_at_the_loss(regions.task, without_detours(moves, shortest, is_plainly_lost, watchdog), is_lost,
                           watchdog);
}

KeyShortage find_key_shortage(const RegionGraph& regions, const DoorSearch& search) {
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
        const RegionGraph::Part& part = regions.parts[nearest.value().second];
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
