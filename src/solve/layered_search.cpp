#include "solve/layered_search.hpp"

#include "search/tuning.hpp"
#include "task/move_table.hpp"

namespace keymaze {

LayeredSearch::LayeredSearch(const Task& task, Watchdog& watchdog, Result& result)
    : task_(task), watchdog_(watchdog), result_(result) {
    assert(task.walkers() == 1);
    allowance_.raise_to(2 * std::uint64_t{layer_size_});
    mark_cells();
    if (!task.has_diagonals || task.corners == 2) return;
    legal_ways_.assign(layer_size_, 15);
    const BitGrid& drawn = *task.drawn_grid;
    for (const Direction way : task.ways().last(4)) {
        for (Index at = drawn.index({0, 0}); at < drawn.index({0, drawn.height()}); at += 64) {
            const std::uint64_t beside = drawn.bits_at(at + drawn.offset(horizontal_part(way))),
                                over = drawn.bits_at(at + drawn.offset(vertical_part(way)));
            raise_in_bytes(&legal_ways_[at], task.corners == 0 ? beside & over : beside | over, 1 << way);
        }
    }
}

bool LayeredSearch::only_admits_or_refuses(const ScriptedCell& cell) const {
    const std::vector<ScriptStage>& stages = task_.scripts.chains[cell.chain];
    const ParsedScript& script = stages[0].script;
    return stages.size() == 1 && !cell.is_bumped && script.effects.empty() &&
           script.slippery.is_never_true() && !script.is_a_belt() && task_.node_at(cell.cell) == nullptr;
}

void LayeredSearch::mark_cells() {
    const BitGrid& open = task_.open();
    BitGrid played(open.width(), open.height()), odd = played;
    task_.mark_passages(played, [](Passage one) { return !one.is_plain(); });
    for (const Node& node : task_.nodes) {
        const std::span<const Edge> edges = task_.edges_of(node);
        const bool is_gate = edges.size() == 1 && !edges[0].has_effects() &&
                             !edges[0].destination.ends_the_move() && open.test(node.cell);
        is_gate && !played.test(node.cell) && task_.script_at(node.cell) == nullptr ? gates_.push_back(&node)
                                                                                    : played.set(node.cell);
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> scripted;
    for (const ScriptedCell& cell : task_.scripts.cells)
        only_admits_or_refuses(cell) && !played.test(cell.cell)
            ? void(scripted.emplace_back(cell.chain, cell.cell))
            : played.set(cell.cell);
    scripted_gates_.assign(task_.scripts.chains.size(), scripted);
    task_.for_each_departure_cell([&](Index cell) { odd.set(cell); });

    const bool plays_all =
        std::ranges::any_of(task_.scripts.each_move, &Formula::reads_position, &Assignment::value);
    pattern_.resize(layer_size_);
    for (Index at = open.index({0, 0}); at < open.index({0, open.height()}); at += 64) {
        const std::uint64_t cells = open.bits_at(at), special = played.bits_at(at) | (plays_all ? cells : 0);
        std::uint64_t beside = special | odd.bits_at(at);
        for (const Direction way : task_.ways()) beside |= played.bits_at(at + open.offset(way));
        raise_in_bytes(&pattern_[at], cells & ~special, is_plain | is_safe);
        raise_in_bytes(&pattern_[at], special, must_be_played);
        raise_in_bytes(&pattern_[at], cells & beside, has_odd_moves);
    }
}

void LayeredSearch::fill_layer(std::uint8_t* cells) {
    std::ranges::copy(pattern_, cells);
    for (const Node* gate : gates_)
        cells[gate->cell] &= task_.holds(task_.edges_of(*gate)[0].guard, state_) ? 0xff : ~is_plain;
    for (std::uint32_t chain = 0; chain < task_.scripts.chains.size(); ++chain) {
        const ParsedScript& script = task_.scripts.chains[chain][0].script;
        const bool reads_position = script.condition.reads_position() || script.deadly.reads_position();
        std::optional<std::uint8_t> mask;
        for (const std::uint32_t cell : scripted_gates_[chain]) {
            if (!mask || reads_position) {
                const bool is_deadly = task_.evaluate(script.deadly, state_, cell) != 0;
                mask = is_deadly                                             ? ~(is_plain | is_safe)
                       : task_.evaluate(script.condition, state_, cell) != 0 ? 0xff
                                                                             : ~is_plain;
                watchdog_.spend(30);
            }
            cells[cell] &= *mask;
        }
    }
}

LayeredSearch::Place LayeredSearch::layer_of_state() {
    Task::set_position(state_, 0, 0);
    const auto [id, is_new] = layers_.insert(state_);
    if (is_new) {
        const std::uint64_t size = std::uint64_t{layers_.size()} * layer_size_;
        const bool is_mostly_empty = layers_.size() > tuning::free_layers &&
                                     size > tuning::free_layer_cells + tuning::cells_a_taken_cell * taken_;
        if (size >= unknown || layers_.size() > most_layers_ || is_mostly_empty) throw GiveUp();
        allowance_.raise_to((size + 2 * std::uint64_t{layer_size_}) *
                            (1 + result_.wants_route * sizeof(Place)));
        layers_.note(id) = unknown;
        fill_layer(cells_.reserve(size) + size - layer_size_);
        if (result_.wants_route) parents_.reserve(size);
        watchdog_.spend(layer_size_ / 4 + 5 * gates_.size() + task_.scripts.cells.size());
    }
    return static_cast<Place>(id) * layer_size_;
}

void LayeredSearch::load(Place place) {
    std::ranges::copy(layers_.state(StateId{place / layer_size_}), state_.begin());
    Task::set_position(state_, 0, place % layer_size_);
}

LayeredSearch::Place LayeredSearch::layer_after(Place layer) {
    const StateId id{layer / layer_size_};
    if (layers_.note(id) == unknown) {
        load(layer + task_.starts[0]);
        const Place after =
            task_.assign(task_.scripts.each_move, state_, task_.starts[0]) ? layer_of_state() : nowhere;
        layers_.note(id) = after;
    }
    return layers_.note(id);
}

/// There is no branch on the maze: each neighbour is written, and kept only if it is new.
template <int way_count, bool keeps_route>
std::size_t LayeredSearch::step_from(std::span<const Place> places) {
    const Place layer = places[0] - places[0] % layer_size_, after = layer_after(layer),
                shift = after - layer;
    std::uint8_t* const cells = cells_.data();
    Place *const parents = parents_.data(), *fresh = fresh_.data() + fresh_count_;
    const std::uint8_t* const legal_ways = legal_ways_.empty() ? nullptr : legal_ways_.data();
    std::array<Place, way_count> offsets{};
    for (int way = 0; way < way_count; ++way) offsets[way] = task_.open().offset(eight_directions[way]);
    const bool may_wait = task_.scripts.may_wait;

    std::size_t count = 0;
    for (; count < places.size() && places[count] - layer < layer_size_; ++count) {
        const Place place = places[count];
        const unsigned cell = cells[place];
        if (cell & settled) continue;
        cells[place] = cell | settled;
        if (cell & has_odd_moves) odd_.push_back(place);
        if (after == nowhere || (cell & must_be_played)) continue;
        const auto reach = [&](Place to, unsigned is_legal) {
            const unsigned before = cells[to], now = before | is_legal * queued;
            cells[to] = now;
            if (keeps_route) parents[now != before ? to : 0] = place;
            *fresh = to;
            fresh += now != before;
        };
        const unsigned ways = legal_ways != nullptr ? legal_ways[place - layer] : 255;
#pragma GCC unroll 8
        for (int way = 0; way < way_count; ++way)
            reach(place + offsets[way] + shift, cells[place + offsets[way]] & ways >> way & is_plain);
        if (may_wait) reach(place + shift, (cell & is_safe) != 0);
    }
    fresh_count_ = fresh - fresh_.data();
    return count;
}

void LayeredSearch::play_from(Place place) {
    load(place);
    const PackedState before = state_;
    const bool plays_all = cells_[place] & must_be_played;
    task_.for_each_move(before, [&](Move move) {
        const bool is_a_step = move.jump == 0 && move.direction != in_place;
        if (!plays_all && move.jump == 0 &&
            !(is_a_step && (cells_[place + task_.open().offset(move.direction)] & must_be_played)))
            return;
        watchdog_.spend(60 + before.size());
        state_ = before;
        const std::optional<Outcome> outcome = task_.play(state_, move);
        if (!outcome || now_ + outcome->cost >= best_) return;
        if (outcome->wins) {
            best_ = now_ + outcome->cost;
            winning_ = place;
            return;
        }
        const Place cell = Task::position(state_, 0), to = layer_of_state() + cell;
        if (!(cells_[to] & settled)) leaps_.bucket(now_ + outcome->cost).push_back({to, place});
    });
}

void LayeredSearch::search() {
    const auto for_route = [&]<int way_count>() {
        return result_.wants_route ? &LayeredSearch::step_from<way_count, true>
                                   : &LayeredSearch::step_from<way_count, false>;
    };
    const auto step = task_.has_diagonals ? for_route.operator()<8>() : for_route.operator()<4>();
    const Place start = layer_of_state() + task_.starts[0];
    leaps_.bucket(0).push_back({start, start});

    std::vector<Place> places;
    std::vector<Leap> leaps;
    while (now_ < best_) {
        watchdog_.progress.lower_bound = std::max(watchdog_.progress.lower_bound, now_);
        leaps_.take(now_, leaps);
        for (const auto [to, from] : leaps) {
            if (cells_[to] & settled) continue;
            cells_[to] |= queued;
            if (result_.wants_route) parents_[to] = from;
            places.push_back(to);
        }
        fresh_.reserve(fresh_count_ + 9 * places.size() + 1);
        for (std::span<const Place> rest = places; !rest.empty();) rest = rest.subspan((this->*step)(rest));
        taken_ += places.size();
        result_.work.cells += places.size();
        watchdog_.spend(10 * places.size());
        places.clear();
        for (const Place place : odd_) play_from(place);
        odd_.clear();

        // A jump may cost nothing.
        if (leaps_.next() == now_) continue;
        now_ = fresh_count_ > 0 ? now_ + 1 : leaps_.next();
        places.assign(fresh_.data(), fresh_.data() + std::exchange(fresh_count_, 0));
    }
}

bool LayeredSearch::solve(std::uint64_t most_layers) {
    most_layers_ = most_layers;
    try {
        search();
    } catch (const GiveUp&) {
        return false;
    }
    if (best_ == BucketQueue<Leap>::never) return true;
    result_.steps = best_;
    if (result_.wants_route) result_.route = route();
    return true;
}

Route LayeredSearch::route() {
    std::vector<Place> places{winning_};
    while (parents_[places.back()] != places.back()) places.push_back(parents_[places.back()]);
    Route route;
    for (PackedState before = task_.first_state(); !places.empty(); before = state_) {
        places.pop_back();
        if (!places.empty()) load(places.back());
        const auto [move, cost] =
            task_.cheapest_move(before, places.empty() ? std::nullopt : std::optional<State>(state_));
        route.add(move, cost);
    }
    return route;
}

}  // namespace keymaze
