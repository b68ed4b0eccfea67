#include "rules/game.hpp"

#include "base/strings.hpp"

namespace keymaze {
namespace {

bool all_bits(std::uint64_t bits, const auto& holds) {
    while (bits != 0 && holds(std::countr_zero(bits))) bits &= bits - 1;
    return bits == 0;
}

}  // namespace

std::int64_t Game::keys_in_hand(State state, Kind kind) const {
    const Purse& purse = purses_[static_cast<int>(kind)];
    return purse.held + static_cast<std::int64_t>(purse.picked.get(state) - purse.used.get(state));
}

bool Game::has_wanted_keys(State state) const {
    return all_bits(rules.wanted, [&](int kind) {
        const std::int64_t least = rules.wanted_whole >> kind & 1 ? purses_[kind].stock : 1;
        return static_cast<std::int64_t>(purses_[kind].picked.get(state)) >= least;
    });
}

bool Game::is_in_order(State state, const Feature& key) const {
    return all_bits(purses_[static_cast<int>(*key.kind)].after,
                    [&](int kind) { return has_collected(state, kind); });
}

Game::Obstacle Game::why_shut(State state, const Feature& lock) const {
    const Effect effect = rules.effect(lock);
    if (effect.awaits != 0 && !has_wanted_keys(state)) return Obstacle::goal;
    if (effect.lock == 0 || is_done(state, lock)) return Obstacle::none;
    const Purse& purse = purses_[static_cast<int>(*lock.kind)];
    const int needs = maze.behaviour(lock).needs;
    const bool opens = needs == Behaviour::all
                           ? static_cast<std::int64_t>(purse.picked.get(state)) == purse.stock
                           : keys_in_hand(state, *lock.kind) >= needs;
    return opens ? Obstacle::none : Obstacle::lock;
}

Game::Obstacle Game::obstacle(State state, Index from, Direction way) const {
    if (const Obstacle fixed = fixed_obstacle(from, way); fixed != Obstacle::none) return fixed;
    const Index to = from + maze.open.offset(way);
    if (has_crumbled(state, to)) return Obstacle::crumbled;
    const Feature* feature = feature_at(to);
    if (feature == nullptr) return Obstacle::none;
    if (is_shut_gate(state, *feature)) return Obstacle::gate;
    const Behaviour& behaviour = maze.behaviour(*feature);
    switch (feature->role) {
        case Role::wall:
        case Role::floor:
        case Role::start:
        case Role::landing:
        case Role::gate:
        case Role::switch_: break;
        case Role::key:
            return behaviour.passable.value_or(true) || is_in_order(state, *feature) ? Obstacle::none
                                                                                     : Obstacle::order;
        case Role::exit:
        case Role::door:
        case Role::portal:
            return behaviour.passable.value_or(false) ? Obstacle::none : why_shut(state, *feature);
    }
    return Obstacle::none;
}

std::string Game::explain(Obstacle obstacle, Cell from, Direction way) const {
    const Cell to = neighbour(from, way);
    const auto thing = [&] { return describe(maze, *maze.feature_at(to)); };
    const auto place = [&](Cell cell) { return describe(maze.place(cell)); };
    switch (obstacle) {
        case Obstacle::none: break;
        case Obstacle::wall:
            return maze.open.contains(to) ? "it runs into the wall at " + place(to) : "it leaves the maze";
        case Obstacle::leave:
            return concat("the cell at ", place(from), " cannot be left by ", letter_of(way));
        case Obstacle::enter:
            return concat("the cell at ", place(to), " cannot be entered by ", letter_of(way));
        case Obstacle::crumbled: return concat("the floor at ", place(to), " has crumbled");
        case Obstacle::lock:
            return (maze.behaviour(*maze.feature_at(to)).needs == 1 ? "no key in hand opens "
                                                                    : "too few keys are in hand for ") +
                   thing();
        case Obstacle::goal:
            return concat(thing(), " is shut until every ", rules.wanted_whole != 0 ? "" : "kind of ",
                          "key is collected");
        case Obstacle::order: return thing() + " cannot be entered before the keys that come first";
        case Obstacle::gate: return describe_gate(maze, *maze.feature_at(to)) + " is shut";
    }
    return {};
}

Step::Event Game::pick_up(MutableState state, const Feature& key) const {
    const Purse& purse = purses_[static_cast<int>(*key.kind)];
    const auto picked = static_cast<std::int64_t>(purse.picked.get(state));
    if (picked >= purse.demand || is_done(state, key) || !is_in_order(state, key)) return Step::Event::none;
    done_[key.object].set(state, 1);
    purse.picked.set(state, purse.is_counted ? picked + maze.behaviour(key).worth : 1);
    return Step::Event::picked_up_key;
}

void Game::press(MutableState state, const Feature& lever) const {
    const Action action = maze.behaviour(lever).does;
    for (const std::uint32_t circuit : links.circuits_of(lever)) {
        const Variable& flipped = flipped_[circuit];
        flipped.set(state, action == Action::toggle ? !flipped.get(state) : action == Action::set);
    }
}

Game::Entry Game::enter(MutableState state, const Feature& feature) const {
    switch (feature.role) {
        case Role::wall:
        case Role::floor:
        case Role::start:
        case Role::landing:
        case Role::gate: return {};
        case Role::key: return {pick_up(state, feature)};
        case Role::switch_: press(state, feature); return {Step::Event::pressed_switch};
        case Role::exit:
        case Role::door:
        case Role::portal: break;
    }
    if (why_shut(state, feature) != Obstacle::none) return {.is_open = false};
    if (!feature.kind || is_done(state, feature)) return {};
    done_[feature.object].set(state, 1);
    const Variable& used = purses_[static_cast<int>(*feature.kind)].used;
    if (const int needs = maze.behaviour(feature).needs; needs != Behaviour::all)
        used.set(state, used.get(state) + needs);
    const bool ends_here = rules.effect(feature).ends && !maze.behaviour(feature).at_rest;
    return {ends_here ? Step::Event::none : Step::Event::opened_door};
}

void Game::skip(std::string_view route) {
    for (MoveReader moves(route, walkers()); const auto move = moves.next();)
        play(first_state_, *move).value();
}

std::optional<Game::Jumps> Game::jumps_at(Index index) const {
    if (!jumping.test(index)) return {};
    const Feature& portal = *feature_at(index);
    return Jumps{links.link_of(portal), static_cast<std::uint32_t>(maze.behaviour(portal).jump_cost)};
}

std::optional<Game::Outcome> Game::jump(MutableState state, Move move, Account* account) const {
    const Index from = position(state, move.walker);
    const std::optional<Jumps> jumps = jumps_at(from);
    const auto stops = jumps ? links.stops(jumps->link) : std::span<const std::uint32_t>();
    if (move.jump > stops.size() || stops[move.jump - 1] == from) {
        if (account != nullptr) {
            account->refusal =
                jumps ? concat(describe(maze, *feature_at(from)), " does not lead to [", move.jump, ']')
                      : "there is no portal of choice at " + describe(maze.place(maze.open.cell(from)));
        }
        return {};
    }
    place(state, move.walker, stops[move.jump - 1]);
    if (account != nullptr)
        account->steps.push_back({maze.open.cell(from),
                                  maze.open.cell(stops[move.jump - 1]),
                                  move.walker,
                                  {},
                                  Step::Motion::jump});
    return Outcome{jumps->cost};
}

std::optional<Game::Outcome> Game::play(MutableState state, Move move, Account* account) const {
    if (move.jump != 0) return jump(state, move, account);
    const std::ptrdiff_t offset = maze.open.offset(move.direction);
    Index at = position(state, move.walker);
    const auto go = [&](Index to, Step::Event event, Step::Motion motion) {
        if (account != nullptr)
            account->steps.push_back({maze.open.cell(at), maze.open.cell(to), move.walker, event, motion});
        if (motion != Step::Motion::press) at = to;
    };

    if (const Obstacle found = obstacle(state, at, move.direction); found != Obstacle::none) {
        if (const Feature* feature = feature_at(at + offset);
            feature != nullptr && maze.behaviour(*feature).solid) {
            press(state, *feature);
            go(at + offset, Step::Event::pressed_switch, Step::Motion::press);
            return Outcome{1};
        }
        if (account != nullptr) account->refusal = explain(found, maze.open.cell(at), move.direction);
        return {};
    }

    Outcome outcome{maze.tread(at + offset).cost()};
    for (auto motion = Step::Motion::walk;; motion = Step::Motion::slide) {
        const Feature* feature = feature_at(at + offset);
        const Entry entry = feature != nullptr ? enter(state, *feature) : Entry{.is_open = false};
        go(at + offset, entry.event, motion);
        if (crumbling_.contains(at)) crumbled(crumbling_[at]).set(state, 1);
        outcome.wins =
            entry.event == Step::Event::picked_up_key && !rules.ends_at_exit && has_wanted_keys(state);

        const bool slides_on =
            maze.tread(at).is_slippery() && obstacle(state, at, move.direction) == Obstacle::none;
        const bool acts = entry.is_open && !(slides_on && maze.behaviour(*feature).at_rest);
        outcome.wins |= acts && rules.effect(*feature).ends;
        if (acts && sending.test(at)) {
            outcome.cost += maze.behaviour(*feature).jump_cost;
            go(links.target(*feature), Step::Event::none, Step::Motion::jump);
            break;
        }
        if (outcome.wins || !slides_on) break;
    }
    place(state, move.walker, at);
    return outcome;
}

}  // namespace keymaze
