#include "support/naive_rules.hpp"

#include <algorithm>
#include <stdexcept>

namespace keymaze::naive {

Rules::Rules(const Maze& maze, const Changes& changes)
    : maze_(maze), squares_(static_cast<std::size_t>(stride_) * (maze.height() + 2)) {
    for (Cell cell; cell.y < maze.height(); ++cell.y) {
        for (cell.x = 0; cell.x < maze.width(); ++cell.x) {
            Square& square = squares_[place_of(cell)];
            square.is_wall = maze.is_wall(cell);
            square.ground = maze.ground(cell);
            if (*square.ground.crumbles)
                square.crumbled_bit = bit_for("floor " + std::to_string(place_of(cell)));
        }
    }
    for (const Feature& thing : maze.features()) add_thing(thing);
    for (Square& square : squares_) {
        if (square.thing != nullptr && square.thing->role == Role::portal) square.stops = stops_of(square);
    }
    add_own_rules();
    add_crates();
    apply(changes);
    first.won =
        has_goal_ && !wants_exit_ && (wants_crates_ ? are_crates_placed(first) : has_goal_keys(first));
}

void Rules::apply(const Changes& changes) {
    const auto each = [&](const std::vector<Cell>& cells, const auto& change) {
        for (const Cell cell : cells) change(squares_[place_of(cell)]);
    };
    each(changes.unlocked, [](Square& square) { square.is_unlocked = true; });
    each(changes.ungated, [](Square& square) { square.gate_bit = -1; });
    each(changes.two_way, [](Square& square) {
        std::string &enter = *square.ground.enter, &leave = *square.ground.leave;
        for (const std::string_view out_and_in : {"UD", "DU", "LR", "RL"}) {
            const bool is_thin_wall = leave.find(out_and_in[0]) == std::string::npos &&
                                      enter.find(out_and_in[1]) == std::string::npos;
            if (is_thin_wall) continue;
            leave += out_and_in[0];
            enter += out_and_in[1];
        }
    });
    each(changes.firm, [](Square& square) { square.crumbled_bit = -1; });
    each(changes.thawed, [](Square& square) { square.ground.slippery = false; });
    each(changes.crossable, [](Square& square) {
        if (square.thing->role == Role::exit) square.behaviour.passable = true;
        square.behaviour.forced = false;
    });
    each(changes.blocked, [](Square& square) { square.ground.enter = ""; });
    if (changes.is_unordered) settings_.order.clear();
    if (changes.has_no_goal) has_goal_ = false;
}

int Rules::bit_for(const std::string& name) {
    const int bit = bits_.try_emplace(name, bits_.size()).first->second;
    if (bits_.size() > first.done.size()) throw std::length_error("too much can change for the naive search");
    return bit;
}

void Rules::add_thing(const Feature& thing) {
    Square& square = squares_[place_of(thing.cell)];
    square.thing = &thing;
    square.behaviour = maze_.behaviour(thing);
    if (thing.role == Role::gate) square.gate_bit = bit_for("switch " + square.behaviour.link);
    const bool is_a_switch = thing.role == Role::switch_ || square.behaviour.does == Action::hold;
    if (!is_a_switch && !square.behaviour.targets.empty())
        square.gate_bit = bit_for("switch " + square.behaviour.targets[0]);
    if (thing.role == Role::start) {
        first.places[walkers++] = place_of(thing.cell);
        if (square.crumbled_bit >= 0) first.done.set(square.crumbled_bit);
    }
    if (thing.role == Role::key) {
        // Where no one counts them, all the keys of a kind are as good as one.
        const auto counts = [&](const Feature& lock) {
            return lock.kind == thing.kind && maze_.behaviour(lock).needs != 1;
        };
        const bool is_counted = wants_each_key_ || has_scripts_ || !maze_.crates().empty() ||
                                maze_.is_spent(*thing.kind) || std::ranges::any_of(maze_.features(), counts);
        square.own_bit = bit_for(is_counted ? "thing " + std::to_string(thing.object)
                                            : "key " + maze_.kind_name(*thing.kind));
        keys_[*thing.kind].push_back(&square);
    } else if (is_a_switch) {
        for (const std::string& kind : square.behaviour.targets)
            square.kind_bits.push_back(bit_for("switch " + kind));
        if (square.kind_bits.empty() || !square.behaviour.link.empty())
            square.kind_bits.push_back(bit_for("switch " + square.behaviour.link));
    } else if (thing.kind && maze_.is_spent(*thing.kind) && square.behaviour.needs != Behaviour::all) {
        square.own_bit = bit_for("thing " + std::to_string(thing.object));
        spent_locks_[*thing.kind][square.own_bit] = square.behaviour.needs;
    }
}

std::vector<int> Rules::stops_of(const Square& portal) const {
    if (portal.behaviour.to) return {place_of(*portal.behaviour.to)};
    std::vector<int> stops;
    for (const Role role : {Role::landing, Role::portal}) {
        for (const Feature& thing : maze_.features()) {
            const Behaviour& behaviour = maze_.behaviour(thing);
            if (thing.role == role && behaviour.link == portal.behaviour.link && !behaviour.to)
                stops.push_back(place_of(thing.cell));
        }
        if (!stops.empty()) break;
    }
    return stops;
}

std::int64_t Rules::worth_picked(const State& state, Kind kind) const {
    std::int64_t worth = 0;
    if (!keys_.contains(kind)) return 0;
    for (const Square* key : keys_.at(kind)) worth += state.done[key->own_bit] ? key->behaviour.worth : 0;
    return worth;
}

bool Rules::has_all(const State& state, Kind kind) const {
    return !keys_.contains(kind) ||
           std::ranges::all_of(keys_.at(kind), [&](const Square* key) { return state.done[key->own_bit]; });
}

bool Rules::has_goal_keys(const State& state) const {
    return maze_.goal() == Goal::exit || wants_crates_ ||
           std::ranges::all_of(keys_, [&](const auto& of_kind) {
               return wants_each_key_ ? has_all(state, of_kind.first)
                                      : worth_picked(state, of_kind.first) > 0 ||
                                            (on_a_start_ >> static_cast<int>(of_kind.first) & 1);
           });
}

bool Rules::may_pick_up(const State& state, Kind kind) const {
    const auto own = std::ranges::find(settings_.order, maze_.kind_name(kind));
    return own == settings_.order.end() || std::ranges::none_of(keys_, [&](const auto& other) {
               return std::count(settings_.order.begin(), own, maze_.kind_name(other.first)) > 0 &&
                      worth_picked(state, other.first) == 0;
           });
}

bool Rules::is_open(const State& state, const Square& lock) const {
    if (lock.thing->role == Role::exit && wants_exit_ &&
        (wants_crates_ ? !are_crates_placed(state) : !has_goal_keys(state)))
        return false;
    if (!lock.thing->kind || lock.is_unlocked || (lock.own_bit >= 0 && state.done[lock.own_bit])) return true;
    const Kind kind = *lock.thing->kind;
    if (lock.behaviour.needs == Behaviour::all) return has_all(state, kind);
    return in_hand(state, kind) >= lock.behaviour.needs;
}

std::int64_t Rules::in_hand(const State& state, Kind kind) const {
    const auto held = settings_.holds.find(maze_.kind_name(kind));
    std::int64_t count = worth_picked(state, kind) + (held == settings_.holds.end() ? 0 : held->second);
    if (spent_locks_.contains(kind)) {
        for (const auto& [bit, takes] : spent_locks_.at(kind)) count -= state.done[bit] ? takes : 0;
    }
    return count;
}

bool Rules::may_step(const State& state, int from, const std::string& way) const {
    const Square& next = square_at(state, from + offset_of(way));
    const auto allows = [&](const std::optional<std::string>& letters) {
        return way.find_first_not_of(*letters) == std::string::npos;
    };
    if (next.is_wall || !may_leave(state, from, way) || !allows(next.ground.enter)) return false;
    const auto leads_to_a_wall = [&](char letter) {
        return squares_[from + offset_of({&letter, 1})].is_wall;
    };
    if (way.size() == 2 && std::ranges::count_if(way, leads_to_a_wall) > settings_.corners) return false;
    if (next.crumbled_bit >= 0 && state.done[next.crumbled_bit]) return false;
    if (!holds(next.condition, state, from + offset_of(way), true)) return false;
    if (next.thing == nullptr) return true;
    if (is_shut(state, next)) return false;
    if (next.thing->role == Role::key)
        return next.behaviour.passable != false || may_pick_up(state, *next.thing->kind);
    return next.behaviour.passable == true || is_open(state, next);
}

void Rules::press(State& state, const Square& lever) const {
    for (const int bit : lever.kind_bits)
        state.done[bit] =
            lever.behaviour.does == Action::toggle ? !state.done[bit] : lever.behaviour.does == Action::set;
}

int Rules::count_stops(const State& state, int walker) const {
    const Square& here = squares_[state.places[walker]];
    return here.behaviour.forced ? 0 : static_cast<int>(here.stops.size());
}

std::optional<std::int64_t> Rules::walk(State& state, std::int32_t& place, std::string way,
                                        bool& restores) const {
    const Square& ahead = square_at(state, place + offset_of(way));
    if (ahead.behaviour.solid && way.size() == 1) {
        if (!holds(ahead.condition, state, place + offset_of(way), true)) return {};
        entered.insert(ahead.thing->cell);
        press(state, ahead);
        restores = ahead.ground.script.restores == true;
        return run_script(ahead, state, place + offset_of(way)) ? std::optional(1) : std::nullopt;
    }
    if (!may_step(state, place, way)) return {};

    const bool pushes = crate_at(state, place + offset_of(way)) >= 0;
    if (pushes && way.size() == 2) return {};
    const auto may_slide = [&] {
        return may_step(state, place, way) && crate_at(state, place + offset_of(way)) < 0;
    };

    std::int64_t cost = *ahead.ground.cost + (pushes && settings_.count == Count::pushes ? push_weight : 0);
    std::vector<std::pair<State, std::string>> so_far;
    for (bool goes_on = true; goes_on;) {
        if (has_scripts_ && std::ranges::count(so_far, std::pair(state, way)) > 0) return {};
        if (has_scripts_) so_far.emplace_back(state, way);
        const Square& here = square_at(state, place + offset_of(way));
        const bool is_deadly = holds(here.deadly, state, place + offset_of(way), false);
        if (is_deadly && here.ground.script.at_rest != true) return {};

        const bool was_open = here.thing != nullptr && here.thing->role != Role::key && is_open(state, here);
        if (crate_at(state, place + offset_of(way)) < 0)
            place += offset_of(way);
        else if (!push(state, place, way))
            return {};
        restores |= here.ground.script.restores == true;
        if (here.thing != nullptr) entered.insert(here.thing->cell);
        const Role role = here.thing != nullptr ? here.thing->role : Role::floor;
        if (here.crumbled_bit >= 0) state.done.set(here.crumbled_bit);
        if (role == Role::switch_ && here.behaviour.does != Action::hold) press(state, here);
        const bool works = role == Role::key ? may_pick_up(state, *here.thing->kind) : was_open;
        if (works && here.own_bit >= 0 && !here.is_unlocked) state.done.set(here.own_bit);
        if (!run_script(here, state, place)) return {};

        const std::optional<std::string> sent = sent_from(here, way);
        const bool is_carried = sent || holds(here.slippery, state, place, *here.ground.slippery);
        way = sent.value_or(way);
        goes_on = is_carried && may_slide();
        const bool acts = works && !(here.behaviour.at_rest && goes_on);
        state.won = has_goal_ && (wants_exit_     ? acts && role == Role::exit
                                  : wants_crates_ ? are_crates_placed(state)
                                                  : role == Role::key && has_goal_keys(state));
        goes_on &= !state.won;
        if (acts && role == Role::portal && here.behaviour.forced) {
            place = here.stops[here.stops[0] == place];
            cost += here.behaviour.jump_cost;
            goes_on = is_carried && here.ground.script.momentum == true && may_slide();
        } else if (is_deadly && !goes_on) {
            return {};
        }
    }
    return cost;
}

std::optional<std::int64_t> Rules::play(State& state, const Move& move) const {
    if (state.won) return {};
    std::int32_t& place = state.places[move.walker];
    std::optional<std::int64_t> cost;
    bool restores = false;
    if (move.way == "[") {
        const Square& portal = squares_[place];
        if (move.stop < 1 || move.stop > count_stops(state, move.walker) ||
            portal.stops[move.stop - 1] == place)
            return {};
        place = portal.stops[move.stop - 1];
        cost = portal.behaviour.jump_cost;
    } else if (std::ranges::count(ways, move.way) == 0) {
        return {};
    } else if (move.way != ".") {
        cost = walk(state, place, move.way, restores);
    } else if (!holds(square_at(state, place).deadly, state, place, false)) {
        cost = 1;
    }
    if (restores && !state.won) state.crates = first.crates;
    if (std::ranges::any_of(state.places, [&](int at) { return crate_at(state, at) >= 0; })) return {};
    return cost && assign(each_move_, state, place) ? cost : std::nullopt;
}

}  // namespace keymaze::naive
