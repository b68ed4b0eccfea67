// Distance fields: Dijkstra's search backwards from the goal, through every state of a game that has few.

#include "analysis/fields.hpp"
#include "base/strings.hpp"
#include "keymaze/array.hpp"
#include "search/bucket_queue.hpp"
#include "solve/one_key/one_key.hpp"
#include "solve/quiet/ports.hpp"

namespace keymaze {
namespace {

std::vector<Game::Fact> few_facts(const Game& game) {
    constexpr std::size_t most_facts = 12;
    if (game.walkers() > 1) throw Error("a distance field needs one walker");
    std::vector<Game::Fact> facts = game.facts(most_facts);
    if (facts.size() > most_facts)
        throw Error(concat("a distance field has a limit of ", most_facts, " things that change"));
    return facts;
}

class StateField {
public:
    explicit StateField(const Rules& rules) : game_(rules) {
        if ((places_ << facts_.size()) > 1 << 28)
            throw Error("a distance field has a limit of 2^28 cells in all its layers");
        costs_.assign(places_ << facts_.size(), queue_.never);
        list_moves();
        spread();
    }

    std::vector<std::int32_t> layer(std::size_t number) const {
        const MazeData& maze = game_.maze;
        Wave wave(maze.open.width(), maze.open.height());
        const std::optional<Words> state = state_of(number);
        for (Game::Index index = 0; state && index < maze.open.end(); ++index) {
            const Steps cost = maze.open.test(index) ? cost_in(*state, number, index) : queue_.never;
            if (cost == queue_.never) continue;
            if (cost > INT32_MAX) throw Error("a distance field has a limit of 2^31 steps");
            wave[maze.open.cell(index)] = static_cast<int>(cost);
        }
        return std::move(wave).release();
    }

    std::size_t layers() const { return std::size_t{1} << facts_.size(); }

private:
    using Words = std::vector<std::uint64_t>;

    struct Arc {
        std::uint32_t to, from, cost;
    };

    std::optional<Words> state_of(std::size_t layer) const {
        Words state(game_.first_state().size());
        for (std::size_t i = 0; i < facts_.size(); ++i) {
            if ((layer >> i & 1) && !game_.assume(state, facts_[i])) return {};
        }
        return state;
    }

    std::size_t layer_of(State state) const {
        std::size_t layer = 0;
        for (std::size_t i = 0; i < facts_.size(); ++i) layer |= facts_[i].bit.get(state) << i;
        return layer;
    }

    /// A key, a door or an exit has the cost that is left once it has been entered, so that a policy can read
    /// it from the cell beside.
    Steps cost_in(const Words& state, std::size_t layer, Game::Index index) const {
        if (!game_.rules.ends_at_exit && game_.has_wanted_keys(state)) return 0;
        const Feature* feature = game_.feature_at(index);
        const Effect effect = feature != nullptr ? game_.rules.effect(*feature) : Effect();
        if (effect.ends && game_.is_shut_gate(state, *feature)) return queue_.never;
        if (effect.transports || (effect.gives == 0 && !effect.is_barrier()))
            return costs_[layer * places_ + index];
        Words after = state;
        const std::optional<bool> wins = game_.arrive(after, *feature);
        return !wins ? queue_.never : *wins ? 0 : costs_[layer_of(after) * places_ + index];
    }

    void list_moves() {
        std::vector<Port> ports;
        for (std::uint32_t from = 0; from < game_.maze.open.end(); ++from) {
            if (!game_.maze.open.test(from)) continue;
            terrain_.for_each_step(from, [&](Direction way, const Game::Probe& probe) {
                probe.sort == probe.quiet
                    ? quiet_.push_back({static_cast<std::uint32_t>(probe.to), from, probe.cost})
                    : ports.push_back({from, {.direction = way}});
            });
            if (const auto jumps = game_.jumps_at(from))
                quiet_.push_back({first_link_ + jumps->link, from, jumps->cost});
        }
        for (std::uint32_t link = 0; link < game_.links.link_count(); ++link) {
            for (const std::uint32_t stop : game_.links.stops(link))
                quiet_.push_back({stop, first_link_ + link, 0});
        }
        for (std::size_t layer = 0; layer < layers(); ++layer) {
            if (const auto state = state_of(layer)) play(ports, *state, layer);
        }
        std::ranges::sort(quiet_, {}, &Arc::to);
        std::ranges::sort(active_, {}, &Arc::to);
    }

    void play(std::span<const Port> ports, const Words& state, std::size_t layer) {
        for (Words next; const auto [from, move] : ports) {
            game_.place(next = state, 0, from);
            const std::optional<Game::Outcome> outcome = game_.play(next, move);
            if (!outcome) continue;
            const std::uint32_t spot = layer * places_ + from,
                                to = layer_of(next) * places_ + game_.position(next, 0);
            outcome->wins ? reach(spot, outcome->cost)
                          : active_.push_back({to, spot, static_cast<std::uint32_t>(outcome->cost)});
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
                for (const Arc& arc : std::ranges::equal_range(quiet_, place, {}, &Arc::to))
                    reach(spot - place + arc.from, cost + arc.cost);
                for (const Arc& arc : std::ranges::equal_range(active_, spot, {}, &Arc::to))
                    reach(arc.from, cost + arc.cost);
            }
        }
    }

    Game game_;
    std::vector<Game::Fact> facts_ = few_facts(game_);
    Terrain terrain_{game_};
    std::uint32_t first_link_ = game_.maze.open.end();
    std::size_t places_ = first_link_ + game_.links.link_count();
    std::vector<Arc> quiet_;    ///< Between places, the same in every layer.
    std::vector<Arc> active_;   ///< Between spots: a layer times the places, plus a place.
    std::vector<Steps> costs_;  ///< By spot.
    BucketQueue<std::uint32_t> queue_;
};

}  // namespace

std::vector<std::vector<std::int32_t>> distance_field(const Maze& maze) {
    const Rules rules(maze.data());
    std::vector<std::vector<std::int32_t>> layers;
    if (rules.traits.has(OneKeySolver::needs)) {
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
    for (Game::Fact& fact : few_facts(Game(rules))) names.push_back(std::move(fact.name));
    return names;
}

}  // namespace keymaze
