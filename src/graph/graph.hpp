#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "task/task.hpp"

namespace keymaze {

using VertexId = std::uint32_t;

/// The arcs that leave each vertex.
struct Adjacency {
    struct Arc {
        VertexId to;
        std::uint32_t length;
    };

    std::vector<std::uint32_t> first_arc;  ///< By vertex, with one more at the end.
    std::vector<Arc> arcs;

    std::span<const Arc> arcs_of(VertexId vertex) const {
        return {arcs.data() + first_arc[vertex], arcs.data() + first_arc[vertex + 1]};
    }
};

/// A task's grid, contracted. An arc is a walk that is the same in every state. A *terminal* is a vertex at
/// which a walker starts, enters a node or ends a slide, and the other vertices are mere junctions.
///
/// The graph is directed: to measure the ways to a vertex, flood from it along `backward()`.
struct Graph : Adjacency {
    struct Place {
        Cell cell;
        const Node* node = nullptr;  ///< The node that a walker enters here, if any.
    };

    /// One outcome of a move, where a node or a slide has several. The terminal can be entered only in the
    /// states in which the move has that outcome.
    struct Case {
        /// The edge that is taken must raise the same flags as this one, and have the same destination.
        const Edge* edge = nullptr;
        /// The node that the walker slides towards, if it may refuse. It must admit the walker just if
        /// `slides_on`.
        const Node* ahead = nullptr;
        bool slides_on = false;  ///< The walker is in the middle of a move.
    };

    enum class Shape : std::uint8_t {
        directed,
        /// On an undirected grid, each arc has one that goes back, but for those from a start or into an
        /// exit.
        mirrors_the_grid,
        /// Each arc has one that goes back, and is as long. Its length is a number of plain steps.
        symmetric,
    };

    std::vector<Place> places;  ///< By vertex. The terminals come first.
    std::vector<Case> cases;    ///< By terminal. Empty if every node is simple and nothing slides.
    VertexId terminal_count = 0;
    std::vector<VertexId> starts;  ///< By walker.
    Shape shape = Shape::directed;

    VertexId size() const { return static_cast<VertexId>(places.size()); }
    /// Each arc, turned round.
    const Adjacency& backward() const { return shape == Shape::symmetric ? *this : backward_; }
    /// To be called once the arcs are in.
    void finish(Shape its_shape);

private:
    Adjacency backward_;
};

}  // namespace keymaze
