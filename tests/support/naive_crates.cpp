// The part of the naive rules that follows docs/crates.md.
#include <algorithm>

#include "support/naive_rules.hpp"

namespace keymaze::naive {

void Rules::add_crates() {
    for (const Crate& crate : maze_.crates()) first.crates.push_back(place_of(crate.cell));
    new_rules_.push_back({.ground = {1, "UDLR", "UDLR", false, false}, .is_wall = false});
    filled_rule_ = static_cast<int>(new_rules_.size());
    for (int place = 0; place < std::ssize(squares_); ++place) {
        Square& square = squares_[place];
        for (const int bit : square.kind_bits) {
            if (square.behaviour.does == Action::hold && !square.is_wall) plates_[bit].push_back(place);
        }
        if (square.own_value >= 0 || square.ground.script.crates != CrateFate::fill) continue;
        square.own_value = static_cast<int>(first.values.size());
        first.values.push_back(0);
    }
}

bool Rules::is_taken(const State& state, int place) const {
    return crate_at(state, place) >= 0 || std::ranges::count(state.places, place) > 0;
}

std::int64_t Rules::level_of(const State& state, int bit) const {
    if (!plates_.contains(bit)) return state.done[bit];
    return std::ranges::count_if(plates_.at(bit), [&](int place) {
        return square_at(state, place).thing != nullptr && is_taken(state, place);
    });
}

bool Rules::is_shut(const State& state, const Square& gate) const {
    if (gate.gate_bit < 0) return false;
    std::int64_t needs =
        gate.thing->role == Role::gate && plates_.contains(gate.gate_bit) ? gate.behaviour.needs : 1;
    if (needs == Behaviour::all) needs = std::ssize(plates_.at(gate.gate_bit));
    return (level_of(state, gate.gate_bit) >= needs) == gate.behaviour.open;
}

bool Rules::are_crates_placed(const State& state) const {
    if (maze_.targets().empty()) return std::ranges::count(state.crates, -1) == std::ssize(state.crates);
    return std::ranges::all_of(maze_.targets(), [&](const Target& target) {
        const int crate = crate_at(state, place_of(target.cell));
        return crate >= 0 && (target.kind.empty() || target.kind == maze_.crates()[crate].kind);
    });
}

bool Rules::may_leave(const State& state, int from, const std::string& way) const {
    const int value = squares_[from].own_value;
    return (value >= 0 && state.values[value] == filled_rule_) ||
           way.find_first_not_of(*squares_[from].ground.leave) == std::string::npos;
}

CrateFate Rules::fate_of(const State& state, int from, const std::string& way) const {
    const Square& next = square_at(state, from + offset_of(way));
    const auto leads_to_a_wall = [&](char letter) {
        return squares_[from + offset_of({&letter, 1})].is_wall;
    };
    if (!may_leave(state, from, way) ||
        way.find_first_not_of(next.ground.enter.value_or("")) != std::string::npos ||
        (way.size() == 2 && std::ranges::count_if(way, leads_to_a_wall) > settings_.corners))
        return CrateFate::stop;
    if (next.ground.script.crates) return *next.ground.script.crates;
    if (next.is_wall || (next.crumbled_bit >= 0 && state.done[next.crumbled_bit])) return CrateFate::stop;
    if (next.thing == nullptr) return CrateFate::pass;
    const Role role = next.thing->role;
    const bool is_used = next.own_bit >= 0 && state.done[next.own_bit];
    const bool stops = role == Role::exit || role == Role::portal || is_shut(state, next) ||
                       (role == Role::switch_ && next.behaviour.does != Action::hold) ||
                       (role == Role::key && !is_used) ||
                       (role == Role::door && !is_used && (next.own_bit >= 0 || !is_open(state, next)));
    return stops ? CrateFate::stop : CrateFate::pass;
}

void Rules::move_crate(State& state, int crate, int to, CrateFate fate) const {
    state.crates[crate] = fate == CrateFate::pass ? to : -1;
    if (fate == CrateFate::fill) state.values[squares_[to].own_value] = filled_rule_;
}

bool Rules::push(State& state, std::int32_t& place, std::string way) const {
    const State before = state;
    const int offset = offset_of(way);
    int crate = -1;
    for (int from = place + offset, length = 1; crate_at(before, from) >= 0; from += offset, ++length) {
        const CrateFate fate = fate_of(before, from, way);
        if (length > settings_.strength || fate == CrateFate::stop ||
            std::ranges::count(before.places, from + offset) > 0)
            return false;
        move_crate(state, crate = crate_at(before, from), from + offset, fate);
    }
    place += offset;
    for (std::size_t steps = 0; state.crates[crate] >= 0; ++steps) {
        const int at = state.crates[crate];
        const Square& here = square_at(state, at);
        const std::optional<std::string> sent = sent_from(here, way);
        if (!sent && !maze_.crates()[crate].slides && !holds(here.slippery, state, at, *here.ground.slippery))
            break;
        way = sent.value_or(way);
        const CrateFate fate = fate_of(state, at, way);
        if (fate == CrateFate::stop || is_taken(state, at + offset_of(way))) break;
        if (steps > 8 * squares_.size()) return false;
        move_crate(state, crate, at + offset_of(way), fate);
    }
    return true;
}

}  // namespace keymaze::naive
