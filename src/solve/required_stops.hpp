#pragma once

#include <optional>
#include <vector>

#include "graph/graph_task.hpp"
#include "tour/tour_problem.hpp"

namespace keymaze {

/// The vertices that every route of one walker enters, however many they are: the only key of a flag that is
/// needed, each gem where all must be counted, the only switch of a gate that must be passed.
///
/// A route comes to them in some order, and from one to the next it walks at least as far as it would with
/// every door open. So the best tour of them is a lower bound for any task. Where nothing else is in the way,
/// it is the answer.
///
/// A few single-use cells may be *optional* stops. A route enters each once or never, so there is a tour
/// problem for each set of them, in which no leg crosses any.
class RequiredStops {
public:
    /// The task must outlive this. Each call throws `LimitReached`.
    RequiredStops(const GraphTask& task, Flood& flood, Watchdog& watchdog);

    /// The stops are numbered from the start, as 0, by way of the required and then the optional ones, to the
    /// end.
    Stop size() const { return stops_.size() + 2; }
    Stop optional_count() const { return optional_count_; }
    /// Whether some stop lies behind a door whose key is another stop.
    bool has_precedences() const { return has_precedences_; }

    /// False if the walks are too long for a `TourProblem`. To be called before any of those below.
    bool measure();
    /// The problem of some of the stops, from the start to the end.
    TourProblem problem_of(std::span<const Stop> stops) const;

    /// The shortest walk from a terminal to a stop that has not been visited yet.
    Steps walk(VertexId from, Stop to) const {
        return walks_[std::size_t{to} * task_.graph->terminal_count + from];
    }
    VertexId vertex_of(Stop stop) const { return stop == 0 ? task_.starts[0] : stops_[stop - 1].vertex; }
    /// False for a switch, whose visit may leave no trace in the state.
    bool is_known_visited(Stop stop, State state) const;
    /// Clears all that a state says of which stops have been visited.
    void forget_visits(MutableState state) const;

private:
    struct Required {
        VertexId vertex;
        FlagSet flag = 0;  ///< Of which it is the only key.
        /// Until it is visited, a variable keeps to this range.
        std::optional<Condition> limit{};
    };

    void add_stops_of(VariableId variable, std::span<const std::pair<VertexId, Effect>> writers);
    void add_single_use_cells();
    bool find_precedences();

    const GraphTask& task_;
    const Task& source_ = *task_.source;
    Flood& flood_;
    MemoryAllowance allowance_;
    std::vector<Required> stops_;
    Stop optional_count_ = 0;
    bool has_precedences_ = false;
    Steps impossible_ = 0;
    std::vector<Steps> walks_;  ///< By stop, then by terminal.
    PackedState visit_bits_ = PackedState(source_.first_state().size());
};

}  // namespace keymaze
