#include "solve/crate_zones.hpp"

#include <map>
#include <numeric>
#include <set>

#include "search/tuning.hpp"
#include "solve/scripted_macros.hpp"
#include "task/crate_reach.hpp"

namespace keymaze {
namespace {

bool walkers_may_slide(const Task& task) {
    const auto carries = [](const ScriptStage& stage) {
        return stage.passage.carries_on() || stage.script.is_a_belt() ||
               !stage.script.slippery.is_never_true();
    };
    return task.worst_passage.carries_on() ||
           std::ranges::any_of(task.scripts.chains,
                               [&](const auto& stages) { return std::ranges::any_of(stages, carries); });
}

/// The cells of each crate, and of each circuit's plates.
std::vector<std::vector<Index>> groups_of_cells(const Task& task) {
    std::vector<std::vector<Index>> groups;
    groups.reserve(task.crates.pieces.size());
    for (const Crates::Piece& piece : task.crates.pieces)
        groups.push_back(task.crate_reach().flood(piece.drawn_at, piece.slides));
    std::map<std::uint32_t, std::vector<Index>> circuits;
    for (const auto [cell, circuit] : task.crates.plates) {
        circuits[circuit].push_back(cell);
        for (const Direction way : task.ways()) {
            if (const Index beside = cell + task.open().offset(way); task.open().test(beside))
                circuits[circuit].push_back(beside);
        }
    }
    for (auto& [circuit, cells] : circuits) groups.push_back(std::move(cells));
    return groups;
}

/// Whether a move into the cell ends there, and how it is left does not depend on crates.
bool suits_a_zone(const Task& task, Index cell) {
    const Node* node = task.node_at(cell);
    const ScriptedCell* scripted = task.script_at(cell);
    const bool is_pressed =
        scripted != nullptr && scripted->is_bumped && (node == nullptr || node->edges.count > 0);
    const bool may_be_filled = scripted != nullptr && task.scripts.chains[scripted->chain][0].filled != 0;
    return !is_pressed && !(may_be_filled && task.passage(cell).bars_a_step()) &&
           task.departure_at(cell) == nullptr &&
           (node == nullptr ||
            std::ranges::none_of(task.edges_of(*node), &Destination::ends_the_move, &Edge::destination));
}

/// Grows zones into *rooms*, which have one way in, since a visit to such a zone can be postponed. A room
/// takes in the plain cells that no crate can get to, and any small zones beside them. A larger zone is
/// always sound.
class RoomFinder {
public:
    RoomFinder(const Task& task, std::map<Index, std::size_t>& zone_at) : task_(task), zone_at_(zone_at) {
        task.for_each_arrival([&](Index cell) { arrivals_.insert(cell); });
        for (const auto& [cell, zone] : zone_at) zones_[zone].cells.push_back(cell);
        for (const Crates::Piece& piece : task.crates.pieces) ++zones_[zone_at.at(piece.drawn_at)].crates;
    }

    void grow_all() {
        for (auto& [number, zone] : zones_) {
            for (const Index doorstep : cells_near(zone)) {
                std::optional<Zone> room = room_behind(doorstep, number);
                if (!room) continue;
                for (const Index cell : room->cells) {
                    if (zone_at_.contains(cell)) zones_[zone_at_[cell]] = {};
                    zone_at_[cell] = number;
                }
                zone = std::move(*room);
                break;
            }
        }
    }

private:
    struct Zone {
        std::vector<Index> cells;
        std::size_t crates = 0;
    };

    bool acts(Index cell) const {
        return task_.node_at(cell) != nullptr || task_.script_at(cell) != nullptr ||
               task_.departure_at(cell) != nullptr || arrivals_.contains(cell);
    }

    /// Adds to `cells` the neighbours of one of them that a walker might enter, and that are not yet `seen`.
    void spread(Index from, std::vector<Index>& cells, std::set<Index>& seen) const {
        for (const Direction way : task_.ways()) {
            const Index to = from + task_.open().offset(way);
            if ((task_.open().test(to) || acts(to)) && seen.insert(to).second) cells.push_back(to);
        }
    }

    /// The nearest cells that are in no zone, the nearest first.
    std::vector<Index> cells_near(const Zone& zone) const {
        std::vector<Index> cells = zone.cells, near;
        std::set<Index> seen(cells.begin(), cells.end());
        for (std::size_t next = 0;
             next < cells.size() && next < zone.cells.size() + tuning::cells_round_a_zone; ++next) {
            if (!zone_at_.contains(cells[next])) near.push_back(cells[next]);
            if (task_.open().test(cells[next])) spread(cells[next], cells, seen);
        }
        return near;
    }

    /// All that can be reached from a zone without passing the doorstep, if that is small and plain, and has
    /// one way in.
    std::optional<Zone> room_behind(Index doorstep, std::size_t first) const {
        Zone room = zones_.at(first);
        const std::size_t largest = room.cells.size() + tuning::cells_round_a_zone;
        std::set<std::size_t> joined{first};
        std::set<Index> seen(room.cells.begin(), room.cells.end());
        seen.insert(doorstep);
        for (std::size_t next = 0; next < room.cells.size(); ++next) {
            const Index cell = room.cells[next];
            const auto owner = zone_at_.find(cell);
            if (next >= largest || (owner == zone_at_.end() && acts(cell))) return {};
            if (owner != zone_at_.end() && joined.insert(owner->second).second) {
                const Zone& other = zones_.at(owner->second);
                if ((room.crates += other.crates) > tuning::crates_in_joined_zones) return {};
                std::ranges::copy_if(other.cells, std::back_inserter(room.cells),
                                     [&](Index one) { return seen.insert(one).second; });
            }
            spread(cell, room.cells, seen);
        }
        const auto leads_in = [&](Direction way) {
            return seen.contains(doorstep + task_.open().offset(way));
        };
        if (std::ranges::count_if(task_.ways(), leads_in) != 1) return {};
        return room;
    }

    const Task& task_;
    std::map<Index, std::size_t>& zone_at_;
    std::map<std::size_t, Zone> zones_;
    std::set<Index> arrivals_;
};

}  // namespace

std::vector<BitGrid> crate_zones(const Task& task) {
    if (task.crates.pieces.size() < 2 || !ScriptedMacros::allows_walks(task) || walkers_may_slide(task) ||
        task.crate_reach().may_restore())
        return {};
    const std::vector<std::vector<Index>> groups = groups_of_cells(task);
    std::vector<std::size_t> leaders(groups.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::size_t group) {
        while (leaders[group] != group) group = leaders[group] = leaders[leaders[group]];
        return group;
    };
    std::map<Index, std::size_t> owners;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const Index cell : groups[group])
            leaders[leader_of(group)] = leader_of(owners.try_emplace(cell, group).first->second);
    }

    std::set<std::size_t> with_crates;
    for (std::size_t piece = 0; piece < task.crates.pieces.size(); ++piece)
        with_crates.insert(leader_of(piece));
    bool is_sound =
        with_crates.size() > 1 &&
        std::ranges::all_of(owners, [&](const auto& entry) { return suits_a_zone(task, entry.first); }) &&
        std::ranges::all_of(task.crates.targets,
                            [&](Crates::Spot target) { return owners.contains(target.cell); });
    int arrivals = 0;  // The first is the start.
    task.for_each_arrival([&](Index cell) { is_sound &= arrivals++ == 0 || !owners.contains(cell); });
    if (!is_sound) return {};

    for (auto& [cell, group] : owners) group = leader_of(group);
    RoomFinder(task, owners).grow_all();
    std::map<std::size_t, BitGrid> by_leader;
    for (const auto& [cell, leader] : owners)
        by_leader.try_emplace(leader, task.open().width(), task.open().height()).first->second.set(cell);
    std::vector<BitGrid> zones;
    zones.reserve(by_leader.size());
    for (auto& [leader, zone] : by_leader) zones.push_back(std::move(zone));
    return zones;
}

}  // namespace keymaze
