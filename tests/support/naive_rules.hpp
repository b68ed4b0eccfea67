// One move, by docs/mechanics.md, docs/own-rules.md and docs/crates.md alone.
#pragma once

#include <array>
#include <bitset>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "keymaze/maze.hpp"
#include "keymaze/parts.hpp"
#include "support/naive.hpp"
#include "support/naive_formulas.hpp"

namespace keymaze::naive {

struct State {
    std::array<std::int32_t, max_walkers> places{};
    /// A bit for each key picked up, spent lock opened, kind of switch flipped and cell crumbled.
    std::bitset<320> done{};
    /// Each variable, and for each cell that may become another the number of its new rule, or 0.
    std::vector<std::int64_t> values{};
    std::vector<std::int32_t> crates{};  ///< Their places, or -1.
    bool won = false;

    bool operator==(const State&) const = default;
};

struct Move {
    int walker;
    std::string way;  ///< Such as "U" or "UL"; "." for a wait, and "[" for a jump.
    int stop = 0;
};

class Rules {
public:
    explicit Rules(const Maze& maze, const Changes& changes = {});

    State first;
    int walkers = 0;
    std::vector<std::string> ways{"U", "D", "L", "R"};
    /// The things that some move has entered or pressed.
    mutable std::set<Cell> entered;

    /// Plays a move and gives its cost, if it is legal. If not, the state is of no more use.
    std::optional<std::int64_t> play(State& state, const Move& move) const;
    /// What a push adds to a cost where the pushes are counted. It is more than any route costs.
    static constexpr std::int64_t push_weight = std::int64_t{1} << 44;
    std::int64_t steps_of(std::int64_t cost) const {
        return settings_.count == Count::pushes ? cost / push_weight : cost;
    }
    /// How many jumps a walker might try.
    int count_stops(const State& state, int walker) const;

private:
    using Effects = std::vector<std::pair<std::string, Expression>>;

    struct Square {
        const Feature* thing = nullptr;
        Behaviour behaviour{};
        Ground ground{};
        bool is_wall = true, is_unlocked = false;
        int own_bit = -1, crumbled_bit = -1, gate_bit = -1;
        std::vector<int> kind_bits{};  ///< Of a switch.
        std::vector<int> stops{};      ///< Of a portal.
        Expression condition{}, deadly{}, slippery{};
        Effects effects{};
        int own_value = -1, becomes = 0;
    };

    int place_of(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
    int offset_of(std::string_view letters) const {
        int offset = 0;
        for (const char way : letters)
            offset += (way == 'R') - (way == 'L') + ((way == 'D') - (way == 'U')) * stride_;
        return offset;
    }
    int bit_for(const std::string& name);
    void add_thing(const Feature& thing);
    void apply(const Changes& changes);
    std::vector<int> stops_of(const Square& portal) const;

    std::int64_t worth_picked(const State& state, Kind kind) const;
    bool has_all(const State& state, Kind kind) const;
    bool has_goal_keys(const State& state) const;
    bool may_pick_up(const State& state, Kind kind) const;
    bool is_open(const State& state, const Square& lock) const;
    std::int64_t in_hand(const State& state, Kind kind) const;
    bool may_step(const State& state, int from, const std::string& way) const;
    void press(State& state, const Square& lever) const;
    std::optional<std::int64_t> walk(State& state, std::int32_t& place, std::string way,
                                     bool& restores) const;

    // These are in naive_own_rules.cpp.
    void add_own_rules();
    int rule_named(const std::string& name);
    void read_script(Square& square);
    /// A cell as it is now.
    const Square& square_at(const State& state, int place) const {
        const int value = squares_[place].own_value;
        return value >= 0 && state.values[value] != 0 ? new_rules_[state.values[value] - 1] : squares_[place];
    }
    std::int64_t value_of(const Expression& expression, const State& state, int place) const;
    bool holds(const Expression& condition, const State& state, int place, bool usual) const {
        return condition ? value_of(condition, state, place) != 0 : usual;
    }
    bool assign(const Effects& effects, State& state, int place) const;
    /// Does a cell's `do` and `becomes`. False if that is illegal.
    bool run_script(const Square& square, State& state, int place) const;
    static std::optional<std::string> sent_from(const Square& square, const std::string& way);

    // These are in naive_crates.cpp.
    void add_crates();
    static int crate_at(const State& state, int place) {
        const auto found = std::ranges::find(state.crates, place);
        return found == state.crates.end() ? -1 : static_cast<int>(found - state.crates.begin());
    }
    bool is_taken(const State& state, int place) const;
    /// How many plates of a kind of switch are held, or whether its switches have flipped it.
    std::int64_t level_of(const State& state, int bit) const;
    bool is_shut(const State& state, const Square& gate) const;
    bool are_crates_placed(const State& state) const;
    bool may_leave(const State& state, int from, const std::string& way) const;
    CrateFate fate_of(const State& state, int from, const std::string& way) const;
    void move_crate(State& state, int crate, int to, CrateFate fate) const;
    /// Moves the crates and then the walker. False if that is illegal.
    bool push(State& state, std::int32_t& place, std::string way) const;

    const Maze& maze_;
    Settings settings_ = maze_.settings();
    std::uint64_t on_a_start_ = take_apart(maze_).collected;
    bool has_goal_ = true, has_scripts_ = !take_apart(maze_).scripts.empty() || !settings_.each_move.empty();
    int stride_ = maze_.width() + 2;
    bool wants_exit_ =
        maze_.goal() != Goal::keys && maze_.goal() != Goal::all_keys && maze_.goal() != Goal::crates;
    bool wants_crates_ = maze_.goal() == Goal::crates || maze_.goal() == Goal::crates_then_exit;
    bool wants_each_key_ = maze_.goal() == Goal::all_keys || maze_.goal() == Goal::all_keys_then_exit;
    std::vector<Square> squares_;
    std::deque<Square> new_rules_;
    int filled_rule_ = 0;
    std::map<int, std::vector<int>> plates_;  ///< Their places, by the bit of their kind.
    std::map<std::string, int> bits_, rule_numbers_, variables_;
    Effects each_move_ = effects_of(settings_.each_move);
    std::map<Kind, std::vector<const Square*>> keys_;
    std::map<Kind, std::map<int, int>> spent_locks_;  ///< Their bits, and what they take.
};

}  // namespace keymaze::naive
