#pragma once

#include <map>
#include <vector>

#include "graph/graph.hpp"
#include "graph/macro_moves.hpp"

namespace keymaze {

/// The graph of any task. An arc is a macro-move, and a terminal is one outcome of a guarded move. A slide
/// that meets nodes is a chain of terminals, so the heuristics see a key that is picked up on the way.
///
/// Where a flood from each terminal would cost too much, every cell that can be reached is a junction
/// instead.
class MacroGraph {
public:
    /// A trial gives up on macro-moves much sooner, since a short search is over before their floods would
    /// be.
    enum class Mode : std::uint8_t { trial, final };

    /// The task must outlive this. Throws `LimitReached`.
    MacroGraph(const Task& task, Watchdog& watchdog, Mode mode = Mode::final);

    /// If a trial has given up on macro-moves that could be afforded: about how many cells their floods would
    /// take.
    std::optional<std::uint64_t> postponed_cells() const { return postponed_cells_; }
    const Graph& graph() const { return graph_; }
    std::uint64_t cells_taken() const { return macros_.cells_taken; }

    /// Adds the moves along one of the arcs of `from`.
    void follow(VertexId from, const Graph::Arc& arc, int walker, Route& route);

private:
    /// Where a terminal leaves its walker.
    struct Stand {
        Index cell;
        std::uint32_t cost = 0;  ///< Of being put there.
        Direction way = left;    ///< If it slides on.
        bool has_won = false;
    };

    /// An arc, before the vertices have their final numbers. Junctions are numbered apart, with the top bit
    /// set.
    struct Draft {
        VertexId from, to;
        Steps length;
        GuardedMove last;  ///< `from` is 0 if the arc has no move of its own.
    };
    static constexpr VertexId junction_bit = 1U << 31;

    /// False if that would cost too much, or an arc would be too long.
    bool link_by_macros(Mode mode);
    void link_by_cells();
    void begin();
    void finish(Graph::Shape shape);

    VertexId add_terminal(Index cell, const Node* node, Graph::Case one, Stand stand);
    Slice terminals_into(const Node& node, Index from, Direction way);
    VertexId end_of_slide(const MoveTable::Slide& slide);
    void add_arc(Draft arc);
    /// Adds an arc for each outcome of a step into the next cell. `arc` has all but where it leads.
    void add_step(Draft arc, Index from, Direction way);
    void add_guarded_move(VertexId from, GuardedMove last, Steps walk);
    /// Adds the arcs of a terminal whose walker cannot choose its next move. False for any other terminal.
    bool add_forced_arcs(VertexId terminal);

    const Task& task_;
    const MoveTable moves_{task_};
    MemoryAllowance allowance_;
    MacroMoves macros_{moves_, allowance_.watchdog()};

    Graph graph_;
    std::optional<std::uint64_t> postponed_cells_;
    std::vector<Stand> stands_;  ///< By terminal.
    std::vector<Draft> drafts_;
    std::map<std::tuple<const Node*, Index, int>, Slice> known_;
    std::vector<GuardedMove> lasts_;  ///< By arc.
};

}  // namespace keymaze
