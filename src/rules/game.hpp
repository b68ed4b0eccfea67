#pragma once

#include <array>
#include <vector>

#include "grid/cell_ranks.hpp"
#include "keymaze/replay.hpp"
#include "level/links.hpp"
#include "rules/route.hpp"
#include "rules/rules.hpp"
#include "rules/state_layout.hpp"

namespace keymaze {

/// The rules as moves on packed states: the one place that says which move is legal and what it changes.
///
/// A cell is *active* if entering it can depend on the state or change it. A move that meets no such cell is
/// *quiet*: it is the same in every state, and changes only where its walker stands.
class Game {
public:
    using Index = BitGrid::Index;

    /// What a state keeps. A search wants as few states as will do; a replay, every event.
    enum class Memory : std::uint8_t { what_matters, everything };

    struct Outcome {
        Steps cost = 0;
        bool wins = false;
    };

    /// What a move did, or why it was refused.
    struct Account {
        std::vector<Step> steps;
        std::string refusal;
    };

    /// A step, as far as it is known without a state.
    struct Probe {
        enum Sort : std::uint8_t { illegal, quiet, active } sort = illegal;
        std::uint32_t cost = 0;  ///< Of a quiet one.
        Index to = 0;  ///< Where a quiet one ends. Of an active one: the cell that alone decides it, or 0.
    };

    /// The jumps that a walker may choose in a cell. All are quiet.
    struct Jumps {
        std::uint32_t link, cost;
    };

    /// The rules must outlive this. If `crumbling` is given, only those of the cells that crumble do.
    explicit Game(const Rules& its_rules, Memory memory = Memory::what_matters,
                  const BitGrid* crumbling = nullptr);

    const Rules& rules;
    const MazeData& maze = rules.maze;
    const Links links{maze};

    int walkers() const { return static_cast<int>(positions_.size()); }
    const std::vector<std::uint64_t>& first_state() const { return first_state_; }
    Index position(State state, int walker) const { return positions_[walker].get(state); }
    void place(MutableState state, int walker, Index index) const { positions_[walker].set(state, index); }

    std::int64_t keys_in_hand(State state, Kind kind) const;
    /// Whether a key has been picked up, or a lock opened, as far as states keep that.
    bool is_done(State state, const Feature& feature) const { return done_[feature.object].get(state); }
    bool has_collected(State state, int kind) const { return purses_[kind].picked.get(state) > 0; }
    bool has_crumbled(State state, Index index) const {
        return crumbling_.contains(index) && crumbled(crumbling_[index]).get(state);
    }
    /// From this word of a state on, each bit says whether a cell has crumbled.
    std::size_t first_crumbling_word() const { return first_crumbling_word_; }
    std::size_t crumbling_count() const { return crumbling_.size(); }
    bool is_flipped(State state, std::uint32_t circuit) const { return flipped_[circuit].get(state); }
    bool is_shut_gate(State state, const Feature& feature) const {
        return rules.has_gate(feature) &&
               is_flipped(state, links.circuits_of(feature)[0]) == maze.behaviour(feature).open;
    }
    /// Whether the goal has all the keys that it asks for.
    bool has_wanted_keys(State state) const;

    /// Plays a move, if it is legal. If not, the state is left alone.
    std::optional<Outcome> play(MutableState state, Move move, Account* account = nullptr) const;

    /// One bit of a state, but for where the walkers stand.
    struct Fact {
        std::string name;
        Variable bit;
        const Feature* feature = nullptr;  ///< The key or the lock that it counts, if it does.
    };
    /// The first `most` of them, and one more if there is one.
    std::vector<Fact> facts(std::size_t most) const;
    /// Makes a fact true, with the counts that follow from it. False if that spends keys that are not in
    /// hand.
    bool assume(MutableState state, const Fact& fact) const;
    /// As if a walker had just entered a key, a door or an exit. Nothing if it is shut, else whether that
    /// wins.
    std::optional<bool> arrive(MutableState state, const Feature& feature) const;

    /// Whether it is a key that `order` does not yet let be picked up.
    bool is_out_of_order(State state, const Feature& feature) const {
        return feature.role == Role::key && !is_in_order(state, feature);
    }
    /// Picks up every key, and opens each lock that would use some up.
    void open_every_lock(MutableState state) const;

    /// Makes the state after a legal route the first.
    void skip(std::string_view route);

    Probe probe(Index from, Direction way) const;
    std::optional<Jumps> jumps_at(Index index) const;

    const Feature* feature_at(Index index) const {
        return features_.contains(index) ? &maze.features[features_[index]] : nullptr;
    }
    /// Whether the cell holds a key that never bars the way.
    bool is_free_key(Index index) const {
        const Feature* key = feature_at(index);
        return key != nullptr && key->role == Role::key && maze.behaviour(*key).passable != false;
    }

    BitGrid active;  ///< With the solid switches that do anything.
    std::uint64_t active_count = 0;
    BitGrid sending, jumping;  ///< The portals that are forced, and those that are not.

private:
    friend class Optimism;

    enum class Obstacle : std::uint8_t { none, wall, leave, enter, crumbled, lock, goal, order, gate };

    /// The keys of one kind.
    struct Purse {
        Variable picked, used;  ///< Worth in all. Where keys are not counted, the first is just 0 or 1.
        std::int64_t held = 0, stock = 0;
        std::int64_t demand = 0;  ///< Once this much is picked up, more is of no use.
        KindSet after = 0;        ///< The kinds that `order` puts first.
        bool is_counted = false;
    };

    /// What came of entering a feature's cell.
    struct Entry {
        Step::Event event = Step::Event::none;
        bool is_open = true;
    };

    void take_stock(Memory memory);
    void lay_out(StateLayout& layout, Memory memory);
    bool is_active(const Feature& feature) const;
    Variable crumbled(std::uint32_t rank) const {
        return {first_crumbling_word_ + rank / 64, static_cast<int>(rank % 64), 1};
    }

    bool is_in_order(State state, const Feature& key) const;
    Obstacle why_shut(State state, const Feature& lock) const;
    Obstacle fixed_obstacle(Index from, Direction way) const;
    Obstacle obstacle(State state, Index from, Direction way) const;
    std::string explain(Obstacle obstacle, Cell from, Direction way) const;

    Entry enter(MutableState state, const Feature& feature) const;
    Step::Event pick_up(MutableState state, const Feature& key) const;
    void press(MutableState state, const Feature& lever) const;
    std::optional<Outcome> jump(MutableState state, Move move, Account* account) const;

    BitGrid smooth_;  ///< Ice with nothing else to it.
    CellRanks features_, crumbling_;
    std::uint32_t first_crumbling_word_ = 0;
    std::vector<Variable> positions_;
    std::vector<Variable> done_;     ///< By object.
    std::vector<Variable> flipped_;  ///< By circuit.
    std::array<Purse, max_kinds> purses_{};
    std::vector<std::uint64_t> first_state_;
};

inline Game::Obstacle Game::fixed_obstacle(Index from, Direction way) const {
    const Index to = from + maze.open.offset(way);
    if (!maze.open.test(to)) return Obstacle::wall;
    if (!maze.tread(from).may_leave(way)) return Obstacle::leave;
    return maze.tread(to).may_enter(way) ? Obstacle::none : Obstacle::enter;
}

inline Game::Probe Game::probe(Index from, Direction way) const {
    const std::ptrdiff_t offset = maze.open.offset(way);
    Index at = from + offset;
    // A solid switch leaves the walker where it was, so its cell alone does not decide the move.
    if (const Obstacle found = fixed_obstacle(from, way); found != Obstacle::none)
        return {found == Obstacle::wall && active.test(at) ? Probe::active : Probe::illegal};
    if (active.test(at)) return {Probe::active, 0, maze.tread(at).is_slippery() ? 0 : at};
    const std::uint32_t cost = maze.tread(at).cost();
    for (;; at += offset) {
        while (smooth_.test(at) && smooth_.test(at + offset)) at += offset;
        if (smooth_.test(at) && !maze.open.test(at + offset)) return {Probe::quiet, cost, at};
        const bool slides_on = maze.tread(at).is_slippery() && fixed_obstacle(at, way) == Obstacle::none;
        if (sending.test(at)) {
            const Feature& portal = *feature_at(at);
            const Behaviour& behaviour = maze.behaviour(portal);
            if (!slides_on || !behaviour.at_rest)
                return {Probe::quiet, cost + behaviour.jump_cost, links.target(portal)};
        }
        if (!slides_on) return {Probe::quiet, cost, at};
        if (active.test(at + offset)) return {Probe::active};
    }
}

}  // namespace keymaze
