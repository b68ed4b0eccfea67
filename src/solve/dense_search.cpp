#include "solve/dense_search.hpp"
#include "grid/simd.hpp"

namespace keymaze {

DenseSearch::DenseSearch(const Task& task, Watchdog& watchdog, Result& result)
    : task_(task), watchdog_(watchdog), result_(result) {
    assert(task_.walkers() == 1);
    // With slides or bumps, a node may be tried more than once in a layer.
    closes_layers_ = !task_.properties.has_slides && !task_.properties.has_bumps &&
                     task_.nodes.size() <= 256 && watchdog.is_on(Technique::close_layers);
    if (!moves_.gates.empty()) watchdog.fires(Technique::gates_by_layer);
    if (GlideTable::suits(moves_) && watchdog.fires(Technique::glide_table)) glides_.emplace(moves_);
}

void DenseSearch::fill_layer(Marks* cells) const {
    std::ranges::copy(moves_.cells, cells);
    for (const Node* gate : moves_.gates)
        cells[gate->cell] |= task_.holds(task_.edges_of(*gate)[0].guard, state_) ? 0 : queued | tried;
    if (task_.worst_passage.cost() == 1) return;
    for (std::size_t index = 0; const Passage passage : *task_.passages)
        cells[index++] |= std::min<std::uint32_t>(passage.cost() - 1, looked_up) << cost_shift;
}

std::uint32_t DenseSearch::count_changes(State state) const {
    return std::ranges::count_if(task_.nodes, [&](const Node& node) {
        const Edge* edge = task_.edge_into(node, state);
        return edge != nullptr && (edge->destination.wins || task_.changes(*edge, state));
    });
}

/// To build a graph takes about one flood of the grid for each guarded node. Past that many layers, the graph
/// costs less.
DenseSearch::Place DenseSearch::layer_of_state() {
    task_.set_position(state_, 0, 0);
    const auto [id, is_new] = layers_.insert(state_);
    const std::uint64_t count = layers_.size(), size = count * layer_size_;
    if (is_new) {
        if (size >> 32 != 0 ||
            (count > tuning::free_layers &&
             (count > task_.properties.guarded_nodes || size * sizeof(Marks) > tuning::most_layer_bytes)))
            throw GiveUp();
        allowance_.raise_to(size * (sizeof(Marks) + result_.wants_route * sizeof(std::uint32_t)));
        fill_layer(cells_.reserve(size) + size - layer_size_);
        if (closes_layers_) layers_.note(id) = count_changes(state_);
        if (result_.wants_route) parents_.reserve(size);
        watchdog_.spend(layer_size_ / 4 + 5 * moves_.gates.size());
    }
    return static_cast<Place>(id) * layer_size_;
}

std::uint32_t DenseSearch::note_origin(Place from, Move move) {
    if (!result_.wants_route) return 0;
    origins_.push_back({from, move});
    return origins_.size() - 1;
}

bool DenseSearch::settle(Place place, std::uint32_t origin) {
    if (cells_[place] & settled) return false;
    cells_[place] |= queued;
    if (result_.wants_route) parents_[place] = first_origin + origin;
    return true;
}

/// There is no branch on the maze: each neighbour is written, and kept only if it is new.
template <bool keeps_route, DenseSearch::Stride stride>
void DenseSearch::step_from(std::span<const Place> places, Steps until) {
    constexpr bool has_costs = stride == Stride::costly_steps, glides = stride == Stride::glides;
    Marks* const cells = cells_.data();
    std::uint32_t* const parents = parents_.data();
    const std::array offsets = moves_.offsets;
    Place *fresh = fresh_[0].data(), *spare = fresh_[1].data(), *const special = special_.data();
    std::size_t count = 0, special_count = 0, taken = 0;
    Steps now = now_;
    for (;; ++now, places = {fresh, std::exchange(count, 0)}, std::swap(fresh, spare)) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            // A broad front has one or two cells in each row, and so in each cache line.
            constexpr std::size_t ahead = 12;
            if (!glides && i + ahead < places.size()) {
                prefetch(cells + places[i + ahead] + offsets[up]);
                prefetch(cells + places[i + ahead] + offsets[down]);
            }
            const Place place = places[i], index = glides ? place % static_cast<Place>(layer_size_) : 0;
            const Marks cell = cells[place];
            cells[place] = cell | settled;
            const unsigned ways = cell & settled ? 0 : cell;
            special[special_count] = place;
            special_count += (ways & (MoveTable::has_other_steps | MoveTable::has_jumps)) != 0;
#pragma GCC unroll 4
            for (unsigned way = 0; way < 4; ++way) {
                const unsigned length = glides ? glides_->length(index, way) : 1;
                const Place to = place + length * offsets[way];
                const unsigned before = cells[to],
                               after = before | (glides ? queued : ways * queued >> way & queued);
                cells[to] = after;
                if (keeps_route) parents[after != before ? to : 0] = way + 4 * length;
                fresh[count] = to;
                count += after != before;
            }
        }
        taken += places.size();
        if (has_costs || now + 1 >= until || special_count > 0 || count == 0 || count > chunk) break;
    }
    now_ = now;
    result_.work.cells += taken;
    if (has_costs) {
        for (const Place to : std::span(fresh, count)) {
            const unsigned extra = cells[to] >> cost_shift;
            steps_.bucket(now_ + (extra < looked_up ? extra + 1 : task_.passage(to % layer_size_).cost()))
                .push_back(to);
        }
    } else if (count > 0) {
        std::vector<Place>& next = steps_.bucket(now_ + 1);
        next.insert(next.end(), fresh, fresh + count);
    }
    for (const Place place : std::span(special, special_count)) {
        if (cells_[place] & MoveTable::has_other_steps) leap_from(place);
        if (cells_[place] & MoveTable::has_jumps) jump_from(place);
    }
    watchdog_.spend(5 * taken + 50 * special_count);
}

void DenseSearch::leap_from(Place place) {
    const Place index = place % static_cast<Place>(layer_size_), layer = place - index;
    unsigned ways = 0;
    for (const Direction way : directions) {
        const std::ptrdiff_t offset = moves_.offsets[way];
        const unsigned is_there =
            unsigned{task_.open().test(index + offset)} | unsigned{moves_.guarded.test(index + offset)};
        const unsigned is_glide = glides_ && glides_->length(index, way) > 0;
        ways |= (is_there & ~is_glide & unsigned{(cells_[place + offset] & tried) == 0}) << way;
    }
    for_each_bit(glides_ ? ways : ways & ~cells_[place], [&](int way) {
        const Move move{.direction = directions[way]};
        const MoveTable::Probe probe = moves_.probe(index, move.direction);
        if (probe.sort == probe.guarded) play_from(layer, index, move, probe.to);
        if (probe.sort == probe.fixed && !(cells_[layer + probe.to] & settled))
            leaps_.bucket(now_ + probe.cost)
                .push_back({static_cast<Place>(layer + probe.to), note_origin(place, move)});
    });
}

/// A layer in which every node that changes the state has been tried leads nowhere new, so all of its cells
/// are closed.
void DenseSearch::play_from(Place layer, Place index, Move move, Index decisive) {
    const StateId id{layer / static_cast<Place>(layer_size_)};
    if (decisive != 0) cells_[layer + decisive] |= tried;
    std::ranges::copy(layers_.state(id), state_.begin());
    task_.set_position(state_, 0, index);
    const std::optional<Outcome> outcome = task_.play(state_, move);
    if (!outcome || now_ + outcome->cost >= best_) return;
    if (outcome->wins) {
        best_ = now_ + outcome->cost;
        winning_ = {layer + index, move};
        return;
    }
    const Place arrival = task_.position(state_, 0), next_layer = layer_of_state();
    if (!(cells_[next_layer + arrival] & settled))
        leaps_.bucket(now_ + outcome->cost)
            .push_back({next_layer + arrival, note_origin(layer + index, move)});
    if (next_layer != layer && closes_layers_ && --layers_.note(id) == 0 &&
        watchdog_.fires(Technique::close_layers))
        std::fill_n(&cells_[layer], layer_size_, settled);
}

void DenseSearch::jump_from(Place place) {
    const auto [cell, hub, cost] = *task_.departure_at(place % layer_size_);
    const auto [known, is_new] = hub_costs_.try_emplace(std::uint64_t{place / layer_size_} << 32 | hub);
    if (!is_new && known->second <= now_ + cost) return;
    known->second = now_ + cost;
    hubs_.bucket(now_ + cost).push_back({place, note_origin(place, {.jump = 1})});
}

void DenseSearch::land(Leap jump) {
    const Place index = jump.to % layer_size_, layer = jump.to - index;
    const std::uint32_t hub = task_.departure_at(index)->hub;
    std::vector<Place>& arrivals = steps_.bucket(now_);
    if (arrivals.empty()) arrivals.reserve(task_.hubs[hub].size());
    for (const std::uint32_t stop : task_.hubs[hub]) {
        // Every stop is reached now, so a later jump from one of them to another is of no use.
        if (const Departure* onward = task_.departure_at(stop); onward != nullptr && onward->hub == hub)
            cells_[layer + stop] &= ~MoveTable::has_jumps;
        if (settle(layer + stop, jump.origin)) arrivals.push_back(layer + stop);
    }
}

void DenseSearch::search() {
    const auto for_route = [&]<Stride stride>() {
        return result_.wants_route ? &DenseSearch::step_from<true, stride>
                                   : &DenseSearch::step_from<false, stride>;
    };
    const auto step = glides_                          ? for_route.operator()<Stride::glides>()
                      : task_.worst_passage.cost() > 1 ? for_route.operator()<Stride::costly_steps>()
                                                       : for_route.operator()<Stride::unit_steps>();
    constexpr Steps longest_run = 32;  // Well within the near future of the queues.
    const Place start = task_.position(state_, 0);
    layer_of_state();
    leaps_.bucket(0).push_back({start, 0});

    std::vector<Place> places;
    std::vector<Leap> leaps;
    for (; now_ < best_; now_ = std::min({steps_.next(), leaps_.next(), hubs_.next()})) {
        watchdog_.progress.lower_bound = std::max(watchdog_.progress.lower_bound, now_);
        if (result_.work.cells - cells_before_ + layers_.size() * layer_size_ / 8 > most_cells_)
            throw GiveUp();
        steps_.take(now_, places);
        leaps_.take(now_, leaps);
        for (const Leap leap : leaps) {
            if (settle(leap.to, leap.origin)) places.push_back(leap.to);
        }

        hubs_.take(now_, leaps);
        const bool is_alone = places.size() <= chunk && leaps.empty();
        const Steps until =
            is_alone ? std::min({best_, steps_.next(), leaps_.next(), hubs_.next(), now_ + longest_run})
                     : now_;
        for (std::size_t first = 0; first < places.size(); first += chunk)
            (this->*step)(std::span(places).subspan(first, std::min(chunk, places.size() - first)), until);
        for (const Leap hub : leaps) land(hub);
    }
}

bool DenseSearch::solve(std::uint64_t budget) {
    most_cells_ = budget;
    try {
        search();
    } catch (const GiveUp&) {
        return false;
    }
    if (best_ == steps_.never) return true;
    result_.steps = best_;
    if (result_.wants_route) result_.route = route();
    return true;
}

Route DenseSearch::route() {
    state_ = task_.first_state();
    const Place start = task_.position(state_, 0);
    std::vector<Move> moves{winning_.move};
    for (Place at = winning_.from; at != start;) {
        if (const std::uint32_t parent = parents_[at]; parent < first_origin) {
            moves.push_back({.direction = directions[parent % 4]});
            at -= parent / 4 * moves_.offsets[parent % 4];
            continue;
        }
        auto [from, move] = origins_[parents_[at] - first_origin];
        if (move.jump != 0) {
            const auto& stops = task_.hubs[task_.departure_at(from % layer_size_)->hub];
            move.jump = std::ranges::lower_bound(stops, at % layer_size_) - stops.begin() + 1;
        }
        moves.push_back(move);
        at = from;
    }
    Route route;
    std::ranges::reverse(moves);
    for (const Move move : moves) route.add(move, task_.play(state_, move).value().cost);
    return route;
}

}  // namespace keymaze
