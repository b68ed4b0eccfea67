#include "minigrid/relaxation.hpp"

namespace keymaze::minigrid {
namespace {

std::uint64_t packed(StateId config, Pose pose) { return static_cast<std::uint64_t>(config) << 32 | pose; }

}  // namespace

Relaxation::Relaxation(const World& world, Bound& bound, const Refinement& refinement, const Config& config,
                       Pose pose, Watchdog& watchdog)
    : world_(world),
      bound_(bound),
      refinement_(refinement),
      watchdog_(watchdog),
      now_(config),
      next_(config),
      configs_(config, watchdog) {
    for (std::size_t role = 0; role < next_.witnesses().size() && !refinement.is_plain; ++role) {
        if (role >= 2 * world.tasks.size()) {
            const Id door = world.locks[role - 2 * world.tasks.size()];
            if (next_[door] == Config::locked && refinement.is_out_of_reach[door]) {
                next_.witnesses()[role] = Config::nothing;
                continue;
            }
            if (refinement.radii[door] == Refinement::ignored)
                next_[door] = std::min(next_[door], Config::closed);
            if (next_[door] != Config::locked) next_.witnesses()[role] = Config::settled;
            continue;
        }
        const Verb verb = world.tasks[role / 2].verb;
        const bool has_role =
            role % 2 == 1 ? verb == Verb::put_next || verb == Verb::open_second
                          : verb != Verb::enter_goal && verb != Verb::remember && verb != Verb::stand_by;
        if (!has_role || next_.is_met(static_cast<int>(role / 2))) next_.witnesses()[role] = Config::settled;
    }
    first_ = packed(number_next(is_chosen() && canonicalise(pose)), pose);
}

std::vector<Id> Relaxation::candidates(std::size_t role) const {
    if (role < 2 * world_.tasks.size()) {
        const World::Task& task = world_.tasks[role / 2];
        std::vector<Id> things = task.candidates[role % 2];
        if (role % 2 == 1) std::erase(things, now_.witnesses()[role - 1]);
        if (task.verb == Verb::put_near && now_.hand() != Config::nothing) things.push_back(now_.hand());
        return things;
    }
    std::vector<Id> keys{Config::nothing};
    const int colour = world_.items[world_.locks[role - 2 * world_.tasks.size()]].colour;
    for (Id key = 0; key < world_.item_count(); ++key) {
        if (world_.items[key].type == Thing::Type::key && world_.items[key].colour == colour &&
            !refinement_.is_out_of_reach[key])
            keys.push_back(key);
    }
    return keys;
}

/// Prunes useless actions. An action that changes nothing can matter only as the first action, before the
/// clauses have been checked once. Closing a door helps only if a clause needs that door to be opened.
bool Relaxation::is_of_use(minigrid::Action action, Pose pose, bool is_first) const {
    using enum minigrid::Action;
    if (action <= right || refinement_.is_plain) return true;
    if (action == done) return is_first || world_.tasks[0].verb == Verb::stand_by;
    const Place front = world_.front_of(pose);
    const Id thing = world_.tiles[front] == Tile::empty ? world_.thing_at(now_, front) : Config::nothing;
    const bool is_door = thing != Config::nothing && world_.items[thing].is_door(),
               holds = now_.hand() != Config::nothing;
    switch (action) {
        case forward:
            return thing == Config::nothing ? world_.tiles[front] != Tile::wall
                                            : is_door && now_[thing] == Config::open;
        case pickup: return holds ? is_first : thing != Config::nothing && !is_door;
        case drop: return holds && thing == Config::nothing && world_.tiles[front] == Tile::empty;
        default:
            if (!is_door) return thing != Config::nothing && world_.items[thing].type == Thing::Type::box;
            for (std::size_t role = 0; role < 2 * world_.tasks.size(); ++role) {
                const Verb verb = world_.tasks[role / 2].verb;
                if (now_.witnesses()[role] == thing && verb != Verb::go_to && verb != Verb::put_next)
                    return true;
            }
            return now_[thing] != Config::open;
    }
}

bool Relaxation::is_chosen() const { return std::ranges::count(next_.witnesses(), Config::any) == 0; }

bool Relaxation::is_needed(Id thing) const {
    const Id contents = world_.items[thing].contents;
    return std::ranges::find(next_.witnesses(), thing) != next_.witnesses().end() ||
           (contents != Config::nothing && next_[contents] == Config::boxed && is_needed(contents));
}

bool Relaxation::canonicalise(Pose pose) {
    const auto witnesses = next_.witnesses();
    for (int role = 0; role < 2 * std::ssize(world_.tasks); ++role) {
        if (next_.is_met(role / 2)) witnesses[role] = Config::settled;
    }
    for (int lock = 0; lock < std::ssize(world_.locks); ++lock) {
        if (next_[world_.locks[lock]] != Config::locked)
            witnesses[world_.role_of_lock(lock)] = Config::settled;
    }
    bool has_dropped_objects = false;
    for (Id thing = 0; thing < world_.item_count(); ++thing) {
        std::uint16_t& where = next_[thing];
        const int radius = refinement_.radii[thing];
        if (where <= Config::loose || (where == world_.items[thing].home && radius != Refinement::ignored))
            continue;
        if (where >= Config::lifted) {
            bool is_sought = false;
            for (int task = 0; task < std::ssize(world_.tasks); ++task)
                is_sought |= world_.tasks[task].verb == Verb::go_to && witnesses[2 * task] == thing;
            if (!is_sought) where = Config::nowhere;
        } else if (!is_needed(thing)) {
            if (world_.steps_between(where, pose / 4) > radius) where = Config::nowhere;
            has_dropped_objects |= where != Config::nowhere && radius != Refinement::infinite;
        }
    }
    return has_dropped_objects;
}

StateId Relaxation::number_next(bool has_dropped_objects) {
    const auto [id, is_new] = configs_.insert(next_);
    if (is_new) {
        const Note note{refinement_.is_plain ? Bound::Estimate{0, 1} : bound_.estimate(next_),
                        has_dropped_objects};
        configs_.note(id) = note;
    }
    watchdog_.spend(is_new ? 400 : 100);
    return id;
}

void Relaxation::reach(Action action, StateId config, Pose pose, std::int64_t cost,
                       AStar<Relaxation>& search) {
    int left = bound_.at(configs_.note(config).estimate, pose);
    if (left >= Bound::infinite) return;
    // The first action may meet a clause by "picking up" what is already in hand. At any later time that
    // takes a drop and a pickup, which is what the bound counts, so the bound is lowered here.
    if (cost == 0 && now_.hand() != Config::nothing) left = std::max(0, left - 4);
    const std::uint64_t state = packed(config, pose);
    search.reach(action, {&state, 1}, cost, left);
}

void Relaxation::expand(const Expansion& from, AStar<Relaxation>& search) {
    using enum minigrid::Action;
    const auto config = static_cast<StateId>(from.state[0] >> 32);
    const auto pose = static_cast<Pose>(from.state[0]);
    configs_.load(config, now_);
    watchdog_.spend(250);

    const auto witnesses = now_.witnesses();
    if (const auto open = from.cost == 0 && !refinement_.is_plain ? std::ranges::find(witnesses, Config::any)
                                                                  : witnesses.end();
        open != witnesses.end()) {
        for (const Id witness : candidates(open - witnesses.begin())) {
            next_ = now_;
            next_.witnesses()[open - witnesses.begin()] = witness;

            reach({}, number_next(is_chosen() && canonicalise(pose)), pose, 0, search);
        }
        return;
    }

    const bool has_dropped_objects = configs_.note(config).has_dropped_objects;
    next_ = now_;
    for (const minigrid::Action action : {done, forward, left, right, toggle, pickup, drop}) {
        if (!is_of_use(action, pose, from.cost == 0)) continue;
        Pose next_pose = pose;
        const Outcome outcome = world_.act(next_, next_pose, action);
        const bool is_changed = next_ != now_ || (has_dropped_objects && action == forward);
        if (outcome != Outcome::lost) {
            const bool leaves_dropped_objects =
                is_changed && !refinement_.is_plain && canonicalise(next_pose);
            const auto locks = next_.witnesses().subspan(2 * world_.tasks.size());
            if (outcome == Outcome::goes_on) {
                reach(action, is_changed ? number_next(leaves_dropped_objects) : config, next_pose,
                      from.cost + 1, search);
            } else if (std::ranges::none_of(locks, Config::is_thing)) {
                search.finish(action, from.cost + 1);
            }
        }
        if (is_changed) next_ = now_;
    }
}

}  // namespace keymaze::minigrid
