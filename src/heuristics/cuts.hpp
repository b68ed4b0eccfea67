#pragma once

#include <vector>

#include "graph/graph_task.hpp"

namespace keymaze {

/// A way to split a walker's targets into two sides, such that each walk from one side to the other takes at
/// least `length` steps. No step is counted in two cuts, so the lengths of cuts can be added up.
struct Cut {
    FlagSet far_side;  ///< The targets on the side away from the walker's start.
    Steps length;
};

/// Finds the cuts of a symmetric graph. It proves each one, so the maze may have any loops.
///
/// A bridge, which is an arc on no loop, is a cut. Inside a block of loops, a walk is at least as long as the
/// Manhattan distance between the vertices where it enters and leaves, so each line between two columns or
/// two rows is a cut too.
class CutFinder {
public:
    static constexpr std::size_t bytes_a_vertex = 32;

    struct Territory {
        FlagSet targets = 0;     ///< Those of the candidates that lie in it.
        bool is_shared = false;  ///< Another walker can get there.
        std::vector<Cut> cuts;
    };

    /// Looks at all that a walker could reach with every door open. Each candidate has a single key.
    const Territory& explore(const GraphTask& task, VertexId start, FlagSet candidates);

private:
    struct Mark {
        std::uint32_t order = 0;   ///< When the depth-first walk came, from 1.
        std::uint32_t lowest = 0;  ///< The earliest order that its subtree has an arc to.
        FlagSet below = 0;         ///< The targets in its subtree.
        FlagSet hanging = 0;       ///< Those that are reached by leaving its block here.
    };

    struct Frame {
        VertexId vertex;
        std::uint32_t next_arc;
        std::uint32_t length;  ///< Of the arc from its parent.
        bool saw_parent;       ///< A second arc to the parent is a loop.
    };

    void add(FlagSet far_side, Steps length);
    /// Takes the block that is entered at `entrance` off the stack.
    void cut_block(const Graph& graph, VertexId entrance);

    std::vector<Mark> marks_;
    std::vector<Frame> path_;
    std::vector<VertexId> blocks_;
    Territory territory_;
};

}  // namespace keymaze
