#pragma once

#include "graph/macro_moves.hpp"
#include "verify/cell_components.hpp"

namespace keymaze {

/// A quick verdict for a task in which a player can always get *home*: back to the start, with every switch
/// as it was at first, and without spending a key. In such a task no key can be left behind, so each may as
/// well be fetched at once. All that can go wrong is then the choice of the locks that keys are spent on.
///
/// The proof works on *places*. A place is the component that each walker is in, with the values of the
/// arbitrary variables, such as switches. Each call throws `LimitReached`.
class ReversibilityProof {
public:
    /// With slides, a lock that has been opened takes away a place to stop.
    static bool suits(const Task& task) {
        return task.properties.has_separate_inventory && !task.properties.has_slides;
    }

    ReversibilityProof(const Task& task, const CellComponents& components, MacroMoves& macros,
                       Watchdog& watchdog)
        : task_(task), components_(components), macros_(macros), watchdog_(watchdog) {}

    /// True if, on every way to every place, the locks that were passed are enough to get home again. False
    /// proves nothing.
    bool is_proved();
    /// After `is_proved`: the macro-moves that lead to a state in which nothing more opens and the task is
    /// not won.
    std::optional<std::vector<GuardedMove>> find_loss();

private:
    /// A bit for each lock, or for each set of locks that have the same guard. A lock that was passed once
    /// stays open.
    using Passes = std::uint64_t;

    static constexpr std::uint32_t home = 0, goal = ~0U;

    struct Arc {
        std::uint32_t from, to;
        GuardedMove last;
        const Node* node;  ///< The node that it enters, if any.
        Passes passes;
    };

    /// All that can be had without spending another key.
    struct Flood {
        PackedState state;
        std::vector<bool> places;
        std::vector<const Arc*> waiting;
        std::vector<VariableId> opened{};  ///< The markers of the tolls that were paid, in turn.
        bool wins = false;
    };

    bool is_inventory(const auto& item) const {
        return task_.properties.uses[item.variable] != Use::arbitrary;
    }
    void open_every_lock(MutableState state) const;
    /// Enters a node as far as the inventory goes. Nothing if the node is shut, and otherwise whether that
    /// wins.
    std::optional<bool> enter(MutableState state, const Node& node) const;
    bool map_places();
    /// By place: the minimal sets of passes that lead from home to the place or, if not `is_outward`, from
    /// the place to home.
    std::vector<std::vector<Passes>> least_passes(bool is_outward) const;
    bool spends(State state, const Arc& arc) const;
    void spread(Flood& flood) const;
    /// The macro-moves that pay these tolls in turn.
    std::vector<GuardedMove> moves_through(std::span<const VariableId> tolls) const;

    const Task& task_;
    const CellComponents& components_;
    MacroMoves& macros_;
    Watchdog& watchdog_;
    MemoryAllowance allowance_{watchdog_};
    std::vector<std::vector<Arc>> arcs_;  ///< By the place that they leave.
};

}  // namespace keymaze
