#include "minigrid/bound.hpp"

#include <algorithm>
#include <utility>

namespace keymaze::minigrid {
namespace {

/// In an abstract state, stands for any held object that is not a witness.
constexpr Id other_object = Config::settled;
/// In an abstract state, the position of a held object that was loose. The cell that MiniGrid still records
/// for the object could be any cell.
constexpr std::uint16_t picked_up_anywhere = Config::loose | Config::lifted;

bool is_witness(const Config& config, Id thing) {
    return std::ranges::find(config.witnesses(), thing) != config.witnesses().end();
}

bool picks_up(Verb verb) { return verb == Verb::pick_up || verb == Verb::take || verb == Verb::fetch; }
bool opens(Verb verb) { return verb == Verb::open || verb == Verb::unlock; }

}  // namespace

/// Lists the events that can happen first in an abstract state.
class Bound::Events {
public:
    Events(Bound& bound, const Config& abstract)
        : bound_(bound), world_(bound.world_), now_(abstract), next_(abstract) {
        for (int lock = 0; lock < std::ssize(world_.locks); ++lock) {
            const Id key = now_.witnesses()[world_.role_of_lock(lock)];
            shut_ |= LockSet{key != Config::any && key != Config::settled} << lock;
        }
    }

    std::vector<Choice> list() {
        for (int task = 0; task < std::ssize(world_.tasks); ++task) {
            if (world_.is_running(now_, task)) meet(task);
        }
        for (int lock = 0; lock < std::ssize(world_.locks); ++lock) unlock(lock);
        for (Id thing = 0; thing < world_.item_count(); ++thing) {
            if (world_.items[thing].is_door() || !Config::is_on_grid(now_[thing]) || !is_worth_lifting(thing))
                continue;
            const int cost = 1 + free_hand();
            next_[next_.hand() = thing] |= Config::lifted;
            meet_each(picks_up, thing);
            at(PoseSet::facing, now_[thing], cost);
        }
        return std::move(choices_);
    }

private:
    /// Picking a thing up is useless if its only remaining use is to be faced for a running "go to" clause.
    bool is_worth_lifting(Id thing) const {
        for (int role = 0; role < std::ssize(now_.witnesses()); ++role) {
            const bool is_faced = role / 2 < std::ssize(world_.tasks) &&
                                  world_.tasks[role / 2].verb == Verb::go_to &&
                                  world_.is_running(now_, role / 2);
            if (now_.witnesses()[role] == thing && !is_faced) return true;
        }
        return false;
    }

    // These two functions change `next_`, and return the cost of the change.
    int free_hand() {
        const Id held = std::exchange(next_.hand(), Config::nothing);
        if (Config::is_thing(held)) next_[held] = Config::loose;
        return held != Config::nothing;
    }
    std::optional<int> hold(Id thing) {
        if (now_.hand() == thing) return 0;
        if (now_[thing] != Config::loose) return {};
        const int cost = 1 + bound_.penalty_ + free_hand();
        next_[next_.hand() = thing] = picked_up_anywhere;
        return cost;
    }

    void meet_each(bool (*is_verb)(Verb), Id witness) {
        for (int task = 0; task < std::ssize(world_.tasks); ++task) {
            if (is_verb(world_.tasks[task].verb) && next_.witnesses()[2 * task] == witness &&
                world_.is_running(next_, task))
                next_.progress() |= 1 << task;
        }
    }

    void meet(int task) {
        const Id member = now_.witnesses()[2 * task], anchor = now_.witnesses()[2 * task + 1];
        switch (const Verb verb = world_.tasks[task].verb) {
            case Verb::go_to: return go_to(task, member);
            case Verb::put_next: return put_next(task, member, anchor);
            case Verb::open:
            case Verb::unlock: return open(member, /*meets=*/false);
            case Verb::open_second:
                return now_[anchor] == Config::open ? open(member, /*meets=*/true)
                                                    : open(anchor, /*meets=*/false);
            case Verb::pick_up:
            case Verb::take:
            case Verb::fetch:
                if (const auto cost = hold(member)) {
                    next_[member] = picked_up_anywhere;
                    meet_each(picks_up, member);
                    anywhere(now_.hand() == member ? 2 : *cost);
                }
                return;
            case Verb::put_near:
            case Verb::stand_by:
            case Verb::remember:
            case Verb::enter_goal:
                if (const auto cost = verb == Verb::put_near ? hold(member) : 0) {
                    next_.progress() = 1;
                    at(PoseSet::at_the_end, 0, *cost + (verb == Verb::put_near || verb == Verb::stand_by));
                }
                return;
        }
    }

    void go_to(int task, Id member) {
        const bool is_door = world_.items[member].is_door();
        if (const Place place = is_door ? world_.items[member].home : now_[member] & ~Config::lifted;
            place > Config::loose) {
            next_.progress() |= 1 << task;
            at(PoseSet::facing, place, 0);
        }
        if (is_door) return;
        if (now_[member] == Config::loose || now_[member] == picked_up_anywhere) {
            next_.progress() |= 1 << task;
            anywhere(bound_.penalty_);
        }
        if (now_.hand() == member) {
            next_.progress() |= 1 << task;
            anywhere(free_hand());
        }
    }

    void put_next(int task, Id member, Id anchor) {
        const Place place = world_.place_of(now_, anchor);
        if (place == 0 && now_[anchor] != Config::loose && now_.hand() != anchor) return;
        const std::optional<int> cost = hold(member);
        if (!cost) return;
        free_hand();
        next_.progress() |= 1 << task;
        // One drop may meet two clauses. The second clause's anchor is then ignored, which can only lower the
        // bound.
        const Config alone = next_;
        for (int other = 0; other < std::ssize(world_.tasks); ++other) {
            if (world_.tasks[other].verb != Verb::put_next || now_.witnesses()[2 * other] != member ||
                !world_.is_running(now_, other))
                continue;
            const Id its_anchor = now_.witnesses()[2 * other + 1];
            const Place its_place = world_.place_of(now_, its_anchor);
            const bool is_too_far =
                place != 0 && its_place != 0 && world_.steps_between(place, its_place) > 2;
            if (is_too_far || (other != task && place == 0 && its_place != 0)) continue;
            next_ = alone;
            next_.progress() |= 1 << other;
            place == 0 ? anywhere(*cost + 1 + bound_.penalty_)
                       : at(PoseSet::facing_a_neighbour, place, *cost + 1);
        }
    }

    void open(Id door, bool meets) {
        const World::Item& item = world_.items[door];
        if (item.lock >= 0 && shut_ >> item.lock & 1) return;
        next_[door] = Config::open;
        next_.progress() |= meets;
        meet_each(opens, door);
        at(PoseSet::facing, item.home, now_[door] == Config::open ? 2 : 1);
    }

    void unlock(int lock) {
        const Id key = now_.witnesses()[world_.role_of_lock(lock)], door = world_.locks[lock];
        const std::optional<int> cost = Config::is_thing(key) ? hold(key) : std::nullopt;
        if (!cost) return;
        next_.witnesses()[world_.role_of_lock(lock)] = Config::settled;
        next_[door] = Config::open;
        meet_each(opens, door);
        if (world_.tasks[0].verb == Verb::open_second && now_.witnesses()[0] == door) next_.progress() = 1;
        at(PoseSet::facing, world_.items[door].home, *cost + 1);
    }

    /// The estimate for the state after the event that was applied to `next_`. Resets `next_` for the next
    /// event.
    Estimate estimate_rest() {
        const Estimate estimate = bound_.estimate_abstract(next_);
        next_ = now_;
        return estimate;
    }

    void add(Distances::Table steps, int rest) {
        choices_.reserve(16);
        const auto known = std::ranges::find(choices_, steps, &Choice::steps);
        if (known == choices_.end()) return choices_.push_back({steps, rest});
        known->rest = std::min(known->rest, rest);
    }

    void anywhere(int cost) {
        const Estimate estimate = estimate_rest();
        for (const auto [steps, rest] : std::span(bound_.choices_).subspan(estimate.first, estimate.count))
            add(steps, cost + rest);
    }

    void at(PoseSet pose_set, Place place, int cost) {
        const Estimate estimate = estimate_rest();
        if (estimate.count == 0) return;
        const std::span<const Pose> poses = bound_.poses(pose_set, place);
        // If the remaining cost is the same from every pose, one distance table serves all the poses.
        if (const Choice only = bound_.choices_[estimate.first];
            estimate.count == 1 && only.steps == bound_.distances_.zeros())
            return add(bound_.distances_.to(shut_, (1 + static_cast<int>(pose_set)) << 20 | place, poses),
                       cost + only.rest);
        for (const Pose& pose : poses) {
            if (const int rest = bound_.at(estimate, pose); rest < infinite)
                add(bound_.distances_.to(shut_, pose, {&pose, 1}), cost + rest);
        }
    }

    Bound& bound_;
    const World& world_;
    const Config& now_;
    Config next_;
    LockSet shut_ = 0;
    std::vector<Choice> choices_;
};

Bound::Bound(const World& world, Watchdog& watchdog, int penalty)
    : world_(world),
      penalty_(penalty),
      allowance_(watchdog),
      distances_(world, watchdog),
      door_cut_(world),
      abstract_states_(world.first_config, watchdog),
      choices_{{distances_.zeros(), 0}} {
    choices_.reserve(64);
    poses_.reserve(16);
}

std::span<const Pose> Bound::poses(PoseSet pose_set, Place place) {
    poses_.clear();
    const auto stand = [&](int where, int direction) {
        if (world_.tiles[where] != Tile::wall && world_.tiles[where] != World::outside)
            poses_.push_back(4 * where + direction);
    };
    const auto stand_any_way = [&](int where) {
        for (int direction = 0; direction < 4; ++direction) stand(where, direction);
    };
    const auto face = [&](int target) {
        for (int direction = 0; direction < 4; ++direction)
            stand(target - world_.offsets[direction], direction);
    };
    const auto face_if_empty = [&](int target) {
        if (world_.tiles[target] == Tile::empty && world_.door_at(target) == Config::nothing) face(target);
    };
    const World::Task& task = world_.tasks[0];
    if (pose_set == PoseSet::facing) {
        face(place);
    } else if (pose_set == PoseSet::facing_a_neighbour) {
        for (const int offset : world_.offsets) face_if_empty(place + offset);
    } else if (task.verb == Verb::remember) {
        stand_any_way(task.places[0]);
    } else if (task.verb == Verb::stand_by) {
        for (const int offset : world_.offsets) stand_any_way(task.places[0] + offset);
    } else if (task.verb == Verb::put_near) {
        for (int cell = 0; cell < 9; ++cell)
            face_if_empty(task.places[0] + (cell / 3 - 1) * world_.stride + cell % 3 - 1);
    } else {
        for (int goal = 0; goal < std::ssize(world_.tiles); ++goal) {
            if (world_.tiles[goal] == Tile::goal) stand_any_way(goal);
        }
    }
    return poses_;
}

void Bound::forget_what_is_spent(Config& abstract) const {
    const auto witnesses = abstract.witnesses();
    for (int role = 0; role < 2 * std::ssize(world_.tasks); ++role) {
        if (abstract.is_met(role / 2)) witnesses[role] = Config::settled;
    }
    for (Id thing = 0; thing < world_.item_count(); ++thing) {
        if (abstract[thing] != Config::nowhere && !is_witness(abstract, thing))
            abstract[thing] = Config::nowhere;
    }
    if (Config::is_thing(abstract.hand()) && !is_witness(abstract, abstract.hand()))
        abstract.hand() = other_object;
}

Bound::Estimate Bound::estimate_abstract(Config& abstract) {
    forget_what_is_spent(abstract);
    if (abstract.progress() + 1 == 1 << world_.tasks.size())
        return {0, std::ranges::none_of(abstract.witnesses(), Config::is_thing)};
    const auto [id, is_new] = abstract_states_.insert(abstract);
    if (!is_new) return abstract_states_.note(id);
    const std::vector<Choice> choices = Events(*this, abstract).list();
    const Estimate estimate{static_cast<std::uint32_t>(choices_.size()),
                            static_cast<std::uint32_t>(choices.size())};
    allowance_.raise_to((choices_.size() + choices.size()) * sizeof(Choice));
    choices_.insert(choices_.end(), choices.begin(), choices.end());
    allowance_.watchdog().spend(500 + 60 * choices.size());
    return abstract_states_.note(id) = estimate;
}

Bound::Estimate Bound::estimate(const Config& config) {
    Config abstract = config;
    abstract.progress() &= 15;
    for (int role = 0; role < 2 * std::ssize(world_.tasks); ++role) {
        if (config.witnesses()[role] == Config::any) abstract.progress() |= 1 << role / 2;
    }
    // A witness in a box counts as lying where the box is, and costs one more toggle. If the box may be
    // moved, because it is held or is a witness itself, the contents count as loose.
    int toggles = 0;
    for (Id thing = 0; thing < world_.item_count(); ++thing) {
        if (world_.items[thing].is_door() || config[thing] != Config::boxed || !is_witness(config, thing))
            continue;
        ++toggles;
        Id box = thing;
        bool is_loose = false;
        while (config[box] == Config::boxed) is_loose |= is_witness(config, box = world_.items[box].box);
        abstract[thing] = is_loose || config.hand() == box ? Config::loose : world_.place_of(config, box);
    }
    const int doors = door_cut_.at(abstract);
    Estimate estimate = estimate_abstract(abstract);
    estimate.extra = toggles + doors;
    return estimate;
}

}  // namespace keymaze::minigrid
