#include "solve/crate_rooms.hpp"

#include <set>

#include "search/tuning.hpp"

namespace keymaze {
namespace {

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
                room.crates += other.crates;
                if (room.crates > tuning::crates_in_joined_zones) return {};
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

void grow_into_rooms(const Task& task, std::map<Index, std::size_t>& zone_at) {
    RoomFinder(task, zone_at).grow_all();
}

}  // namespace keymaze
