#include "generate/dungeon.hpp"

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/strings.hpp"

namespace keymaze::contest {
namespace {

constexpr int room_width = 8, room_height = 6;

class Architect {
public:
    Architect(const DungeonPlan& plan, Random& random) : plan_(plan), random_(random) {
        for (int y = 0; y <= side_ * room_height; ++y) {
            for (int x = 0; x <= side_ * room_width; ++x) builder_.wall({x, y});
        }
        add_room({side_ / 2, side_ / 2}, 0);
        while (std::ssize(places_) < plan.rooms) {
            const std::size_t recent =
                random.chance(70) ? std::min<std::size_t>(places_.size(), 5) : places_.size();
            const int from = static_cast<int>(places_.size() - 1 - random.below(recent)),
                      way = random.below(4);
            const Cell to{places_[from].x + (way == 0) - (way == 1),
                          places_[from].y + (way == 2) - (way == 3)};
            if (std::min(to.x, to.y) >= 0 && std::max(to.x, to.y) < side_ && !rooms_.contains(to))
                add_room(to, from);
        }
    }

    Maze build() {
        std::vector<int> locked(plan_.rooms - 1), zones(plan_.rooms);
        std::iota(locked.begin(), locked.end(), 1);
        random_.shuffle(locked);
        locked.resize(std::min<std::size_t>(locked.size(), plan_.locks + plan_.kept_kinds));
        for (int room = 1; room < plan_.rooms; ++room) {
            zones[room] = std::ranges::count(locked, room) > 0 ? room : zones[parents_[room]];
            builder_.floor(gap(room, parents_[room]));
        }
        const auto put_key = [&](Kind kind, int zone) {
            int room = 0;
            do room = random_.below(plan_.rooms);
            while (zone >= 0 && zones[room] != zone);
            builder_.key(free_cell(room), kind);
        };
        for (int number = 0; const int room : locked) {
            const int lock = number++ - plan_.kept_kinds;
            const Kind kind = lock < 0 ? builder_.kind(concat("kept", -lock)) : spent(lock);
            builder_.door(gap(room, parents_[room]), kind);
            if (lock < 0) builder_.key(free_cell(random_.below(room)), kind);
            if (lock >= plan_.barren_zones)
                put_key(kind, lock < plan_.barren_zones + plan_.strays ? -1 : room);
        }
        for (int key = 0; key < plan_.spare_keys * plan_.spent_kinds; ++key) put_key(spent(key), 0);
        for (int shortcuts = 0; const auto& [one, other] : other_neighbours()) {
            if (zones[one] == zones[other] && random_.chance(30)) builder_.floor(gap(one, other));
            if (zones[one] == zones[other] || shortcuts == plan_.shortcuts) continue;
            builder_.door(gap(one, other), spent(shortcuts));
            put_key(spent(shortcuts++), 0);
        }
        builder_.start(free_cell(0));
        return builder_.exit(free_cell(plan_.rooms - 1)).build();
    }

private:
    Kind spent(int number) {
        return builder_.kind(concat("small", number % plan_.spent_kinds), /*spent=*/true);
    }

    void add_room(Cell place, int parent) {
        rooms_[place] = static_cast<int>(places_.size());
        places_.push_back(place);
        parents_.push_back(parent);
        for (int y = 1; y < room_height; ++y) {
            for (int x = 1; x < room_width; ++x)
                builder_.floor({place.x * room_width + x, place.y * room_height + y});
        }
    }

    Cell gap(int one, int other) const {
        return {(places_[one].x + places_[other].x + 1) * room_width / 2,
                (places_[one].y + places_[other].y + 1) * room_height / 2};
    }

    Cell free_cell(int room) {
        for (;;) {
            const int x = places_[room].x * room_width + random_.between(1, room_width - 1);
            const Cell cell{x, places_[room].y * room_height + random_.between(1, room_height - 1)};
            if (taken_.insert(cell).second) return cell;
        }
    }

    /// The pairs of adjacent rooms that the tree does not join, in random order.
    std::vector<std::pair<int, int>> other_neighbours() {
        std::vector<std::pair<int, int>> pairs;
        for (const auto& [place, room] : rooms_) {
            for (const Cell next : {Cell{place.x + 1, place.y}, Cell{place.x, place.y + 1}}) {
                const auto other = rooms_.find(next);
                if (other != rooms_.end() && parents_[room] != other->second &&
                    parents_[other->second] != room)
                    pairs.emplace_back(room, other->second);
            }
        }
        random_.shuffle(pairs);
        return pairs;
    }

    const DungeonPlan& plan_;
    Random& random_;
    const int side_ = static_cast<int>(std::sqrt(1.3 * plan_.rooms)) + 1;
    MazeBuilder builder_{side_ * room_width + 1, side_* room_height + 1};
    std::map<Cell, int> rooms_;
    std::vector<Cell> places_;
    std::vector<int> parents_;
    std::set<Cell> taken_;
};

}  // namespace

Maze dungeon(const DungeonPlan& plan, Random& random) { return Architect(plan, random).build(); }

}  // namespace keymaze::contest
