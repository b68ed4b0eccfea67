#include "support/drawn_levels.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/strings.hpp"
#include "grid/bit_grid.hpp"

namespace keymaze::test {
namespace {

class Designer {
public:
    Designer(const LevelPlan& plan, Random& random) : plan_(plan), random_(random) {
        for (Cell cell; cell.y < side_; ++cell.y) {
            for (cell.x = 0; cell.x < side_; ++cell.x) {
                if (cell.x % pitch_ == 0 || cell.y % pitch_ == 0) builder_.wall(cell);
            }
        }
        grow_tree();
    }

    Maze build() {
        builder_.start(free_cell(0, 0)).exit(free_cell(last_, last_));
        add_locks();
        add_doorways();
        for (int gem = 0; gem < plan_.gems; ++gem) builder_.put(free_cell(0, last_ - 1), {Role::key, "gem"});
        if (plan_.gems_needed != 0)
            builder_.put(ways_in_[last_], {Role::door, "gem", false, {.needs = plan_.gems_needed}});
        add_ground();
        return builder_.goal(plan_.gems > 0 && plan_.gems_needed == 0 ? Goal::all_keys_then_exit : Goal::exit)
            .build();
    }

private:
    Cell open_doorway(Cell room, Direction way) {
        const Cell next = neighbour(room, way),
                   doorway{(room.x + next.x + 1) * pitch_ / 2, (room.y + next.y + 1) * pitch_ / 2};
        doorways_.insert(doorway);
        builder_.floor(doorway);
        return doorway;
    }

    void grow_tree() {
        for (numbers_[rooms_[0]] = 0; std::ssize(rooms_) <= last_;) {
            const std::size_t among =
                random_.chance(70) ? std::min<std::size_t>(rooms_.size(), 3) : rooms_.size();
            const Cell from = rooms_[rooms_.size() - 1 - random_.below(among)];
            const Direction way = random_.pick(directions);
            const Cell to = neighbour(from, way);
            if (std::min(to.x, to.y) < 0 || std::max(to.x, to.y) >= plan_.rooms ||
                !numbers_.try_emplace(to, rooms_.size()).second)
                continue;
            rooms_.push_back(to);
            ways_in_.push_back(open_doorway(from, way));
        }
    }

    /// In one of the rooms that were joined from `first` to `last`, or else in any.
    Cell free_cell(int first, int last) {
        for (int tries = 0;; ++tries) {
            const Cell room = rooms_[tries < 100 ? random_.between(first, last) : random_.below(last_)];
            const int x = room.x * pitch_ + random_.between(1, plan_.room_side);
            const Cell cell{x, room.y * pitch_ + random_.between(1, plan_.room_side)};
            if (taken_.insert(cell).second) return cell;
        }
    }

    void add_locks() {
        std::vector<int> locked(last_ - 1);
        std::iota(locked.begin(), locked.end(), 1);
        random_.shuffle(locked);
        for (int number = 0; number < plan_.locks; ++number) {
            const char sort = plan_.lock_sorts[number % plan_.lock_sorts.size()];
            const bool is_gate = sort == 't' || sort == 'l', is_spent = !is_gate && sort != 'k';
            const std::string kind = is_spent ? concat("small ", sort) : concat(sort, number);
            const int room = locked.at(number);
            builder_.put(ways_in_[room], {is_gate ? Role::gate : Role::door, kind, is_spent});
            builder_.put(free_cell(std::max(0, room - 6), room - 1),
                         {is_gate ? Role::switch_ : Role::key,
                          kind,
                          is_spent,
                          {.does = sort == 'l' ? Action::set : Action::toggle}});
        }
    }

    void add_doorways() {
        for (int added = 0, tries = 0; added < plan_.loops + plan_.ledges && tries < 10'000; ++tries) {
            const int room = random_.below(last_);
            const Direction way = random_.pick(directions);
            const auto other = numbers_.find(neighbour(rooms_[room], way));
            if (other == numbers_.end() || other->second > room) continue;
            const std::size_t before = doorways_.size();
            const Cell doorway = open_doorway(rooms_[room], way);
            if (doorways_.size() > before && ++added > plan_.loops)
                builder_.put(doorway, {.ground = {.enter = concat(letter_of(way))}});
        }
    }

    void add_ground() {
        for (int pair = 0; pair < 2 * plan_.stairs; ++pair)
            builder_.put(free_cell(0, last_ / 4),
                         {.role = Role::portal, .behaviour = {.link = concat(pair / 2)}});
        for (int count = 0; count < plan_.icy_rooms; ++count) {
            const Cell room = random_.pick(rooms_);
            for (int y = 2; y < plan_.room_side; ++y) {
                for (int x = 2; x < plan_.room_side; ++x) {
                    const Cell cell{room.x * pitch_ + x, room.y * pitch_ + y};
                    if (taken_.insert(cell).second) builder_.put(cell, {.ground = {.slippery = true}});
                }
            }
        }
        for (int count = 0; count < plan_.crumbling_cells; ++count)
            builder_.put(free_cell(0, last_), {.ground = {.crumbles = true}});
        for (int count = 0; count < plan_.muddy_cells; ++count)
            builder_.put(free_cell(0, last_), {.ground = {.cost = 3}});
    }

    const LevelPlan& plan_;
    Random& random_;
    const int pitch_ = plan_.room_side + 1, side_ = plan_.rooms * pitch_ + 1,
              last_ = plan_.rooms * plan_.rooms - 1;
    MazeBuilder builder_{side_, side_};
    std::vector<Cell> rooms_{Cell{0, 0}}, ways_in_{Cell{0, 0}};  ///< In the order of their joining.
    std::map<Cell, int> numbers_;
    std::set<Cell> doorways_, taken_;
};

}  // namespace

Maze drawn_level(const LevelPlan& plan, Random& random) { return Designer(plan, random).build(); }

}  // namespace keymaze::test
