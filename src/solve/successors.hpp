#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "heuristics/heuristic.hpp"
#include "solve/walk_table.hpp"

namespace keymaze {

/// One walker goes by a shortest walk to its next *event*, which is a vertex whose entry is eventful: a new
/// key, a door that uses up a key, a switch, an exit.
///
/// A search needs no other actions. Walkers never block each other and the state changes only at events, so
/// any route can be reordered until each walker moves only just before an event of its own.
struct MacroAction {
    std::uint32_t walker : 3;
    VertexId vertex : 29;
};

/// Lists the actions from a state.
class SuccessorGenerator {
public:
    struct Option {
        MacroAction action;
        Steps steps;  ///< From the first state.
    };

    /// One arc of an action's walk.
    struct Leg {
        VertexId from;
        const Graph::Arc* arc;
    };

    void reset(const GraphTask& task, Heuristic& heuristic, Flood& flood, Watchdog& watchdog);

    /// The actions from a state that was reached in `steps`, less any that cannot end in under `cutoff`.
    /// With `skip_repeats`, actions may also be left out that an earlier such call gave in no more steps.
    std::span<const Option> options(State state, Steps steps, Steps cutoff, bool skip_repeats);
    /// Lets `skip_repeats` start afresh.
    void forget();
    /// For a search that has proved to be long: keeps the walks from each key, if the task has only flags.
    /// With doors that costs as much as many floods, so it waits until so many have been made.
    void keep_walks(std::uint64_t floods_first);

    std::vector<Leg> walk(State state, MacroAction action);

private:
    void clear_steps();
    void flood_from(State state, int walker, Steps steps, Steps cutoff, Steps* table, const auto& on_arrival);

    const GraphTask* task_ = nullptr;
    Heuristic* heuristic_ = nullptr;
    Flood* flood_ = nullptr;
    Watchdog* watchdog_ = nullptr;
    std::vector<Steps>
        steps_;  ///< `endless` between floods, so that a small flood of a large graph is cheap.
    /// The vertices that the last flood has written, unless they were so many that `touched_count_` has
    /// stopped at a quarter of all.
    std::vector<VertexId> touched_;
    std::size_t touched_count_ = 0;
    std::vector<VertexId> seeds_;
    std::vector<Option> options_;

    bool keeps_walks_ = false;
    WalkTable walks_;

    /// With many keys of a few flags, a flood from each key would cross the same ground again and again. So
    /// all the floods that have the same flags share one table of steps, and each flood covers only the
    /// vertices that it improves.
    bool shares_floods_ = false;
    std::unordered_map<FlagSet, std::vector<Steps>> shared_steps_;
};

}  // namespace keymaze
