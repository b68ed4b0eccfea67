#pragma once

#include <optional>

#include "doors/door_state.hpp"
#include "doors/regions.hpp"
#include "graph/contraction.hpp"
#include "graph/macro_graph.hpp"
#include "search/tuning.hpp"
#include "solve/event_space.hpp"
#include "solve/result.hpp"

namespace keymaze {

/// The best-first search, which solves any task. It contracts the grid to a graph, searches the states of
/// that graph with A*, and turns the best plan back into moves.
class GraphSolver {
public:
    explicit GraphSolver(const Kernels& kernels) : contraction(kernels) {}

    /// Throws `LimitReached`, and then too the result has the best route that was found.
    void solve(const Task& task, Watchdog& watchdog, Result& result);

    // These are open to tests, so that small mazes reach each part.
    Contraction contraction;
    std::uint64_t short_search = tuning::short_search;
    std::uint32_t fewest_tour_stops = tuning::fewest_tour_stops;

private:
    void search_by_macros(const Task& task, std::optional<MacroGraph>& by_macros, Result& result,
                          Watchdog& watchdog);
    void search(const Task& task, const Graph& graph, Result& result, Watchdog& watchdog);
    void search_at_length(EventSpace& space, Result& result, Watchdog& watchdog);
    void search_by_beam(EventSpace& space, std::uint64_t turn, Watchdog& watchdog);
    void follow_doors(const Regions& regions, const DoorOrder& doors);
    Route route(std::optional<MacroGraph>& by_macros);

    GraphTask task_;
    Flood flood_;
    Heuristic heuristic_;
    SuccessorGenerator successors_;
    Plan<MacroAction> best_;
};

}  // namespace keymaze
