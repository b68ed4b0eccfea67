#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/flood.hpp"
#include "graph/graph.hpp"

namespace keymaze {

/// A task on its graph, and what follows from the two before any search.
///
/// Its states are the task's, but for a walker's position, which is a vertex here. Each vertex has a *label*,
/// which is its projection onto the tracked flags: what it surely needs and what it surely gives. The
/// heuristics read only the labels. That forgets conditions and adds none, so their bounds hold beside any
/// mechanic.
class GraphTask {
public:
    static constexpr VariableId no_marker = NodeProperties::no_marker;

    struct Label {
        FlagSet needs = 0;
        FlagSet gives = 0;  ///< One flag at most.
        /// Of a key that will be used up, or of a door that uses one up. `spent_flag` is then the flag of
        /// those keys.
        VariableId marker = no_marker;
        std::uint8_t spent_flag = 0;
        bool ends = false;  ///< Entering it meets the goal.
        bool is_out_of_reach = false;
        bool is_unavoidable =
            false;                ///< Every route enters it. This is worked out only where keys are spent.
        bool is_complex = false;  ///< The label does not say all that it does, so the task must be asked.
        /// A walker may have to wait here while another moves, since the way here may not stay open.
        bool may_wait = false;

        bool is_door() const { return needs != 0 && !ends; }
        bool spends(FlagSet flags) const {
            return marker != no_marker && gives == 0 && (flags >> spent_flag & 1);
        }
    };

    /// The simple keys of one flag that are used up, and their doors. Each set is a mask over a state.
    struct Stock {
        int flag = 0, door_count = 0;
        PackedState keys, doors, avoidable_doors;
    };

    /// The stocks of which a key is in hand, and those of which another key could still be of use.
    struct Inventory {
        FlagSet in_hand = 0, wanted = 0;
    };

    /// An entry is eventful if it changes the state, wins, or is at a vertex where a walker may have to wait.
    enum class Entry : std::uint8_t { barred, free, eventful };

    /// The task, the graph and the watchdog must live until the next `reset`. Throws `LimitReached`.
    void reset(const Task& its_source, const Graph& its_graph, Watchdog& watchdog);

    const Task* source = nullptr;
    const Graph* graph = nullptr;
    std::vector<Label> labels;  ///< By vertex.
    std::vector<VertexId> starts, exits;
    std::vector<Stock> stocks;
    bool ends_at_exit = true;
    bool is_simple = true;  ///< No label is complex, and no walker has to wait.

    /// False if the labels alone show that the goal is out of reach.
    bool is_feasible = false;
    /// The flags that every route raises. They are the task's landmarks.
    FlagSet required = 0;
    /// By flag: the other flags that every route raises before it, and those that no route raises before it.
    std::array<FlagSet, max_flags> before{}, after{};

    /// With no lock and no exit, walkers never wait for each other, so they may go one after another. It then
    /// does not matter where a walker that is done has stopped. A state records it as on its start, so that
    /// such states are one.
    bool walkers_take_turns = false;
    /// The first walker that may still move.
    int first_free_walker(State state) const {
        int walker = walkers_take_turns ? walker_count() - 1 : 0;
        while (walker > 0 && position(state, walker) == starts[walker]) --walker;
        return walker;
    }
    /// The walker that is in the middle of a slide, if one is. No other may move.
    std::optional<int> sliding_walker(State state) const;

    int walker_count() const { return static_cast<int>(starts.size()); }
    /// Whether a state is no more than its flags and its positions, and each event raises a flag or wins.
    bool has_only_flags() const { return is_simple && stocks.empty(); }
    PackedState first_state() const;
    std::vector<VertexId> keys_of(int flag) const;
    /// The flags that every walk to a vertex has raised on arriving.
    FlagSet flags_before(VertexId vertex) const { return implied_[vertex]; }
    /// Whether a complex vertex cannot be entered for as long as one variable keeps to a range.
    bool is_shut_within(VertexId vertex, const Condition& range) const;
    /// Whether the labels let the task be won for as long as one variable keeps to a range.
    bool may_win_within(const Condition& range, Flood& flood) const;

    /// Sets `steps`, by vertex, to the shortest walk to one of the targets with every door open, or to `most`
    /// if that is less.
    void measure_with_doors_open(std::span<const VertexId> targets, Flood& flood, std::vector<Steps>& steps,
                                 Steps most = endless) const;
    /// The same for the walk to the first key of a flag. That walk meets no key or door of the flag, nor of a
    /// flag that comes after it.
    void measure_to_first(int flag, std::span<const VertexId> keys, Flood& flood, std::vector<Steps>& steps,
                          Steps most) const;

    static FlagSet collected(State state) { return flags_of(state); }
    static VertexId position(State state, int walker) { return Task::position(state, walker); }
    bool is_done(State state, VariableId marker) const { return source->value(state, marker) != 0; }
    static int count_in(State state, const PackedState& mask);
    Inventory inventory(State state) const;

    Entry entry(VertexId vertex, State state, Inventory inventory) const {
        const Label& label = labels[vertex];
        if ((label.needs & ~collected(state)) || label.is_out_of_reach) return Entry::barred;
        if (label.marker != no_marker || label.is_complex || label.may_wait)
            return unusual_entry(vertex, state, inventory);
        return (label.gives & ~collected(state)) || label.ends ? Entry::eventful : Entry::free;
    }
    /// Moves a walker to a vertex whose entry is eventful. True if that meets the goal.
    bool apply(MutableState state, int walker, VertexId vertex) const;

private:
    Label label_of(VertexId terminal) const;
    void find_order(FlagSet keys);
    void drop_useless_keys(Watchdog& watchdog);
    void list_stocks();
    Entry unusual_entry(VertexId vertex, State state, Inventory inventory) const;
    Entry complex_entry(VertexId vertex, State state) const;
    bool is_paid_or_taken(const Label& label, State state, Inventory inventory) const;

    Watchdog* watchdog_ = nullptr;
    mutable PackedState trial_;

    // For `find_order`.
    std::vector<FlagSet> implied_;  ///< By vertex.
    std::vector<std::uint8_t> reached_, pending_;
    std::vector<VertexId> work_, next_lock_, compound_locks_;
};

}  // namespace keymaze
