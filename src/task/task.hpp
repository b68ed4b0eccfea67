#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "grid/cell_ranks.hpp"
#include "task/crates.hpp"
#include "task/passage.hpp"
#include "task/properties.hpp"
#include "task/route.hpp"
#include "task/scripts.hpp"

namespace keymaze {

class Areas;
class CrateReach;

/// A *hub* joins some cells, which are its *stops*. A walker in a departure cell may choose to jump to any
/// stop of that cell's hub but the one that it is on. A jump has no guard and no effect.
///
/// Departures are run-length encoded. This one holds for each departure cell from `first_cell` on, in reading
/// order, until the `first_cell` of the next.
struct Departure {
    std::uint32_t first_cell, hub, cost;
};

struct Outcome {
    Steps cost = 0;
    bool wins = false;
    bool pushes = false;
};

/// A planning task on a grid: variables, edges with guards and effects, a first state and a goal. Every
/// mechanic is compiled to this, and the searches know nothing else. Plain steps are not listed as edges: a
/// walker may step between any two open cells that touch, as far as their passages allow.
///
/// Change the public fields as you like, and then call `seal`. A task is for one thread at a time.
class Task {
public:
    std::shared_ptr<const BitGrid> grid;                   ///< Set where there is no wall.
    std::shared_ptr<const std::vector<Passage>> passages;  ///< By cell. Null if all are plain.
    Passage worst_passage;      ///< It has every restriction that any passage has, and the greatest cost.
    std::vector<Index> starts;  ///< By walker.
    bool has_diagonals = false;
    /// A diagonal step may pass at most `corners` walls of this grid, which no reduction changes.
    std::shared_ptr<const BitGrid> drawn_grid;
    int corners = 2;

    std::vector<Variable> variables;
    FlagSet first_flags = 0;
    std::vector<Node> nodes;  ///< In reading order.
    std::vector<Edge> edges;
    std::vector<Condition> conditions;
    std::vector<Effect> effects;
    /// If there is one, the task is won as soon as it holds, and no edge `wins`.
    std::optional<Guard> goal;

    BitGrid departure_cells;                       ///< Has no size if there are no departures.
    std::vector<Departure> departures;             ///< In reading order.
    std::vector<std::vector<std::uint32_t>> hubs;  ///< The stops of each, in reading order.

    Scripts scripts;
    Crates crates;

    /// Lays out the states, and computes the properties. Linear in the nodes and the variables.
    void seal();
    Properties properties;
    bool is_reduced = false;  ///< Whether `reduce` has seen it, with this first state.

    const BitGrid& open() const { return *grid; }
    Passage passage(Index cell) const { return passages_ != nullptr ? passages_[cell] : Passage(); }
    /// Whether every move costs 1, goes to the next cell, and can be made backwards.
    bool has_plain_steps() const { return properties.is_undirected && !passages; }
    /// Whether there is nothing but keys and doors, on a grid of plain steps.
    bool is_plain_keys_and_doors() const { return properties.is_keys_and_doors && has_plain_steps(); }
    bool is_scripted() const { return !scripts.is_empty() || !crates.is_empty(); }
    /// The directions in which a walker may step.
    std::span<const Direction> ways() const {
        return std::span(eight_directions).first(has_diagonals ? 8 : 4);
    }
    bool clears_corners(Index from, Direction way) const {
        return is_straight(way) || corners == 2 || drawn_grid->count_walls_beside(from, way) <= corners;
    }
    /// Whether the grid allows a step. The node that it enters may still refuse it.
    bool allows(Index from, Direction way) const {
        const Index to = from + grid->offset(way);
        return grid->test(to) && passage(from).may_leave(way) && passage(to).may_enter(way) &&
               clears_corners(from, way);
    }
    /// Whether a walker who has entered a cell goes on, unless a node refuses it.
    bool carries_on(Index cell, Direction way) const {
        return passage(cell).carries_on() && allows(cell, way);
    }
    /// Sets the cells whose passages pass a test, in a grid of this size.
    void mark_passages(BitGrid& cells, const auto& test) const {
        for (Index at = 0; passages && at < passages->size(); at += 64) {
            std::array<std::uint8_t, 64> passes{};
            std::ranges::transform(
                std::span(*passages).subspan(at, std::min<std::size_t>(64, passages->size() - at)),
                passes.begin(), test);
            cells.merge_at(at, lowest_bits_of(passes));
        }
    }
    void mark_unwalkable_cells(BitGrid& cells) const {
        if (!worst_passage.is_walkable())
            mark_passages(cells, [](Passage one) { return !one.is_walkable(); });
    }
    /// Calls `visit` with each cell in which a walker may be put without a step: at the start, or by a
    /// portal.
    void for_each_arrival(const auto& visit) const {
        std::ranges::for_each(starts, visit);
        if (properties.is_undirected) return;
        for (const auto& stops : hubs) std::ranges::for_each(stops, visit);
        for (const Node& node : nodes) {
            for (const Edge& edge : edges_of(node)) {
                if (edge.destination.sends_to != 0) visit(edge.destination.sends_to);
            }
        }
    }
    /// Computed on the first call after `seal`.
    const std::shared_ptr<const Areas>& areas() const;
    const CrateReach& crate_reach() const;

    const Node* node_at(Index cell) const {
        return node_ranks_.contains(cell) ? &nodes[node_ranks_[cell]] : nullptr;
    }
    const ScriptedCell* script_at(Index cell) const {
        return !scripts.cells.empty() && script_ranks_.contains(cell) ? &scripts.cells[script_ranks_[cell]]
                                                                      : nullptr;
    }
    std::uint32_t stage_of(const ScriptedCell& cell, State state) const {
        return scripts.chains[cell.chain].size() > 1 ? value(state, cell.stage) : 0;
    }
    const Departure* departure_at(Index cell) const {
        if (departures.empty() || !departure_cells.test(cell)) return nullptr;
        return &*std::prev(std::ranges::upper_bound(departures, cell, {}, &Departure::first_cell));
    }
    void for_each_departure_cell(const auto& visit) const {
        if (!departures.empty()) departure_cells.for_each_cell(visit);
    }
    const NodeProperties& properties_of(const Node& node) const {
        return properties.nodes[&node - nodes.data()];
    }
    std::span<const Edge> edges_of(const Node& node) const {
        return {edges.data() + node.edges.first, node.edges.count};
    }
    std::span<Edge> edges_of(const Node& node) { return {edges.data() + node.edges.first, node.edges.count}; }
    std::span<const Condition> conditions_of(const Guard& guard) const {
        return {conditions.data() + guard.conditions.first, guard.conditions.count};
    }
    std::span<const Effect> effects_of(const Edge& edge) const {
        return {effects.data() + edge.effects.first, edge.effects.count};
    }
    /// Whether there may be a state in which the node cannot be entered.
    bool may_refuse(const Node& node) const {
        return node.edges.count == 0 || !edges_of(node).back().guard.is_empty();
    }
    /// Whether a node does no more to the state than to shut itself once it has been entered.
    bool only_wears_out(const Node& node) const {
        const VariableId marker = properties_of(node).marker;
        return marker != NodeProperties::no_marker && properties.uses[marker] == Use::single_use &&
               std::ranges::all_of(edges_of(node), [](const Edge& edge) {
                   return edge.raises == 0 && edge.effects.count == 1;
               });
    }

    // Each of these may reallocate the list that it adds to, so no span of that list may be held across the
    // call.
    void add_edge(Node& node, Edge edge) { append(edges, node.edges, edge); }
    void add_condition(Guard& guard, Condition condition) { append(conditions, guard.conditions, condition); }
    void add_effect(Edge& edge, Effect effect) { append(effects, edge.effects, effect); }
    VariableId add_variable(Variable variable) {
        variables.push_back(variable);
        return variables.size() - 1;
    }

    int walkers() const { return static_cast<int>(starts.size()); }
    const PackedState& first_state() const { return first_state_; }
    /// Makes a state the first one, and seals the task.
    void start_from(State state);
    /// A position is a cell here. A search on a graph keeps the number of a vertex in the same bits.
    static std::uint32_t position(State state, int walker) {
        return state[1 + walker / 2] >> 32 * (walker % 2);
    }
    static void set_position(MutableState state, int walker, std::uint32_t to) {
        state[1 + walker / 2] ^= std::uint64_t{position(state, walker) ^ to} << 32 * (walker % 2);
    }
    std::int64_t value(State state, VariableId variable) const { return variables[variable].bits.get(state); }

    bool holds(const Condition& condition, State state) const {
        return condition.admits(value(state, condition.variable));
    }
    bool holds(const Guard& guard, State state) const {
        return (guard.flags & ~flags_of(state)) == 0 &&
               std::ranges::all_of(conditions_of(guard),
                                   [&](const Condition& one) { return holds(one, state); });
    }
    /// Whether a guard cannot hold for as long as one variable keeps to a range.
    bool fails_within(const Guard& guard, const Condition& range) const {
        return std::ranges::any_of(conditions_of(guard), [&](const Condition& one) {
            return one.variable == range.variable && (one.least > range.most || one.most < range.least);
        });
    }
    bool meets_goal(State state) const { return goal && holds(*goal, state); }
    /// The edge that a walker takes into a node, or null if it cannot enter.
    const Edge* edge_into(const Node& node, State state) const {
        for (const Edge& edge : edges_of(node)) {
            if (holds(edge.guard, state)) return &edge;
        }
        return nullptr;
    }
    std::int64_t evaluate(const Formula& formula, State state, Index cell) const {
        return formula.evaluate([&](const Formula& leaf) -> std::int64_t {
            if (leaf.op == Formula::Op::variable) return value(state, leaf.value);
            return leaf.op == Formula::Op::flag ? static_cast<std::int64_t>(flags_of(state) >> leaf.value & 1)
                                                : scripts.coordinate(leaf, cell);
        });
    }
    /// False, with only some of them done, if one would take its variable out of range.
    bool assign(std::span<const Assignment> assignments, MutableState state, Index cell) const;
    /// The crate in a cell, or null. Linear in the crates.
    const Crates::Piece* crate_at(State state, Index cell) const {
        const auto found = std::ranges::find(crates.pieces, cell, [&](const Crates::Piece& one) {
            return static_cast<Index>(value(state, one.cell));
        });
        return found != crates.pieces.end() ? &*found : nullptr;
    }
    /// Sets the gauges, after a walker or a crate has moved.
    void read_plates(MutableState state) const;
    /// After crates have moved: puts like ones in order, and sets all that follows from their cells.
    void settle_crates(MutableState state) const;
    /// Pushes the row of crates that a walker steps into, and puts the walker in the first one's cell. False,
    /// with the state of no more use, if that is illegal.
    bool push(MutableState state, int walker, Direction way) const;
    /// A cell that a crate has filled is left as plain floor is.
    bool may_leave(State state, Index cell, Direction way) const;
    bool changes(const Edge& edge, State state) const;
    void apply(const Effect& effect, MutableState state) const;
    /// Applies the effects of an edge, and says whether they have met the goal.
    bool apply(const Edge& edge, MutableState state) const;

    /// Plays a move if it is legal, and otherwise leaves the state alone. It adds the nodes that it enters to
    /// `entered`, if that is given and the task has no scripts. Throws `LimitReached` for a slide that is too
    /// long to follow.
    std::optional<Outcome> play(MutableState state, Move move,
                                std::vector<const Node*>* entered = nullptr) const;
    /// Calls `visit` with each move that may be legal in a state.
    void for_each_move(State state, const auto& visit) const {
        for (std::uint8_t walker = 0; walker < static_cast<std::uint8_t>(walkers()); ++walker) {
            for (const Direction way : ways()) visit(Move{walker, way});
            if (scripts.may_wait) visit(Move{walker, in_place});
            const Departure* departure = departure_at(position(state, walker));
            for (std::uint32_t stop = 1; departure != nullptr && stop <= hubs[departure->hub].size(); ++stop)
                visit(Move{walker, left, stop});
        }
    }
    /// The cheapest move from one state to another, or else the cheapest that wins, with its cost. There must
    /// be one.
    std::pair<Move, Steps> cheapest_move(State from, std::optional<State> to) const;
    /// The state after a legal route from the first state.
    PackedState state_after(std::string_view route) const;

private:
    /// Slices may share items, so one that is not at the end of its list is copied there before it grows.
    template <class Item>
    static void append(std::vector<Item>& items, Slice& slice, Item item) {
        if (slice.first + slice.count != items.size()) {
            const std::uint32_t first = std::exchange(slice.first, items.size());
            for (std::uint32_t i = 0; i < slice.count; ++i) items.push_back(Item(items[first + i]));
        }
        items.push_back(item);
        ++slice.count;
    }

    void lay_out_states();
    void mark_edges_to_goal();
    std::optional<Outcome> jump(MutableState state, Move move) const;
    std::optional<Outcome> play_with_scripts(MutableState state, Move move) const;

    CellRanks node_ranks_, script_ranks_;
    mutable PackedState trial_;          ///< A scripted move may turn out to be illegal when it is half done.
    const Passage* passages_ = nullptr;  ///< Saves the searches two loads.
    PackedState first_state_;
    mutable std::shared_ptr<const Areas> areas_;
    mutable std::shared_ptr<const CrateReach> crate_reach_;
    /// The task that `crate_reach_` was made for, since a copy of that needs its own.
    mutable const Task* crate_reach_owner_ = nullptr;
};

}  // namespace keymaze
