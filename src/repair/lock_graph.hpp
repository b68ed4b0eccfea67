#pragma once

#include <bitset>

#include "repair/edits.hpp"

namespace keymaze::mending {

/// Numbers the connected pieces of a set of cells from 1, by straight steps. Other cells get 0.
std::vector<std::uint32_t> number_pieces(const BitGrid& cells, std::uint32_t& count);

/// A maze of keys and doors as a graph of *parts*: each cell of a lock or an exit is one, and so is each
/// region between them. An edit is tried on this in a few microseconds.
///
/// It assumes that every step can be undone. A player can then fetch each key of a region that has been
/// entered, so where in a region a key lies changes neither whether the level can be won nor whether it has a
/// trap, and a state is just the set of doors that keys were spent on.
class LockGraph {
public:
    using Parts = std::bitset<256>;
    using Part = std::uint32_t;

    struct Verdict {
        bool is_met = false;
        /// If it is not met: the parts that a player enters, in the dead end that was found or else in any
        /// state.
        Parts entered{};
    };

    /// Whether the maze has nothing but keys, doors, exits and costs, so that the assumption holds under any
    /// edit.
    static bool suits(const MazeData& maze);
    /// Nothing if it has too many parts or spent doors. `parts` gets the part of each cell, or 0 for a wall.
    static std::optional<LockGraph> of(const MazeData& maze, std::vector<Part>& parts);

    /// Both give nothing if there are too many ways to spend the keys.
    std::optional<Verdict> can_be_won() const { return explore(/*seeks_a_win=*/true); }
    /// This is met if the level can be finished whatever a player does.
    std::optional<Verdict> has_no_dead_end() const { return explore(/*seeks_a_win=*/false); }

    void move_key(Index cell, Part to) { std::ranges::find(keys_, cell, &Key::cell)->part = to; }
    void add_key(Kind kind, Part part) { keys_.push_back({0, part, static_cast<int>(kind), 1}); }
    void remove_lock(Part part);
    /// Adds a region that touches some parts.
    void join(const Parts& parts);

private:
    struct Key {
        Index cell;
        Part part;
        int kind;
        std::int64_t worth;
    };
    struct Lock {
        Part part;
        int kind;  ///< Or -1 for an exit that has none.
        std::int64_t needs;
        bool ends;
        bool is_spent;
        std::uint64_t bit;  ///< Of a spent door, in a state.
    };
    /// All that a player can do in one state without spending a key.
    struct Closure {
        Parts entered;
        std::uint64_t affordable = 0;  ///< The spent doors that could be opened next.
        bool wins = false, wins_for_good = false;
    };

    Closure close(std::uint64_t opened) const;
    std::optional<Verdict> explore(bool seeks_a_win) const;

    const MazeData* maze_ = nullptr;
    std::vector<Parts> beside_;
    std::vector<Key> keys_;
    std::vector<Lock> locks_;
    Parts starts_, free_;
};

}  // namespace keymaze::mending
