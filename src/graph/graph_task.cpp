#include "graph/graph_task.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "graph/spent_doors.hpp"

namespace keymaze {
namespace {

constexpr FlagSet every_flag = ~FlagSet{0};
constexpr VertexId no_vertex = ~0U;

}  // namespace

void GraphTask::reset(const Task& its_source, const Graph& its_graph, Watchdog& watchdog) {
    source = &its_source;
    graph = &its_graph;
    watchdog_ = &watchdog;
    starts = graph->starts;
    ends_at_exit = !source->goal;
    watchdog.reserve_memory(graph->size() * (sizeof(Label) + sizeof(FlagSet) + sizeof(VertexId)));
    labels.clear();
    for (VertexId terminal = 0; terminal < graph->terminal_count; ++terminal)
        labels.push_back(label_of(terminal));
    is_simple =
        std::ranges::none_of(labels, [](const Label& label) { return label.is_complex || label.may_wait; });
    watchdog.fill(labels, graph->size());

    const Properties& properties = source->properties;
    find_order(properties.raised & properties.tracked);
    if (is_feasible && properties.spent != 0 && is_simple && properties.is_keys_and_doors &&
        graph->shape != Graph::Shape::directed) {
        settle_spent_doors(*this, watchdog);
        // A key that has been taken out is no longer collected, so the order has to be found again.
        FlagSet keys = 0;
        for (VertexId terminal = 0; terminal < graph->terminal_count; ++terminal)
            keys |= labels[terminal].gives;
        find_order(keys);
    }
    drop_useless_keys(watchdog);
    list_stocks();
    walkers_take_turns = walker_count() > 1 && !ends_at_exit && is_simple &&
                         std::ranges::all_of(labels, [](const Label& label) { return label.needs == 0; }) &&
                         watchdog.fires(Technique::walkers_in_turn);
}

GraphTask::Label GraphTask::label_of(VertexId terminal) const {
    const Node* node = graph->places[terminal].node;
    const Graph::Case one = graph->cases.empty() ? Graph::Case() : graph->cases[terminal];
    Label label{.is_complex = one.ahead != nullptr};
    if (node != nullptr && source->properties_of(*node).is_simple) {
        const NodeProperties& known = source->properties_of(*node);
        label = {known.needs | known.spends, known.gives, known.marker, 0, known.wins};
        if (known.marker != no_marker) label.spent_flag = std::countr_zero(known.gives | known.spends);
    } else if (node != nullptr) {
        label = {.needs = source->properties.tracked,
                 .gives = one.edge->raises & source->properties.tracked,
                 .ends = one.edge->destination.wins && !one.slides_on,
                 .is_complex = true};
        for (const Edge& edge : source->edges_of(*node)) {
            if (edge.has_outcome_of(*one.edge)) label.needs &= edge.guard.flags;
        }
    }
    // A simple door stays open, so a walker may as well go through it later. That is not so of a gate, nor of
    // a slide.
    label.may_wait = source->walkers() > 1 && (label.is_complex || source->properties.has_slides);
    return label;
}

/// Finds the landmarks and their order, by the label propagation of Zhu and Givan. One flood stands for 64,
/// of which flood k may not raise flag k. A vertex keeps bit k set as long as flood k has not come to it, so
/// a bit that is still set at the end is a flag without which the vertex cannot be reached. Keys are never
/// used up here, which can only let a flood go further.
void GraphTask::find_order(FlagSet keys) {
    implied_.clear();
    watchdog_->fill(implied_, graph->size(), every_flag);
    reached_.assign(graph->size(), false);
    pending_.assign(graph->size(), false);
    before.fill(every_flag);
    FlagSet found = 0;

    // The doors of each flag, as a linked list. A door is looked at again whenever more is known of its key.
    std::array<VertexId, max_flags> first_lock{};
    first_lock.fill(no_vertex);
    next_lock_.resize(graph->terminal_count);
    compound_locks_.clear();
    for (VertexId vertex = 0; vertex < graph->terminal_count; ++vertex) {
        if (!labels[vertex].is_door()) continue;
        if (std::has_single_bit(labels[vertex].needs))
            next_lock_[vertex] = std::exchange(first_lock[std::countr_zero(labels[vertex].needs)], vertex);
        else
            compound_locks_.push_back(vertex);
    }
    work_.clear();
    const auto revisit = [&](VertexId vertex) {
        if (!std::exchange(pending_[vertex], true)) work_.push_back(vertex);
    };
    const auto arrive = [&](VertexId vertex, FlagSet flags) {
        if (std::exchange(reached_[vertex], true) && (implied_[vertex] & ~flags) == 0) return;
        implied_[vertex] &= flags;
        revisit(vertex);
    };
    const auto on_leaving = [&](VertexId vertex) {
        FlagSet flags = implied_[vertex] | labels[vertex].gives | labels[vertex].needs;
        for_each_bit(labels[vertex].needs, [&](int flag) { flags |= before[flag]; });
        return flags;
    };

    for (const VertexId start : starts) arrive(start, 0);
    for (std::size_t next = 0; next < work_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
        const VertexId vertex = work_[next];
        const Label& label = labels[vertex];
        pending_[vertex] = false;
        watchdog_->spend(20);
        if ((label.needs & ~found) || label.ends || label.is_out_of_reach) continue;
        if (const int flag = std::countr_zero(label.gives); label.gives != 0) {
            const FlagSet earlier =
                before[flag] & (label.needs == 0 ? implied_[vertex] : on_leaving(vertex)) & ~label.gives;
            if (std::exchange(before[flag], earlier) != earlier) {
                found |= label.gives;
                for (VertexId door = first_lock[flag]; door != no_vertex; door = next_lock_[door]) {
                    if (reached_[door]) revisit(door);
                }
                for (const VertexId door : compound_locks_) {
                    if (reached_[door] && (labels[door].needs & label.gives)) revisit(door);
                }
            }
        }
        const FlagSet flags = on_leaving(vertex);
        for (const Graph::Arc& arc : graph->arcs_of(vertex)) arrive(arc.to, flags);
    }

    exits.clear();
    required = ends_at_exit ? keys : source->goal->flags & source->properties.tracked;
    for (VertexId vertex = 0; vertex < graph->size(); ++vertex) {
        if (!reached_[vertex] || (labels[vertex].needs & ~found)) labels[vertex] = {.is_out_of_reach = true};
        if (!labels[vertex].ends) continue;
        exits.push_back(vertex);
        required &= on_leaving(vertex);
    }
    is_feasible = ends_at_exit ? !exits.empty() : (required & ~found) == 0;
    // What comes before a flag of the goal is a landmark too.
    if (!ends_at_exit) for_each_bit(required & found, [&](int flag) { required |= before[flag]; });
    after.fill(0);
    for_each_bit(found, [&](int flag) {
        for_each_bit(before[flag], [&](int earlier) { after[earlier] |= FlagSet{1} << flag; });
    });
}

/// A key matters if the goal asks for it, or a lock within reach does.
void GraphTask::drop_useless_keys(Watchdog& watchdog) {
    FlagSet locks = is_simple && source->properties.is_keys_and_doors ? 0 : source->properties.read;
    for (VertexId terminal = 0; terminal < graph->terminal_count; ++terminal) locks |= labels[terminal].needs;
    for (Label& label : std::span(labels).first(graph->terminal_count)) {
        if ((label.gives & ~(locks | required)) && !label.is_complex &&
            watchdog.fires(Technique::useless_keys))
            label = {.may_wait = label.may_wait};
    }
}

void GraphTask::list_stocks() {
    stocks.clear();
    if (source->properties.spent == 0) return;
    const std::span<Label> terminals = std::span(labels).first(graph->terminal_count);
    FlagSet spent = 0;
    for (const Label& label : terminals) spent |= FlagSet{label.spends(every_flag)} << label.spent_flag;
    const PackedState none(source->first_state().size());
    for_each_bit(spent, [&](int flag) { stocks.push_back({flag, 0, none, none, none}); });
    for (Label& label : terminals) {
        // A key that no door within reach would use up is as good as kept.
        if (!(spent >> label.spent_flag & 1)) label.marker = no_marker;
        if (label.marker == no_marker) continue;
        Stock& stock = stocks[count_bits(spent & low_bits(label.spent_flag))];
        const BitField& bits = source->variables[label.marker].bits;
        if (label.gives == 0 && bits.get(stock.doors) == 0) {
            ++stock.door_count;
            bits.set(stock.avoidable_doors, !label.is_unavoidable);
        }
        bits.set(label.gives != 0 ? stock.keys : stock.doors, 1);
    }
}

PackedState GraphTask::first_state() const {
    PackedState state = source->first_state();
    for (int walker = 0; walker < walker_count(); ++walker) Task::set_position(state, walker, starts[walker]);
    return state;
}

std::optional<int> GraphTask::sliding_walker(State state) const {
    for (int walker = 0; walker < walker_count() && source->properties.has_slides; ++walker) {
        if (graph->cases[position(state, walker)].slides_on) return walker;
    }
    return {};
}

std::vector<VertexId> GraphTask::keys_of(int flag) const {
    std::vector<VertexId> keys;
    for (VertexId vertex = 0; vertex < graph->terminal_count; ++vertex) {
        if (labels[vertex].gives >> flag & 1) keys.push_back(vertex);
    }
    return keys;
}

bool GraphTask::is_shut_within(VertexId vertex, const Condition& range) const {
    const Node* node = graph->places[vertex].node;
    return labels[vertex].is_complex && node != nullptr &&
           std::ranges::all_of(source->edges_of(*node), [&](const Edge& edge) {
               return !edge.has_outcome_of(*graph->cases[vertex].edge) ||
                      source->fails_within(edge.guard, range);
           });
}

bool GraphTask::may_win_within(const Condition& range, Flood& flood) const {
    if (!ends_at_exit && source->fails_within(*source->goal, range)) return false;
    std::vector<Steps> steps(graph->size(), endless);
    for (const VertexId start : starts) steps[start] = 0;
    FlagSet raised = 0;
    bool is_out = !ends_at_exit;
    flood.spread(*graph, starts, steps.data(), [&](VertexId, const Graph::Arc& arc, Steps) {
        const Label& label = labels[arc.to];
        if (label.is_out_of_reach || is_shut_within(arc.to, range)) return Flood::Verdict::refuse;
        raised |= label.gives;
        is_out |= label.ends;
        return Flood::Verdict::go_on;
    });
    return is_out && (required & ~raised) == 0;
}

void GraphTask::measure_with_doors_open(std::span<const VertexId> targets, Flood& flood,
                                        std::vector<Steps>& steps, Steps most) const {
    steps.assign(graph->size(), most);
    for (const VertexId target : targets) steps[target] = 0;
    flood.spread(graph->backward(), targets, steps.data(), [&](VertexId, const Graph::Arc& arc, Steps) {
        return labels[arc.to].is_out_of_reach ? Flood::Verdict::refuse : Flood::Verdict::go_on;
    });
}

void GraphTask::measure_to_first(int flag, std::span<const VertexId> keys, Flood& flood,
                                 std::vector<Steps>& steps, Steps most) const {
    steps.assign(graph->size(), most);
    for (const VertexId key : keys) steps[key] = 0;
    const FlagSet too_late = after[flag] | FlagSet{1} << flag;
    flood.spread(graph->backward(), keys, steps.data(), [&](VertexId, const Graph::Arc& arc, Steps) {
        const Label& label = labels[arc.to];
        const bool is_barred =
            label.is_out_of_reach || label.ends || ((label.needs | label.gives) & too_late);
        return is_barred ? Flood::Verdict::refuse : Flood::Verdict::go_on;
    });
}

int GraphTask::count_in(State state, const PackedState& mask) {
    int count = 0;
    for (std::size_t word = 1; word < state.size(); ++word) count += count_bits(state[word] & mask[word]);
    return count;
}

GraphTask::Inventory GraphTask::inventory(State state) const {
    Inventory found{.wanted = ~collected(state)};
    for (const Stock& stock : stocks) {
        const int picked_up = count_in(state, stock.keys);
        found.in_hand |= FlagSet{picked_up > count_in(state, stock.doors)} << stock.flag;
        // Once a key has been picked up for every door, one more changes nothing, so a walker passes over it.
        found.wanted |= FlagSet{picked_up < stock.door_count || !watchdog_->fires(Technique::surplus_keys)}
                        << stock.flag;
    }
    return found;
}

bool GraphTask::is_paid_or_taken(const Label& label, State state, Inventory inventory) const {
    return is_done(state, label.marker) || (label.gives & ~inventory.wanted);
}

GraphTask::Entry GraphTask::unusual_entry(VertexId vertex, State state, Inventory inventory) const {
    const Label& label = labels[vertex];
    Entry entry = (label.gives & ~collected(state)) ? Entry::eventful : Entry::free;
    if (label.is_complex) {
        entry = complex_entry(vertex, state);
    } else if (label.marker != no_marker && !is_paid_or_taken(label, state, inventory)) {
        entry =
            label.gives != 0 || (inventory.in_hand >> label.spent_flag & 1) ? Entry::eventful : Entry::barred;
    }
    return entry == Entry::free && (label.ends || label.may_wait) ? Entry::eventful : entry;
}

GraphTask::Entry GraphTask::complex_entry(VertexId vertex, State state) const {
    const Node* node = graph->places[vertex].node;
    const Graph::Case& one = graph->cases[vertex];
    const Edge* edge = node != nullptr ? source->edge_into(*node, state) : nullptr;
    if (node != nullptr && (edge == nullptr || !edge->has_outcome_of(*one.edge))) return Entry::barred;
    const bool changes = edge != nullptr && source->changes(*edge, state);
    if (one.ahead != nullptr) {
        if (changes) {
            trial_.assign(state.begin(), state.end());
            source->apply(*edge, trial_);
        }
        if ((source->edge_into(*one.ahead, changes ? trial_ : state) != nullptr) != one.slides_on)
            return Entry::barred;
    }
    return changes ? Entry::eventful : Entry::free;
}

bool GraphTask::apply(MutableState state, int walker, VertexId vertex) const {
    assert(entry(vertex, state, inventory(state)) == Entry::eventful);
    const Label& label = labels[vertex];
    const Node* node = graph->places[vertex].node;
    if (label.is_complex && node != nullptr) {
        source->apply(*source->edge_into(*node, state), state);
    } else if (label.marker != no_marker &&
               !is_paid_or_taken(label, state,
                                 label.may_wait ? inventory(state) : Inventory{0, every_flag})) {
        // The counter of keys in hand is kept up too, since a slide towards one of the doors reads it.
        source->apply(source->edges_of(*node)[label.gives == 0], state);
    }
    state[0] |= label.gives;
    for (int earlier = 0; earlier < walker && walkers_take_turns; ++earlier)
        Task::set_position(state, earlier, starts[earlier]);
    Task::set_position(state, walker, vertex);
    return ends_at_exit ? label.ends : source->meets_goal(state);
}

}  // namespace keymaze
