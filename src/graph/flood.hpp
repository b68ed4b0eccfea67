#pragma once

#include <bit>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// Shortest walks on a graph by the label-correcting method of Bellman, Ford and Moore: a plain queue, in
/// which a vertex is queued again when a shorter walk to it turns up. These graphs are nearly trees or have
/// arcs of like length, so that is rare, and a heap would cost more.
class Flood {
public:
    void reset(const Graph& graph, Watchdog& watchdog) {
        watchdog_ = &watchdog;
        is_queued_.assign(graph.size(), false);
        queue_.resize(std::bit_ceil(graph.size() + 1));
    }

    enum class Verdict : std::uint8_t { refuse, record, go_on };

    /// Lowers `steps` along every walk from the sources, whose own steps are set.
    /// `arrive(from, arc, steps)` is asked about each improvement, and says what comes of it.
    /// Throws `LimitReached`, and must then be reset.
    void spread(const Adjacency& graph, std::span<const VertexId> sources, Steps* steps, const auto& arrive) {
        const std::size_t ring = queue_.size() - 1;
        std::size_t head = 0, tail = 0, work = 0;
        for (const VertexId source : sources) {
            queue_[tail++] = source;
            is_queued_[source] = true;
        }
        while (head != tail) {
            if (work > 1 << 16) [[unlikely]]
                watchdog_->spend(4 * std::exchange(work, 0));
            const VertexId vertex = queue_[head++ & ring];
            is_queued_[vertex] = false;
            const Steps so_far = steps[vertex];
            work += graph.arcs_of(vertex).size();
            for (const Graph::Arc& arc : graph.arcs_of(vertex)) {
                const Steps total = so_far + arc.length;
                if (total >= steps[arc.to]) continue;
                const Verdict verdict = arrive(vertex, arc, total);
                if (verdict == Verdict::refuse) continue;
                steps[arc.to] = total;
                queue_[tail & ring] = arc.to;
                const bool joins = verdict == Verdict::go_on && !is_queued_[arc.to];
                is_queued_[arc.to] |= joins;
                tail += joins;
            }
        }
        watchdog_->spend(4 * work);
    }

private:
    // These are not bytes, since the compiler must assume that a store to a byte may change anything else.
    std::vector<std::uint16_t> is_queued_;
    std::vector<VertexId> queue_;
    Watchdog* watchdog_ = nullptr;
};

}  // namespace keymaze
