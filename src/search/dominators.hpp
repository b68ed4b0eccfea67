#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace keymaze {

/// The dominator tree of an undirected graph. A node's parent is the nearest other node that every walk to it
/// from the roots must pass. In an undirected graph such nodes are cut vertices, so one depth-first search
/// finds them all (Tarjan, 1972).
class Dominators {
public:
    using Node = std::uint32_t;
    static constexpr Node none = ~0U;

    /// `edges_of` gives a node's edges, and `end_of` the node that one leads to, or `none` if it is not to be
    /// taken.
    Dominators(std::size_t count, std::span<const Node> roots, const auto& edges_of, const auto& end_of)
        : parent(count, none) {
        std::vector<std::uint32_t> rank(count), lowest(count, none);
        for (const Node root : roots) lowest[root] = 0;
        std::vector<std::pair<Node, std::uint32_t>> path;
        const auto enter = [&](Node node, Node from) {
            order.push_back(node);
            rank[node] = order.size();
            lowest[node] = std::min(lowest[node], rank[node]);
            parent[node] = from;
            path.emplace_back(node, 0);
        };
        for (const Node root : roots) {
            if (rank[root] == 0) enter(root, none);
            while (!path.empty()) {
                const Node node = path.back().first;
                if (const auto edges = edges_of(node); path.back().second < edges.size()) {
                    const Node next = end_of(edges[path.back().second++]);
                    if (next != none && rank[next] != 0) lowest[node] = std::min(lowest[node], rank[next]);
                    if (next != none && rank[next] == 0) enter(next, node);
                    continue;
                }
                path.pop_back();
                if (parent[node] != none) lowest[parent[node]] = std::min(lowest[parent[node]], lowest[node]);
            }
        }
        for (const Node node : order) {
            if (parent[node] != none && lowest[node] < rank[parent[node]])
                parent[node] = parent[parent[node]];
        }
    }

    std::vector<Node> parent;  ///< `none` if only the roots together do, or if the node is not reached.
    std::vector<Node> order;   ///< The nodes that are reached, each after its parent.
};

}  // namespace keymaze
