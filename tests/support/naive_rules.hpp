// One move, by docs/mechanics.md alone.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <set>
#include <vector>

#include "keymaze/maze.hpp"
#include "keymaze/parts.hpp"
#include "support/naive.hpp"

namespace keymaze::naive {

struct State {
    std::array<std::int32_t, max_walkers> places{};
    /// A bit for each key picked up, spent lock opened, kind of switch flipped and cell crumbled.
    std::bitset<320> done{};
    bool won = false;

    bool operator==(const State&) const = default;
};

struct Move {
    int walker;
    char way;  ///< One of UDLR, or '[' for a jump.
    int stop = 0;
};

class Rules {
public:
    explicit Rules(const Maze& maze, const Changes& changes = {});

    State first;
    int walkers = 0;
    /// The things that some move has entered or pressed.
    mutable std::set<Cell> entered;

    /// Plays a move and gives its cost, if it is legal.
    std::optional<std::int64_t> play(State& state, Move move) const;
    /// How many jumps a walker might try.
    int count_stops(const State& state, int walker) const;

private:
    struct Square {
        const Feature* thing = nullptr;
        Behaviour behaviour{};
        Ground ground{};
        bool is_wall = true, is_unlocked = false;
        int own_bit = -1, crumbled_bit = -1, gate_bit = -1;
        std::vector<int> kind_bits{};  ///< Of a switch.
        std::vector<int> stops{};      ///< Of a portal.
    };

    int place_of(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
    int offset_of(char way) const {
        return (way == 'R') - (way == 'L') + ((way == 'D') - (way == 'U')) * stride_;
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
    bool may_step(const State& state, int from, char way) const;
    void press(State& state, const Square& lever) const;

    const Maze& maze_;
    Settings settings_ = maze_.settings();
    std::uint64_t on_a_start_ = take_apart(maze_).collected;
    bool has_goal_ = true;
    int stride_ = maze_.width() + 2;
    bool wants_exit_ = maze_.goal() != Goal::keys && maze_.goal() != Goal::all_keys;
    bool wants_each_key_ = maze_.goal() == Goal::all_keys || maze_.goal() == Goal::all_keys_then_exit;
    std::vector<Square> squares_;
    std::map<std::string, int> bits_;
    std::map<Kind, std::vector<const Square*>> keys_;
    std::map<Kind, std::map<int, int>> spent_locks_;  ///< Their bits, and what they take.
};

}  // namespace keymaze::naive
