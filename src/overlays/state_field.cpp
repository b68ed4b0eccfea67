// Distance fields: Dijkstra's search backwards from the goal, through every state of a task that has few.

#include "base/strings.hpp"
#include "graph/macro_moves.hpp"
#include "keymaze/array.hpp"
#include "mechanics/compile.hpp"
#include "mechanics/one_key_maze.hpp"
#include "overlays/fields.hpp"
#include "search/bucket_queue.hpp"

namespace keymaze {
namespace {

Task compile_with_few_facts(const Rules& rules, std::vector<Fact>& facts) {
    if (rules.census.starts > 1) throw Error("a distance field needs one walker");
    if (rules.maze.involves_crates()) throw Error("a distance field is not for a maze with crates or plates");
    Task task = compile(rules, &facts);
    if (facts.size() > most_facts)
        throw Error(concat("a distance field has a limit of ", most_facts, " things that change"));
    return task;
}

class StateField {
public:
    explicit StateField(const Rules& rules) : rules_(rules) {
        if (const int bits = task_.is_scripted() ? 24 : 28; (places_ << facts_.size()) > 1U << bits)
            throw Error(concat("a distance field has a limit of 2^", bits, " cells in all its layers"));
        costs_.assign(places_ << facts_.size(), queue_.never);
        if (within_limits([&] { list_moves(); })) throw Error("a slide is too long to follow");
        spread();
    }

    std::vector<std::int32_t> layer(std::size_t number) const {
        const MazeData& maze = rules_.maze;
        Wave wave(maze.open.width(), maze.open.height());
        const std::optional<PackedState> state = state_of(number);
        for (Index index = 0; state && index < maze.open.end(); ++index) {
            const Steps cost = maze.open.test(index) ? cost_in(*state, number, index) : queue_.never;
            if (cost == queue_.never) continue;
            if (cost > INT32_MAX) throw Error("a distance field has a limit of 2^31 steps");
            wave[maze.open.cell(index)] = static_cast<int>(cost);
        }
        return std::move(wave).release();
    }

    std::size_t layers() const { return std::size_t{1} << facts_.size(); }

private:
    struct Arc {
        std::uint32_t to, from, cost;
    };

    /// Nothing if the layer has paid for more locks than its keys allow, or has a variable out of its range.
    std::optional<PackedState> state_of(std::size_t layer) const {
        PackedState state = task_.first_state();
        for (const Fact& fact : facts_) {
            if (fact.sort >= Fact::floor) bit_of(fact).set(state, 0);
        }
        for (std::size_t i = 0; i < facts_.size(); ++i) {
            if (!(layer >> i & 1)) continue;
            if (!task_.holds(facts_[i].edge.guard, state)) return {};
            task_.apply(facts_[i].edge, state);
            if (facts_[i].sort != Fact::digit) continue;
            const VariableId number = task_.effects_of(facts_[i].edge)[0].variable;
            if (task_.value(state, number) > task_.variables[number].most) return {};
        }
        return state;
    }

    BitField bit_of(const Fact& fact) const {
        const std::span<const Effect> effects = task_.effects_of(fact.edge);
        return effects.empty() ? BitField(0, std::countr_zero(fact.edge.raises), 1)
                               : task_.variables[effects[0].variable].bits;
    }

    std::size_t layer_of(State state) const {
        std::size_t layer = 0;
        for (std::size_t i = 0; i < facts_.size(); ++i) {
            const int digit = facts_[i].sort == Fact::digit ? task_.effects_of(facts_[i].edge)[0].value : 1;
            layer |= std::size_t{(bit_of(facts_[i]).get(state) & digit) != 0} << i;
        }
        return layer;
    }

    /// A key, a door or an exit has the cost that is left once it has been entered, so that a policy can read
    /// that cost from the cell beside it. Whether its floor has crumbled plays no part in this. A cell with a
    /// script has the cost of a walker who stands there.
    Steps cost_in(const PackedState& state, std::size_t layer, Index index) const {
        if (task_.meets_goal(state)) return 0;
        const Node* node = task_.node_at(index);
        const Feature* feature = node != nullptr ? rules_.maze.feature_at(task_.open().cell(index)) : nullptr;
        const Purpose purpose = feature != nullptr ? rules_.purpose(*feature) : Purpose();
        if (purpose.transports || (task_.script_at(index) != nullptr && !purpose.ends) ||
            (purpose.gives == 0 && !purpose.is_barrier()))
            return costs_[layer * places_ + index];
        const BitField crumbled = rules_.maze.tread(index).crumbles()
                                      ? task_.variables[task_.properties_of(*node).marker].bits
                                      : BitField();
        PackedState after = state;
        crumbled.set(after, 0);
        const Edge* edge = task_.edge_into(*node, after);
        if (edge == nullptr) return queue_.never;
        if (task_.apply(*edge, after) || edge->destination.wins) return 0;
        crumbled.set(after, crumbled.get(state));
        return costs_[layer_of(after) * places_ + index];
    }

    void list_moves(const MoveTable& moves, std::uint32_t from, std::vector<GuardedMove>& guarded) {
        moves.for_each_step(from, [&](Direction way, const MoveTable::Probe& probe) {
            probe.sort == probe.fixed
                ? fixed_.push_back({static_cast<std::uint32_t>(probe.to), from, probe.cost})
                : guarded.push_back({from, {.direction = way}});
        });
        if (const Departure* departure = task_.departure_at(from))
            fixed_.push_back({first_hub_ + departure->hub, from, departure->cost});
    }

    /// With scripts, any move may depend on the layer.
    void list_scripted_moves(std::uint32_t from, std::vector<GuardedMove>& guarded) const {
        PackedState state = task_.first_state();
        Task::set_position(state, 0, from);
        task_.for_each_move(state, [&](Move move) { guarded.push_back({from, move}); });
    }

    void list_moves() {
        std::vector<GuardedMove> guarded;
        std::optional<MoveTable> moves;
        if (!task_.is_scripted()) moves.emplace(task_);
        for (std::uint32_t from = 0; from < task_.open().end(); ++from) {
            if (task_.open().test(from))
                moves ? list_moves(*moves, from, guarded) : list_scripted_moves(from, guarded);
        }
        for (std::uint32_t hub = 0; hub < task_.hubs.size(); ++hub) {
            for (const std::uint32_t stop : task_.hubs[hub]) fixed_.push_back({stop, first_hub_ + hub, 0});
        }
        for (std::size_t layer = 0; layer < layers(); ++layer) {
            if (const auto state = state_of(layer)) play(guarded, *state, layer);
        }
        std::ranges::sort(fixed_, {}, &Arc::to);
        std::ranges::sort(guarded_, {}, &Arc::to);
    }

    void play(std::span<const GuardedMove> guarded, const PackedState& state, std::size_t layer) {
        for (PackedState next; const auto [from, move] : guarded) {
            Task::set_position(next = state, 0, from);
            const std::optional<Outcome> outcome = task_.play(next, move);
            if (!outcome) continue;
            const std::uint32_t spot = layer * places_ + from,
                                to = layer_of(next) * places_ + Task::position(next, 0);
            outcome->wins ? reach(spot, outcome->cost)
                          : guarded_.push_back({to, spot, static_cast<std::uint32_t>(outcome->cost)});
        }
    }

    void reach(std::uint32_t spot, Steps cost) {
        if (cost < costs_[spot]) queue_.bucket(costs_[spot] = cost).push_back(spot);
    }

    void spread() {
        std::vector<std::uint32_t> spots;
        for (Steps cost = 0; (cost = queue_.next()) != queue_.never;) {
            queue_.take(cost, spots);
            for (const std::uint32_t spot : spots) {
                if (costs_[spot] != cost) continue;
                const std::uint32_t place = spot % places_;
                for (const Arc& arc : std::ranges::equal_range(fixed_, place, {}, &Arc::to))
                    reach(spot - place + arc.from, cost + arc.cost);
                for (const Arc& arc : std::ranges::equal_range(guarded_, spot, {}, &Arc::to))
                    reach(arc.from, cost + arc.cost);
            }
        }
    }

    const Rules& rules_;
    std::vector<Fact> facts_;
    const Task task_ = compile_with_few_facts(rules_, facts_);
    std::uint32_t first_hub_ = task_.open().end();
    std::size_t places_ = first_hub_ + task_.hubs.size();
    std::vector<Arc> fixed_;    ///< Between places, the same in every layer.
    std::vector<Arc> guarded_;  ///< Between spots: a layer times the places, plus a place.
    std::vector<Steps> costs_;  ///< By spot.
    BucketQueue<std::uint32_t> queue_;
};

}  // namespace

std::vector<std::vector<std::int32_t>> distance_field(const Maze& maze) {
    const Rules rules(maze.data());
    std::vector<std::vector<std::int32_t>> layers;
    if (is_one_key_maze(rules)) {
        for (Wave& wave : steps_to_goal(rules)) layers.push_back(std::move(wave).release());
        return layers;
    }
    const StateField field(rules);
    for (std::size_t layer = 0; layer < field.layers(); ++layer) layers.push_back(field.layer(layer));
    if (layers.size() == 1) layers.push_back(layers[0]);
    return layers;
}

std::vector<std::string> field_facts(const Maze& maze) {
    const Rules rules(maze.data());
    std::vector<std::string> names;
    std::vector<Fact> facts;
    compile_with_few_facts(rules, facts);
    names.reserve(facts.size());
    for (Fact& fact : facts) names.push_back(std::move(fact.name));
    return names;
}

}  // namespace keymaze
