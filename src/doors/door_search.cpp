#include "doors/door_search.hpp"

#include <deque>
#include <set>

#include "doors/hall_condition.hpp"
#include "doors/shortage_search.hpp"
#include "search/dominators.hpp"
#include "search/tuning.hpp"

namespace keymaze {

DoorSearch::DoorSearch(const RegionGraph& regions, Watchdog& watchdog)
    : regions_(regions),
      watchdog_(watchdog),
      first_(regions),
      reach_(regions),
      hopeless_{StateTable<bool>(first_.opened().size(), watchdog),
                StateTable<bool>(first_.opened().size(), watchdog)} {
    for (const int flag : regions.door_flags) spent_flags_ |= flag_bit(flag);
    measure_doors();
    watchdog.spend(100 * regions.parts.size());
}

void DoorSearch::measure_doors() {
    const auto& parts = regions_.parts;
    constexpr std::uint32_t far = 1 << 24;
    std::vector<std::uint32_t> costs(parts.size(), far);
    std::deque<PartId> queue;
    const auto is_wanted = [&](const int key) {
        return (flag_bit(key) & regions_.wanted & ~first_.collected()) != 0;
    };
    for (PartId part = 0; part < parts.size(); ++part) {
        if (parts[part].is_exit || std::ranges::any_of(regions_.keys_in(part), is_wanted))
            costs[queue.emplace_back(part)] = 0;
    }
    while (!queue.empty()) {
        const PartId part = queue.front();
        queue.pop_front();
        for (const PartId next : regions_.neighbours(part)) {
            if (costs[next] != far) continue;
            costs[next] = costs[part] + parts[next].door.has_value();
            parts[next].door ? queue.push_back(next) : queue.push_front(next);
        }
    }

    const Dominators dominators(
        parts.size(), regions_.starts, [&](PartId part) { return regions_.neighbours(part); },
        [&](PartId next) { return parts[next].is_exit ? Dominators::none : next; });
    doors_to_goal_.assign(regions_.door_flags.size(), far);
    pays_for_itself_.resize(regions_.door_flags.size());
    for (PartId part = 0; part < parts.size(); ++part) {
        const std::optional<std::uint32_t> door = parts[part].door;
        if (!door) continue;
        doors_to_goal_[*door] = std::min(doors_to_goal_[*door], costs[part]);
        for (const PartId next : regions_.neighbours(part)) {
            const auto fits = [&](const int key) { return key == regions_.door_flags[*door]; };
            if (regions_.is_compact(*door) && dominators.parent[next] == part &&
                std::ranges::any_of(regions_.keys_in(next), fits))
                pays_for_itself_[*door] = true;
        }
    }
}

DoorState DoorSearch::state_after(std::span<const std::uint32_t> doors) const {
    DoorState state = first_;
    for (const std::uint32_t door : doors) state.open(door);
    watchdog_.spend(state.bytes() + 100 * doors.size());
    return state;
}

std::uint32_t DoorSearch::keys_beyond(const DoorState& state, std::uint32_t door) const {
    std::uint32_t count = 0;
    for (const PartId next : regions_.neighbours(regions_.cells_of(door)[0]))
        count += state.has_met(next) ? 0 : regions_.keys_in(next).size();
    return count;
}

bool DoorSearch::reveals_nothing(const DoorState& state, std::uint32_t door) const {
    return regions_.is_compact(door) &&
           std::ranges::all_of(regions_.cells_of(door),
                               [&](PartId cell) {
                                   return std::ranges::all_of(regions_.neighbours(cell), [&](PartId next) {
                                       return state.has_met(next) || regions_.parts[next].door == door;
                                   });
                               }) &&
           watchdog_.fires(Technique::empty_doors);
}

/// Two doors of one flag are equivalent if they bring the same parts into sight: whichever is opened, the
/// other then reveals nothing. A door that reveals nothing is still a choice, since to waste a key on it may
/// be just what spoils the level.
DoorOrder DoorSearch::choices(const DoorState& state) const {
    DoorOrder doors;
    std::set<std::vector<PartId>> effects;
    for (const std::uint32_t door : state.frontier()) {
        if (!state.can_open(door)) continue;
        std::vector<PartId> effect;
        for (const PartId cell : regions_.cells_of(door)) {
            std::ranges::copy_if(regions_.neighbours(cell), std::back_inserter(effect), [&](PartId next) {
                return !state.has_met(next) && regions_.parts[next].door != door;
            });
        }
        std::ranges::sort(effect);
        effect.push_back(static_cast<PartId>(regions_.door_flags[door]));
        if (!regions_.is_compact(door) || effects.insert(std::move(effect)).second ||
            !watchdog_.fires(Technique::equivalent_doors))
            doors.push_back(door);
    }
    watchdog_.spend(100 + 100 * state.frontier().size());
    return doors;
}

/// A door that has a key of its own flag right behind it costs nothing, so a winning player may as well open
/// it. The door must be the only way to that key, or else the key might have been had for nothing later.
void DoorSearch::open_what_pays(DoorState& state) const {
    while (!state.can_finish()) {
        const auto frontier = state.frontier();
        const auto door = std::find_if(frontier.rbegin(), frontier.rend(), [&](std::uint32_t one) {
            return pays_for_itself_[one] && state.can_open(one);
        });
        watchdog_.spend(100 + 2 * (door - frontier.rbegin()));
        if (door == frontier.rend() || !watchdog_.fires(Technique::self_paying_doors)) return;
        state.open(*door);
    }
}

bool DoorSearch::is_dead_end(const DoorState& state) const {
    return !state.can_finish() &&
           std::ranges::none_of(state.frontier(), [&](std::uint32_t door) { return state.can_open(door); });
}

/// Keys that never run out are as good as kept keys. So if they alone win the level, it cannot be spoiled.
bool DoorSearch::is_safe(const DoorState& state) {
    if (state.is_won()) return true;
    if (!watchdog_.fires(Technique::hall_condition)) return false;
    const std::vector<bool> none_stay_shut;
    HallCondition hall(regions_, state, none_stay_shut, /*plentiful=*/0, watchdog_);
    FlagSet plentiful = 0;
    for_each_bit(spent_flags_,
                 [&](int flag) { plentiful |= FlagSet{!hall.can_run_out(flag_bit(flag))} << flag; });
    if (plentiful == 0) return false;
    reach_.explore(state.opened(), plentiful);
    watchdog_.spend(10 * reach_.work());
    return reach_.can_finish();
}

/// A flag is exhausted if none of its keys is in hand, and none could be reached with every door of the other
/// flags open.
bool DoorSearch::is_plainly_lost(const DoorState& state) {
    FlagSet plentiful = state.flags_in_hand();
    if ((spent_flags_ & ~plentiful) == 0 || !watchdog_.is_on(Technique::exhausted_flags)) return false;
    for (FlagSet before = ~plentiful; std::exchange(before, plentiful) != plentiful;) {
        reach_.explore(state.opened(), plentiful);
        watchdog_.spend(10 * reach_.work());
        if (reach_.can_finish()) return false;
        for_each_bit(spent_flags_,
                     [&](int flag) { plentiful |= FlagSet{reach_.keys_in_hand(flag) > 0} << flag; });
    }
    return watchdog_.fires(Technique::exhausted_flags);
}

/// A rollout that aims to win prefers doors that lead to keys and to the goal, and one that aims to lose
/// avoids them. The weights are drawn anew for each rollout. The doors that are open in a `model` come before
/// all others.
std::optional<DoorOrder> DoorSearch::greedy_rollout(DoorState state, Aim aim, const DoorState* model) {
    const auto random = [&](std::int64_t below) {
        return static_cast<std::int64_t>((seed_ = seed_ * 6364136223846793005 + 1442695040888963407) >> 33) %
               below;
    };
    const std::int64_t for_keys = random(40), for_goal = random(aim == Aim::win ? 40 : 12);
    for (watchdog_.spend(state.bytes());; watchdog_.spend(150 + 25 * state.frontier().size())) {
        if (aim == Aim::win) open_what_pays(state);
        if (aim == Aim::win ? state.can_finish() : is_dead_end(state)) return state.order();
        std::optional<std::pair<std::int64_t, std::uint32_t>> best;
        for (const std::uint32_t door : state.frontier()) {
            if (!state.can_open(door) || (aim == Aim::win && reveals_nothing(state, door))) continue;
            const std::int64_t promise = for_keys * keys_beyond(state, door) -
                                         for_goal * doors_to_goal_[door] +
                                         (doors_to_goal_[door] <= 1 ? 50 : 0);
            const std::pair choice((aim == Aim::win ? promise : -promise) + random(32) +
                                       (model != nullptr && model->is_open(door) ? endless : 0),
                                   door);
            best = std::max(best.value_or(choice), choice);
        }
        if (!best || state.is_won()) return {};
        state.open(best->second);
    }
}

/// Depth first, without recursion, since there may be any number of doors. It can be cut off and begun again.
std::optional<DoorOrder> DoorSearch::search_sets(DoorState first, Aim aim) {
    struct Frame {
        DoorState state;
        DoorOrder untried;
    };
    StateTable<bool>& hopeless = hopeless_[static_cast<int>(aim)];
    std::vector<Frame> path;
    MemoryAllowance allowance(watchdog_);
    for (DoorState state = std::move(first);;) {
        if (aim == Aim::win) open_what_pays(state);
        if (aim == Aim::win ? state.can_finish() : is_dead_end(state)) return state.order();
        ++watchdog_.progress.states;
        watchdog_.spend(100 + state.bytes());
        DoorOrder doors = state.is_won() || hopeless.contains(state.opened()) ? DoorOrder() : choices(state);
        if (aim == Aim::win)
            std::erase_if(doors, [&](std::uint32_t door) { return reveals_nothing(state, door); });
        if (doors.size() > 1 && (aim == Aim::lose ? is_safe(state) : is_plainly_lost(state))) doors.clear();
        std::ranges::stable_sort(doors, {}, [&](std::uint32_t door) {
            return aim == Aim::win ? ~doors_to_goal_[door] : doors_to_goal_[door];
        });
        if (doors.size() == 1) {
            state.open(doors[0]);
            continue;
        }
        allowance.raise_to(2 * (path.size() + 1) * state.bytes());
        path.push_back({std::move(state), std::move(doors)});
        for (; !path.empty() && path.back().untried.empty(); path.pop_back())
            hopeless.insert(path.back().state.opened());
        if (path.empty()) return {};
        state = path.back().state;
        state.open(path.back().untried.back());
        path.back().untried.pop_back();
    }
}

bool DoorSearch::search_in_turn(const DoorState& first, Aim aim, std::uint64_t work,
                                std::optional<DoorOrder>& found) {
    if (watchdog_.within_budget(work, [&] { found = search_sets(first, aim); })) return true;
    watchdog_.within_budget(work / 2, [&] {
        while (!found) found = greedy_rollout(first, aim);
    });
    return found.has_value();
}

std::optional<DoorOrder> DoorSearch::find_win(const DoorState& first) {
    std::optional<DoorOrder> found;
    for (std::uint64_t work = first_turn(); !search_in_turn(first, Aim::win, work, found);) work *= 2;
    return found;
}

/// With one spent flag, any shortage can be played into a dead end: if the keys run out sooner in some order,
/// that is a dead end too. With several, the order may matter. A shortage that no rollout confirms then
/// proves nothing either way, and is left to the search of all sets.
std::optional<DoorOrder> DoorSearch::find_dead_end() {
    const bool seeks_shortages =
        count_bits(spent_flags_) <= tuning::most_scarce_flags && watchdog_.fires(Technique::hall_condition);
    std::vector<FlagSet> suspects;
    for (FlagSet scarce = 0; seeks_shortages && (scarce = (scarce - spent_flags_) & spent_flags_) != 0;)
        suspects.push_back(scarce);

    std::optional<DoorOrder> found;
    for (std::uint64_t work = first_turn();; work *= 2) {
        const std::size_t shares = suspects.size();
        std::erase_if(suspects, [&](FlagSet scarce) {
            bool has_shortage = false;
            const auto confirm = [&](const DoorState& shortage) {
                has_shortage = true;
                return (found = greedy_rollout(first_, Aim::lose, &shortage)).has_value();
            };
            const auto search = [&] { search_for_shortage(regions_, scarce, confirm, watchdog_); };
            return !found && watchdog_.within_budget(4 * work / shares, search) && !has_shortage;
        });
        if (found || (seeks_shortages && suspects.empty()) || search_in_turn(first_, Aim::lose, work, found))
            return found;
    }
}

std::vector<DoorOrder> DoorSearch::find_smallest_traps(std::size_t count) {
    std::vector<DoorOrder> traps, level(1), next_level;
    StateTable<bool> known(first_.opened().size(), watchdog_);
    for (; !level.empty() && traps.empty(); level = std::exchange(next_level, {})) {
        for (const DoorOrder& order : level) {
            const DoorState before = state_after(order);
            for (const std::uint32_t door : before.is_won() ? DoorOrder() : choices(before)) {
                DoorState state = before;
                state.open(door);
                watchdog_.spend(100 + state.bytes());
                if (!known.insert(state.opened()).second) continue;
                (find_win(state) ? next_level : traps).push_back(state.order());
                if (traps.size() == count) return traps;
            }
        }
    }
    return traps;
}

}  // namespace keymaze
