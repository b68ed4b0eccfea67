#pragma once

#include <cstdint>
#include <vector>

#include "task/edge.hpp"

namespace keymaze {

class Task;

/// How the guards and effects of a task use a variable. A variable that fits no pattern is `arbitrary`.
enum class Use : std::uint8_t {
    arbitrary,
    /// It makes edges happen at most once: each edge that asks for 0 sets it to 1, and nothing else changes
    /// it.
    marker,
    /// A marker that every edge of one node asks to be 0, so that the cell can be entered only once.
    single_use,
    /// It is raised by edges that happen once, and guards only ask for it to be high enough.
    rising_counter,
    /// Like a rising counter, but each edge that asks for an amount happens once and takes that amount away.
    spent_counter,
    /// See `Variable::only_prunes`.
    pruning,
};

/// What a search may assume of one node.
struct NodeProperties {
    static constexpr VariableId no_marker = ~0U;

    /// How the node treats the *inventory*, which is the flags, markers and counters. Each of the last three
    /// sorts is safer than the one before it, and the code compares them so.
    enum Sort : std::uint8_t {
        irregular,
        /// A door that uses up keys. Its second edge pays from a spent counter and sets `marker`. Its first
        /// edge is open once that marker is set.
        toll,
        /// Once it can be entered it always can, and what it gives never harms: a kept key's door, or an
        /// exit.
        lock,
        /// It can always be entered, it leaves the walker in its cell, and what it gives never harms: a key.
        pickup,
    } sort = irregular;
    bool reads_arbitrary = false, writes_arbitrary = false;
    bool is_fixed =
        false;  ///< It does the same in every state and changes no variable, as a plain portal does.
    VariableId marker = no_marker;  ///< Of a toll, of a key that will be used up, or of a single-use cell.

    /// Whether it is no more than a key, a door or an exit. The next four fields then say all that it does.
    bool is_simple = false;
    bool wins = false;
    FlagSet needs = 0;   ///< The flags that must be true, other than `spends`.
    FlagSet gives = 0;   ///< One flag at most.
    FlagSet spends = 0;  ///< The flag of the keys of which it uses one up.
};

/// What a search may assume of a task. All of it is computed from the guards and effects, and whatever fits
/// no known pattern counts against the task, so a new mechanic can make a search slow but not wrong.
struct Properties {
    void compute(const Task& task);

    std::vector<Use> uses;              ///< By variable.
    std::vector<NodeProperties> nodes;  ///< By node.

    /// The flags that the heuristics follow. No edge raises two of them, and none is true at first.
    FlagSet tracked = 0;
    FlagSet read = 0, raised = 0;  ///< By any guard, and by any edge.
    FlagSet spent =
        0;  ///< The flags whose keys are used up, where all those keys and their doors are simple.
    std::size_t complex_nodes = 0, guarded_nodes = 0, single_use_cells = 0;

    bool has_slides = false, has_bumps = false;
    /// Each move goes straight to the next cell, and the grid allows the move back.
    bool is_undirected = true;
    /// Every node is a key, a door or an exit, or else is fixed, and the goal asks only for flags.
    bool is_keys_and_doors = true;
    /// No effect can ever shut a way that was open.
    bool is_monotone = true;
};

}  // namespace keymaze
