#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace keymaze {

/// The stacks of Gabow's depth-first search for strongly connected components. Its user keeps each node's
/// height, and may stop at any time: every node that is still `open()` then leads to the last one entered.
template <class Node>
class ComponentSearch {
public:
    std::span<const Node> open() const { return open_; }
    bool is_over() const { return path_.empty(); }

    void clear() {
        open_.clear();
        roots_.clear();
        path_.clear();
        arcs_.clear();
    }

    /// Goes on to a node that is new, and returns its height, from 1. Its arcs are to be added next.
    std::uint32_t enter(Node node) {
        open_.push_back(node);
        roots_.push_back(open_.size());
        path_.push_back({roots_.back(), arcs_.size()});
        return roots_.back();
    }
    void add_arc(Node to) { arcs_.push_back(to); }

    /// The next arc of the node that the search is at.
    std::optional<Node> take_arc() {
        if (arcs_.size() == path_.back().first_arc) return {};
        const Node to = arcs_.back();
        arcs_.pop_back();
        return to;
    }

    /// That arc leads to an open node of this height.
    void close_loop(std::uint32_t height) {
        while (roots_.back() > height) roots_.pop_back();
    }

    /// Goes back from a node that has no arc left. If that completes a component, `visit` is given its nodes.
    void leave(const auto& visit) {
        const std::uint32_t height = path_.back().height;
        path_.pop_back();
        if (roots_.back() != height) return;
        roots_.pop_back();
        visit(open().subspan(height - 1));
        open_.resize(height - 1);
    }

    std::size_t bytes() const {
        return (open_.size() + arcs_.size()) * sizeof(Node) + path_.size() * (sizeof(Frame) + 4);
    }

private:
    struct Frame {
        std::uint32_t height;
        std::size_t first_arc;
    };

    std::vector<Node> open_, arcs_;
    std::vector<std::uint32_t> roots_;
    std::vector<Frame> path_;
};

/// By node: the least node of its strongly connected component. `next` gives the range of nodes that one
/// leads to.
std::vector<std::uint32_t> strong_components(std::uint32_t count, const auto& next) {
    constexpr std::uint32_t unset = ~0U;
    std::vector<std::uint32_t> names(count, unset), heights(count);
    ComponentSearch<std::uint32_t> search;
    const auto visit = [&](std::uint32_t node) {
        if (heights[node] == 0) {
            heights[node] = search.enter(node);
            for (const std::uint32_t other : next(node)) search.add_arc(other);
        } else if (names[node] == unset) {
            search.close_loop(heights[node]);
        }
    };
    const auto name = [&](std::span<const std::uint32_t> component) {
        const std::uint32_t least = std::ranges::min(component);
        for (const std::uint32_t node : component) names[node] = least;
    };
    for (std::uint32_t first = 0; first < count; ++first) {
        for (visit(first); !search.is_over();) {
            const std::optional<std::uint32_t> other = search.take_arc();
            other ? visit(*other) : search.leave(name);
        }
    }
    return names;
}

}  // namespace keymaze
