#include "replay/playthrough.hpp"

#include <cassert>

#include "base/strings.hpp"

namespace keymaze {

Playthrough::Playthrough(const Rules& rules) : rules_(rules), flipped_(links_.circuit_names.size()) {
    for (const auto& [kind, count] : maze_.holds) keys_[static_cast<int>(kind)].in_hand = count;
    for (const Feature& feature : maze_.features) {
        features_.add(maze_.open.index(feature.cell));
        if (feature.kind) done_.resize(std::max<std::size_t>(done_.size(), feature.object + 1));
        if (feature.role == Role::key)
            keys_[static_cast<int>(*feature.kind)].on_the_map += maze_.behaviour(feature).worth;
        if (feature.role == Role::start)
            entered_.set(positions_.emplace_back(maze_.open.index(feature.cell)));
    }
}

bool Playthrough::has_wanted_keys() const {
    bool has_all = true;
    for_each_bit(rules_.wanted, [&](int kind) {
        has_all &= keys_[kind].picked_up >= (rules_.wanted_whole >> kind & 1 ? keys_[kind].on_the_map : 1);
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
    if (purpose.lock == 0 || is_done(lock)) return Obstacle::none;
    const Keys& keys = keys_[static_cast<int>(*lock.kind)];
    const int needs = maze_.behaviour(lock).needs;
    const bool opens = needs == Behaviour::all ? keys.picked_up == keys.on_the_map : keys.in_hand >= needs;
    return opens ? Obstacle::none : Obstacle::lock;
}

Playthrough::Obstacle Playthrough::obstacle(Index from, Direction way) const {
    const Index to = from + maze_.open.offset(way);
    if (!maze_.open.test(to)) return Obstacle::wall;
    if (!maze_.tread(from).may_leave(way)) return Obstacle::leave;
    if (!maze_.tread(to).may_enter(way)) return Obstacle::enter;
    if (maze_.tread(to).crumbles() && entered_.test(to)) return Obstacle::crumbled;
    const Feature* feature = feature_at(to);
    if (feature == nullptr) return Obstacle::none;
    const Behaviour& behaviour = maze_.behaviour(*feature);
    if (rules_.has_gate(*feature) && is_flipped(links_.circuits_of(*feature)[0]) == behaviour.open)
        return Obstacle::gate;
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
        case Obstacle::leave:
            return concat("the cell at ", place(from), " cannot be left by ", letter_of(way));
        case Obstacle::enter:
            return concat("the cell at ", place(to), " cannot be entered by ", letter_of(way));
        case Obstacle::crumbled: return concat("the floor at ", place(to), " has crumbled");
        case Obstacle::lock:
            return (maze_.behaviour(*maze_.feature_at(to)).needs == 1 ? "no key in hand opens "
                                                                      : "too few keys are in hand for ") +
                   thing();
        case Obstacle::goal:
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
        flipped_[circuit] = action == Action::toggle ? !flipped_[circuit] : action == Action::set;
}

Step::Event Playthrough::enter(const Feature& feature) {
    if (feature.role == Role::switch_) {
        press(feature);
        return Step::Event::pressed_switch;
    }
    const bool is_key = feature.role == Role::key;
    if (!feature.kind || is_done(feature) ||
        (is_key ? !is_in_order(feature) : why_shut(feature) != Obstacle::none))
        return Step::Event::none;
    done_[feature.object] = true;
    Keys& keys = keys_[static_cast<int>(*feature.kind)];
    const Behaviour& behaviour = maze_.behaviour(feature);
    if (is_key) {
        keys.picked_up += behaviour.worth;
        keys.in_hand += behaviour.worth;
        return Step::Event::picked_up_key;
    }
    if (rules_.uses_up_keys(feature)) keys.in_hand -= behaviour.needs;
    return rules_.purpose(feature).ends && !behaviour.at_rest ? Step::Event::none : Step::Event::opened_door;
}

void Playthrough::go(Move move, Index to, Step::Event event, Step::Motion motion) {
    steps_.push_back({cell_of(move.walker), maze_.open.cell(to), move.walker, event, motion});
    if (motion != Step::Motion::press) positions_[move.walker] = to;
}

std::span<const std::uint32_t> Playthrough::stops_for(int walker) const {
    const Feature* portal = feature_at(positions_[walker]);
    if (portal == nullptr || portal->role != Role::portal || maze_.behaviour(*portal).forced) return {};
    return links_.stops(links_.link_of(*portal));
}

void Playthrough::jump(Move move) {
    const Index from = positions_[move.walker];
    const std::span<const std::uint32_t> stops = stops_for(move.walker);
    if (stops.empty()) {
        refusal_ = "there is no portal of choice at " + describe(maze_.place(cell_of(move.walker)));
    } else if (move.jump > stops.size() || stops[move.jump - 1] == from) {
        refusal_ = concat(describe(maze_, *feature_at(from)), " does not lead to [", move.jump, ']');
    } else {
        cost_ += maze_.behaviour(*feature_at(from)).jump_cost;
        go(move, stops[move.jump - 1], Step::Event::none, Step::Motion::jump);
    }
}

void Playthrough::walk(Move move) {
    const std::ptrdiff_t offset = maze_.open.offset(move.direction);
    const Index& at = positions_[move.walker];
    if (const Obstacle found = obstacle(at, move.direction); found != Obstacle::none) {
        const Feature* lever = feature_at(at + offset);
        if (lever == nullptr || !maze_.behaviour(*lever).solid) {
            refusal_ = explain(found, cell_of(move.walker), move.direction);
            return;
        }
        ++cost_;
        return go(move, at + offset, enter(*lever), Step::Motion::press);
    }

    cost_ += maze_.tread(at + offset).cost();
    for (auto motion = Step::Motion::walk; !finished_; motion = Step::Motion::slide) {
        const Feature* feature = feature_at(at + offset);
        const Step::Event event = feature != nullptr ? enter(*feature) : Step::Event::none;
        go(move, at + offset, event, motion);
        entered_.set(at);
        finished_ = event == Step::Event::picked_up_key && !rules_.ends_at_exit && has_wanted_keys();
        const bool slides_on =
            maze_.tread(at).is_slippery() && obstacle(at, move.direction) == Obstacle::none;
        if (feature != nullptr && why_shut(*feature) == Obstacle::none &&
            !(slides_on && maze_.behaviour(*feature).at_rest)) {
            finished_ |= rules_.purpose(*feature).ends;
            if (feature->role == Role::portal && maze_.behaviour(*feature).forced) {
                cost_ += maze_.behaviour(*feature).jump_cost;
                return go(move, links_.target(*feature), Step::Event::none, Step::Motion::jump);
            }
        }
        if (!slides_on) return;
    }
}

std::span<const Step> Playthrough::play(Move move) {
    assert(!finished_);
    steps_.clear();
    move.jump != 0 ? jump(move) : walk(move);
    moves_ += !steps_.empty();
    for (Step& step : steps_) step.cost = cost_;
    return steps_;
}

std::optional<std::string> Playthrough::play(std::string_view route,
                                             const std::function<void(const Step&)>& visit) {
    MoveReader moves(route, walkers());
    while (!moves.at_end()) {
        if (finished_) return "the goal is already met";
        const std::optional<Move> move = moves.next();
        if (!move) break;
        if (play(*move).empty()) return refusal_;
        for (const Step& step : steps_) visit(step);
    }
    return moves.fault;
}

}  // namespace keymaze
