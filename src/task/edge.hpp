#pragma once

#include <cstdint>
#include <limits>

#include "task/state.hpp"

namespace keymaze {

using Index = BitGrid::Index;
using VariableId = std::uint32_t;

/// A number in the state, from 0 to `most`.
struct Variable {
    std::int64_t first = 0, most = 0;
    /// Set where a reduction has added the variable only to skip effects that can no longer matter.
    bool only_prunes = false;
    BitField bits{};
};

/// Holds if the variable's value is from `least` to `most`.
struct Condition {
    static constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

    VariableId variable;
    std::int64_t least = 0, most = unbounded;

    static Condition equal(VariableId variable, std::int64_t value) { return {variable, value, value}; }
    bool admits(std::int64_t value) const { return least <= value && value <= most; }
    friend bool operator==(const Condition&, const Condition&) = default;
};

struct Effect {
    enum Operation : std::uint8_t { set, add, flip };

    VariableId variable;
    Operation operation;
    std::int32_t value = 0;

    std::int64_t applied_to(std::int64_t before) const {
        return operation == set ? value : operation == add ? before + value : before ^ 1;
    }
    friend bool operator==(const Effect&, const Effect&) = default;
};

/// Some consecutive items of one of a task's lists.
struct Slice {
    std::uint32_t first = 0, count = 0;
};

/// Holds if all of its flags are true and all of its conditions hold.
struct Guard {
    FlagSet flags = 0;
    Slice conditions{};

    bool is_empty() const { return flags == 0 && conditions.count == 0; }
};

/// What becomes of a walker who has taken an edge. By default it is in the edge's cell, and can walk on.
struct Destination {
    std::uint32_t sends_to =
        0;                   ///< If not 0, the walker is put in this cell, which it does not thereby enter.
    std::uint32_t cost = 0;  ///< Of being sent there.
    bool wins = false;
    bool only_at_rest = false;  ///< A walker who is carried on out of the cell is not sent, and does not win.

    bool ends_the_move() const { return wins || sends_to != 0; }
    friend bool operator==(const Destination&, const Destination&) = default;
};

/// One way to enter a cell, from any side. A door that uses up a key has two: one whose guard is "opened =
/// 1", and one whose guard is "opened = 0 and keys >= 1" and whose effects are "opened := 1, keys -= 1".
struct Edge {
    Guard guard{};
    FlagSet raises = 0;
    Slice effects{};
    Destination destination{};
    bool may_meet_goal =
        false;  ///< Whether it changes anything that `Task::goal` reads. `Task::seal` sets it.

    /// Whether both raise the same flags and have the same destination. Their effects on variables may
    /// differ.
    bool has_outcome_of(const Edge& other) const {
        return raises == other.raises && destination == other.destination;
    }
    bool has_effects() const { return raises != 0 || effects.count != 0; }
};

/// A cell with edges. A walker who steps in takes the first edge whose guard holds, and cannot enter if there
/// is none. If the cell is a wall, the step is a *bump*: the edge is taken, and the walker stays where it
/// was.
struct Node {
    std::uint32_t cell;
    Slice edges{};
};

}  // namespace keymaze
