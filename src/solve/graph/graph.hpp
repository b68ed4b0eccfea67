#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "keymaze/maze.hpp"

namespace keymaze {

using NodeId = std::uint32_t;
using Steps = std::int64_t;

/// More than any route, and small enough that a few thousand of it can be added up.
inline constexpr Steps endless = Steps{1} << 48;

/// The cells of a maze at which something happens or ways part, and the walks between them that pass no
/// other such cell. Each edge has its reverse.
struct Graph {
    struct Node {
        Cell cell;
        const Feature* feature;  ///< Null at a mere junction.
    };

    struct Edge {
        NodeId to;
        std::uint32_t length;
    };

    std::vector<Node> nodes;  ///< The features come first, in reading order.
    NodeId feature_count = 0;
    std::vector<std::uint32_t> first_edge;  ///< By node, with one more at the end.
    std::vector<Edge> edges;

    NodeId size() const { return static_cast<NodeId>(nodes.size()); }
    std::span<const Edge> edges_of(NodeId node) const {
        return {edges.data() + first_edge[node], edges.data() + first_edge[node + 1]};
    }
};

}  // namespace keymaze
