#include "doors/hall_condition.hpp"

#include <utility>
#include "search/dominators.hpp"

namespace keymaze {
namespace {

constexpr PartId nowhere = Dominators::none, several_places = nowhere - 1;

}  // namespace

HallCondition::HallCondition(const RegionGraph& regions, const DoorState& state,
                             const std::vector<bool>& stay_shut, FlagSet plentiful, Watchdog& watchdog)
    : regions_(regions),
      state_(state),
      plentiful_(plentiful),
      watchdog_(watchdog),
      visits_(regions.parts.size()),
      wanted_by_(visits_) {
    only_key_.fill(nowhere);
    const std::vector<bool> wins = find_winning_parts();
    std::vector<PartId> edge;
    std::vector<bool> is_free(regions.parts.size());
    for (PartId part = 0; part < regions.parts.size(); ++part) {
        const std::optional<std::uint32_t> door = regions.parts[part].door;
        is_free[part] = !state.contains(part) && !regions.parts[part].is_exit && !wins[part] &&
                        (!door || stay_shut.empty() || !stay_shut[*door]);
        if (is_free[part] && state.has_met(part)) edge.push_back(part);
        for (const int key : regions.keys_in(part)) {
            PartId& only = only_key_[key];
            only = only == nowhere || only == part ? part : several_places;
        }
    }
    Dominators found(
        regions.parts.size(), edge, [&](PartId part) { return regions.neighbours(part); },
        [&](PartId next) { return is_free[next] ? next : nowhere; });
    dominators_ = std::move(found.parent);
    reachable_ = std::move(found.order);
    watchdog.spend(200 + 60 * regions.parts.size());
}

bool HallCondition::is_open(PartId part) const {
    const RegionGraph::Part& one = regions_.parts[part];
    return !(one.needs & ~state_.collected()) &&
           (!one.door || state_.is_open(*one.door) || (plentiful_ >> regions_.door_flags[*one.door] & 1));
}

std::vector<bool> HallCondition::find_winning_parts() const {
    std::vector<bool> wins(regions_.parts.size());
    std::vector<PartId> stack;
    for (PartId part = 0; part < wins.size(); ++part) {
        if (regions_.parts[part].is_exit && is_open(part)) stack.push_back(part);
    }
    while (!stack.empty()) {
        const PartId part = stack.back();
        stack.pop_back();
        for (const PartId next : regions_.neighbours(part)) {
            if (!wins[next] && !regions_.parts[next].is_exit && is_open(next)) stack.push_back(next);
            wins[next] = true;
        }
    }
    return wins;
}

void HallCondition::for_each_implied(PartId part, const auto& visit) const {
    if (dominators_[part] != nowhere) visit(dominators_[part]);
    const RegionGraph::Part& one = regions_.parts[part];
    for (const PartId next : regions_.neighbours(part)) {
        const RegionGraph::Part& other = regions_.parts[next];
        if (!other.is_exit && (is_open(next) || (one.door && other.door == one.door))) visit(next);
    }
    for_each_bit(one.needs, [&](int flag) {
        if (only_key_[flag] < several_places) visit(only_key_[flag]);
    });
}

/// Looks for an augmenting path, which ends at a spare key. Each door on the path gives up its key, and takes
/// the next.
bool HallCondition::pair_up(std::uint32_t door) {
    std::vector<PartId> queue;
    const auto visit = [&](PartId part, std::uint32_t by) {
        if (state_.contains(part) || std::exchange(visits_[part], search_) == search_) return;
        wanted_by_[part] = by;
        queue.push_back(part);
    };
    if (regions_.is_compact(door)) visit(regions_.cells_of(door)[0], door);
    for (std::size_t next = 0; next < queue.size(); ++next, watchdog_.spend(20)) {
        const PartId found = queue[next];
        if (spare_[found] == 0) {
            for_each_implied(found, [&](PartId part) { visit(part, wanted_by_[found]); });
            for (const std::uint32_t taker : takers_[found]) visit(regions_.cells_of(taker)[0], taker);
            continue;
        }
        --spare_[found];
        for (PartId part = found; part != nowhere;) {
            const std::uint32_t taker = wanted_by_[part];
            takers_[part].push_back(taker);
            std::swap(part, partners_[taker]);
            if (part != nowhere) std::erase(takers_[part], taker);
        }
        ++search_;
        return true;
    }
    lacking_.insert(lacking_.end(), queue.begin(), queue.end());
    return false;
}

bool HallCondition::can_run_out(FlagSet flags) {
    const auto is_counted_flag = [&](int flag) { return (flags >> flag & 1) != 0; };
    std::int32_t in_hand = 0;
    for_each_bit(flags, [&](int flag) { in_hand += state_.keys_in_hand(flag); });
    if (in_hand <= 0) return true;
    spare_.assign(regions_.parts.size(), 0);
    takers_.assign(regions_.parts.size(), {});
    partners_.assign(regions_.door_flags.size(), nowhere);
    lacking_.clear();
    ++search_;
    for (const PartId part : reachable_)
        spare_[part] = std::ranges::count_if(regions_.keys_in(part), is_counted_flag);
    std::vector<bool> is_counted(regions_.door_flags.size());
    for (const PartId part : reachable_) {
        const std::optional<std::uint32_t> door = regions_.parts[part].door;
        if (!door || !is_counted_flag(regions_.door_flags[*door]) || state_.is_open(*door) ||
            is_counted[*door])
            continue;
        is_counted[*door] = true;
        if (!pair_up(*door) && --in_hand == 0) return true;
    }
    return false;
}

std::optional<std::uint32_t> HallCondition::door_towards() const {
    std::vector<bool> is_seen(regions_.parts.size(), true);
    for (const PartId part : reachable_) is_seen[part] = false;
    std::vector<PartId> queue;
    const auto visit = [&](PartId part) {
        if (!is_seen[part]) queue.push_back(part);
        is_seen[part] = true;
    };
    std::ranges::for_each(lacking_, visit);
    for (std::size_t next = 0; next < queue.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
        const std::optional<std::uint32_t> door = regions_.parts[queue[next]].door;
        if (door && state_.has_met(queue[next])) return door;
        std::ranges::for_each(regions_.neighbours(queue[next]), visit);
    }
    return {};
}

}  // namespace keymaze
