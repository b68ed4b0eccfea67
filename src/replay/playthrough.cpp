#include "replay/playthrough.hpp"

#include <cassert>

#include "base/strings.hpp"

namespace keymaze {

Playthrough::Playthrough(const Rules& rules) : rules_(rules) {
    for (const Feature& feature : maze_.features) {
        features_.add(maze_.open.index(feature.cell));
        if (!is_plate(maze_.behaviour(feature)) || !maze_.open.test(feature.cell)) continue;
        for (const std::uint32_t circuit : links_.circuits_of(feature))
            plates_[circuit].push_back(maze_.open.index(feature.cell));
    }
    restart();
}

void Playthrough::restart() {
    now_ = {.flipped = std::vector<bool>(links_.circuit_names.size()),
            .entered = BitGrid(maze_.open.width(), maze_.open.height()),
            .finished = rules_.is_won_at_once()};
    for (const auto& [kind, count] : maze_.holds) now_.keys[static_cast<int>(kind)].in_hand = count;
    for (const Feature& feature : maze_.features) {
        if (feature.kind) now_.done.resize(std::max<std::size_t>(now_.done.size(), feature.object + 1));
        if (feature.role == Role::key)
            now_.keys[static_cast<int>(*feature.kind)].on_the_map += maze_.behaviour(feature).worth;
        if (feature.role == Role::start)
            now_.entered.set(now_.positions.emplace_back(maze_.open.index(feature.cell)));
    }
    for (const Crate& crate : maze_.crates) now_.crates.emplace_back(crate.cell);
    now_.finished |= maze_.goal == Goal::crates && are_crates_placed();
    if (!maze_.own) return;
    for (const VariableRange range : maze_.own->ranges) now_.variables.push_back(range.start);
    for (const Index start : now_.positions) advance_rule(start);
}

bool Playthrough::has_wanted_keys() const {
    bool has_all = true;
    for_each_bit(rules_.wanted, [&](int kind) {
        has_all &=
            now_.keys[kind].picked_up >= (rules_.wanted_whole >> kind & 1 ? now_.keys[kind].on_the_map : 1);
    });
    return has_all;
}

bool Playthrough::is_in_order(const Feature& key) const {
    bool is_next = true;
    for_each_bit(kinds_before_[static_cast<int>(*key.kind)],
                 [&](int kind) { is_next &= has_picked_up(kind); });
    return is_next;
}

Playthrough::Obstacle Playthrough::why_shut(const Feature& lock) const {
    const Purpose purpose = rules_.purpose(lock);
    if (purpose.awaits != 0 && !has_wanted_keys()) return Obstacle::goal;
    if (purpose.ends && asks_for_crates(maze_.goal) && !are_crates_placed()) return Obstacle::goal;
    if (purpose.lock == 0 || is_done(lock)) return Obstacle::none;
    const Keys& keys = now_.keys[static_cast<int>(*lock.kind)];
    const int needs = maze_.behaviour(lock).needs;
    const bool opens = needs == Behaviour::all ? keys.picked_up == keys.on_the_map : keys.in_hand >= needs;
    return opens ? Obstacle::none : Obstacle::lock;
}

bool Playthrough::is_gate_shut(const Feature& gate) const {
    const std::uint32_t circuit = links_.circuits_of(gate)[0];
    const int needs = gate.role == Role::gate ? maze_.behaviour(gate).needs : 1;
    const bool has_flipped =
        !has_plates(circuit)
            ? is_flipped(circuit)
            : count_held(circuit) >= (needs == Behaviour::all ? std::ssize(plates_[circuit]) : needs);
    return has_flipped == maze_.behaviour(gate).open;
}

bool Playthrough::may_leave(Index cell, Direction way) const {
    const RuleStage* rule = new_rule_at(cell);
    const bool is_filled =
        rule != nullptr && rule == &maze_.own->chain_at(cell)->at(maze_.own->chain_at(cell)->front().filled);
    return is_filled || maze_.tread(cell).may_leave(way);
}

Playthrough::Obstacle Playthrough::obstacle(Index from, Direction way) const {
    const Index to = from + maze_.open.offset(way);
    const RuleStage* new_rule = new_rule_at(to);
    if (new_rule != nullptr ? new_rule->is_wall : !maze_.open.test(to)) return Obstacle::wall;
    if (!is_straight(way) && maze_.open.count_walls_beside(from, way) > maze_.corners)
        return Obstacle::corner;
    if (!may_leave(from, way)) return Obstacle::leave;
    if (!ground_at(to).may_enter(way)) return Obstacle::enter;
    if (new_rule == nullptr && maze_.tread(to).crumbles() && now_.entered.test(to)) return Obstacle::crumbled;
    if (value_of(rule_at(to).script.condition, to) == 0) return Obstacle::condition;
    const Feature* feature = feature_at(to);
    if (feature == nullptr) return Obstacle::none;
    const Behaviour& behaviour = maze_.behaviour(*feature);
    if (rules_.has_gate(*feature) && is_gate_shut(*feature)) return Obstacle::gate;
    if (feature->role == Role::key)
        return behaviour.passable.value_or(true) || is_in_order(*feature) ? Obstacle::none : Obstacle::order;
    return behaviour.passable.value_or(false) ? Obstacle::none : why_shut(*feature);
}

std::string Playthrough::explain(Obstacle obstacle, Cell from, Direction way) const {
    const Cell to = neighbour(from, way);
    const auto thing = [&] { return describe(maze_, *maze_.feature_at(to)); };
    const auto place = [&](Cell cell) { return describe(maze_.place(cell)); };
    switch (obstacle) {
        case Obstacle::none: break;
        case Obstacle::wall:
            return maze_.open.contains(to) ? "it runs into the wall at " + place(to) : "it leaves the maze";
        case Obstacle::corner: return "it cuts the corner of a wall on its way to " + place(to);
        case Obstacle::condition:
            return concat(describe_now(maze_.open.index(to)), " needs ",
                          *rule_at(maze_.open.index(to)).source.condition);
        case Obstacle::leave:
            return concat("the cell at ", place(from), " cannot be left by ", spelling_of(way));
        case Obstacle::enter:
            return concat("the cell at ", place(to), " cannot be entered by ", spelling_of(way));
        case Obstacle::crumbled: return concat("the floor at ", place(to), " has crumbled");
        case Obstacle::lock:
            return (maze_.behaviour(*maze_.feature_at(to)).needs == 1 ? "no key in hand opens "
                                                                      : "too few keys are in hand for ") +
                   thing();
        case Obstacle::crate: return "a diagonal step does not push the crate at " + place(to);
        case Obstacle::goal:
            if (asks_for_crates(maze_.goal))
                return thing() + (maze_.targets.empty() ? " is shut until every crate is gone"
                                                        : " is shut until each target holds a crate");
            return concat(thing(), " is shut until every ", rules_.wanted_whole != 0 ? "" : "kind of ",
                          "key is collected");
        case Obstacle::order: return thing() + " cannot be entered before the keys that come first";
        case Obstacle::gate: return describe_gate(maze_, *maze_.feature_at(to)) + " is shut";
    }
    return {};
}

void Playthrough::press(const Feature& lever) {
    const Action action = maze_.behaviour(lever).does;
    for (const std::uint32_t circuit : links_.circuits_of(lever))
        now_.flipped[circuit] = action == Action::toggle ? !now_.flipped[circuit] : action == Action::set;
}

Step::Event Playthrough::use(const Feature& feature, bool is_open) {
    if (feature.role == Role::switch_ && !is_plate(maze_.behaviour(feature))) {
        press(feature);
        return Step::Event::pressed_switch;
    }
    const bool is_key = feature.role == Role::key;
    if (!feature.kind || is_done(feature) || (is_key ? !is_in_order(feature) : !is_open))
        return Step::Event::none;
    now_.done[feature.object] = true;
    ++slide_.lasting_changes;
    Keys& keys = now_.keys[static_cast<int>(*feature.kind)];
    const Behaviour& behaviour = maze_.behaviour(feature);
    if (is_key) {
        keys.picked_up += behaviour.worth;
        keys.in_hand += behaviour.worth;
        return Step::Event::picked_up_key;
    }
    if (rules_.uses_up_keys(feature)) keys.in_hand -= behaviour.needs;
    return rules_.purpose(feature).ends && !behaviour.at_rest ? Step::Event::none : Step::Event::opened_door;
}

void Playthrough::go(int walker, Index to, Step::Event event, Step::Motion motion) {
    steps_.push_back(
        {cell_of(walker), maze_.open.cell(to), static_cast<std::uint8_t>(walker), event, motion});
    new_rules_.push_back(nullptr);
    if (motion != Step::Motion::press) now_.positions[walker] = to;
}

void Playthrough::enter(int walker, Index to, Step::Motion motion, bool is_open) {
    const Feature* feature = feature_at(to);
    const Step::Event event = feature != nullptr ? use(*feature, is_open) : Step::Event::none;
    go(walker, to, event, motion);
    slide_.lasting_changes += !now_.entered.test(to);
    now_.entered.set(to);
    now_.finished = maze_.goal == Goal::crates
                        ? !crate_moves_.empty() && are_crates_placed()
                        : event == Step::Event::picked_up_key && !rules_.ends_at_exit && has_wanted_keys();
    if (maze_.own) run_script(to);
}

std::span<const std::uint32_t> Playthrough::stops_for(int walker) const {
    const Feature* portal = feature_at(now_.positions[walker]);
    if (portal == nullptr || portal->role != Role::portal || maze_.behaviour(*portal).forced) return {};
    return links_.stops(links_.link_of(*portal));
}

void Playthrough::jump(Move move) {
    const Index from = now_.positions[move.walker];
    const std::span<const std::uint32_t> stops = stops_for(move.walker);
    if (stops.empty())
        throw Refusal{"there is no portal of choice at " + describe(maze_.place(cell_of(move.walker)))};
    if (move.jump > stops.size() || stops[move.jump - 1] == from)
        throw Refusal{concat(describe(maze_, *feature_at(from)), " does not lead to [", move.jump, ']')};
    now_.cost += maze_.behaviour(*feature_at(from)).jump_cost;
    go(move.walker, stops[move.jump - 1], Step::Event::none, Step::Motion::jump);
}

std::optional<Direction> Playthrough::step(int walker, Direction way, Step::Motion motion) {
    // The cell may become another as it is entered, but this step goes by its old rule.
    const Index to = now_.positions[walker] + maze_.open.offset(way);
    const Feature* feature = feature_at(to);
    const ParsedScript& script = rule_at(to).script;
    const bool is_slippery = ground_at(to).is_slippery();
    const std::optional<Refusal> death =
        value_of(script.deadly, to) != 0 ? std::optional(death_in(to)) : std::nullopt;
    if (death && !script.at_rest) throw Refusal(*death);
    const bool is_open = feature != nullptr && why_shut(*feature) == Obstacle::none;
    if (crate_at(to)) push(walker, way);
    enter(walker, to, motion, is_open);

    const bool is_carried =
        !now_.finished && (script.sends[way] || is_slippery || value_of(script.slippery, to) != 0);
    way = script.sends[way].value_or(way);
    const auto can_go_on = [&] {
        const Index at = now_.positions[walker];
        return is_carried && obstacle(at, way) == Obstacle::none && !crate_at(at + maze_.open.offset(way));
    };
    const bool goes_on = can_go_on();
    if (is_open && !(goes_on && maze_.behaviour(*feature).at_rest)) {
        now_.finished |= rules_.purpose(*feature).ends;
        if (feature->role == Role::portal && maze_.behaviour(*feature).forced) {
            now_.cost += maze_.behaviour(*feature).jump_cost;
            go(walker, links_.target(*feature), Step::Event::none, Step::Motion::jump);
            return script.momentum && can_go_on() ? std::optional(way) : std::nullopt;
        }
    }
    if (goes_on && !now_.finished) return way;
    if (death) throw Refusal(*death);
    return {};
}

void Playthrough::walk(Move move) {
    if (move.direction >= maze_.ways().size()) throw Refusal{"a diagonal step needs the setting moves = 8"};
    const Index& at = now_.positions[move.walker];
    const Index ahead = at + maze_.open.offset(move.direction);
    const Feature* lever = feature_at(ahead);
    if (lever != nullptr && maze_.behaviour(*lever).solid && is_straight(move.direction)) {
        if (value_of(rule_at(ahead).script.condition, ahead) == 0)
            throw Refusal{explain(Obstacle::condition, cell_of(move.walker), move.direction)};
        ++now_.cost;
        return enter(move.walker, ahead, Step::Motion::press);
    }
    if (const Obstacle found = obstacle(at, move.direction); found != Obstacle::none)
        throw Refusal{explain(found, cell_of(move.walker), move.direction)};

    if (crate_at(ahead) && !is_straight(move.direction))
        throw Refusal{explain(Obstacle::crate, cell_of(move.walker), move.direction)};

    now_.cost += ground_at(ahead).cost();
    for (auto way = step(move.walker, move.direction, Step::Motion::walk); way;
         way = step(move.walker, *way, Step::Motion::slide)) {
        if (maze_.own) require_end_of_slide(at, *way);
    }
}

std::span<const Step> Playthrough::play(Move move) {
    assert(!now_.finished);
    steps_.clear();
    new_rules_.clear();
    slide_.new_rules.clear();
    slide_mark_.at = 0;
    crate_moves_.clear();
    filled_.clear();
    restores_ = has_just_pushed_ = false;
    try {
        move.jump != 0 ? jump(move) : move.direction == in_place ? wait(move.walker) : walk(move);
        settle_crates();
        if (maze_.own) assign(maze_.own->each_move, now_.positions[move.walker], [] { return "each_move"; });
        ++now_.moves;
    } catch (const Refusal& refusal) {
        refusal_ = refusal.cause;
        steps_.clear();
    }
    for (Step& one : steps_) one.cost = now_.cost;
    return steps_;
}

std::optional<std::string> Playthrough::play(std::string_view route,
                                             const std::function<void(const Step&)>& visit) {
    assert(now_.moves == 0);
    MoveReader moves(route, walkers());
    while (!moves.at_end()) {
        if (now_.finished) return "the goal is already met";
        const std::optional<Move> move = moves.next();
        if (!move) break;
        if (play(*move).empty()) {
            // To copy the game before each move would take time for every cell, so a half-done move is undone
            // by starting again.
            const std::int64_t legal_moves = now_.moves;
            restart();
            for (MoveReader again(route, walkers()); now_.moves < legal_moves;) play(*again.next());
            return refusal_;
        }
        for (const Step& one : steps_) visit(one);
    }
    return moves.fault;
}

}  // namespace keymaze
