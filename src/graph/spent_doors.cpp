#include "graph/spent_doors.hpp"

#include <ranges>

#include <utility>

#include "search/dominators.hpp"

namespace keymaze {
namespace {

constexpr VertexId at_the_top = Dominators::none;

/// The starts and the vertices beside them. A graph of macro-moves has no arc into a start, and with these as
/// its roots it needs none.
std::vector<VertexId> roots_of(const GraphTask& task) {
    std::vector<VertexId> roots = task.starts;
    for (const VertexId start : task.starts) {
        for (const Graph::Arc arc : task.graph->arcs_of(start)) {
            if (!task.labels[arc.to].is_out_of_reach && !task.labels[arc.to].ends) roots.push_back(arc.to);
        }
    }
    return roots;
}

class Settler {
public:
    Settler(GraphTask& task, Watchdog& watchdog)
        : task_(task),
          watchdog_(watchdog),
          labels_(task.labels),
          tree_(
              graph_.size(), roots_of(task),
              [&](VertexId vertex) {
                  return labels_[vertex].ends ? std::span<const Graph::Arc>() : graph_.arcs_of(vertex);
              },
              [&](Graph::Arc arc) {
                  return labels_[arc.to].is_out_of_reach || labels_[arc.to].ends ? at_the_top : arc.to;
              }) {
        for (const GraphTask::Label& label : std::span(labels_).first(graph_.terminal_count)) {
            if (label.spends(~FlagSet{0})) cells_[label.marker] += cells_[label.marker] < 2;
        }
        asked_for_ = source_.goal ? source_.goal->flags : 0;
        for (const NodeProperties& node : source_.properties.nodes) asked_for_ |= node.needs;
    }

    /// Suppose that a door lies on every way to all the other doors of its flag, and that a key lies on every
    /// way to the door. That key can be spent on nothing else, so the key and the door may as well both be
    /// floor. In `@a.A.a.A>` this takes out both pairs.
    void cancel_forced_pairs(FlagSet flag) {
        if (flag & asked_for_) return;
        std::vector<std::uint32_t> doors_below(graph_.size());
        std::uint32_t doors = 0;
        for (VertexId vertex = 0; vertex < graph_.terminal_count; ++vertex)
            doors += doors_below[vertex] = locks(vertex, flag);
        upwards([&](VertexId vertex, VertexId parent) { doors_below[parent] += doors_below[vertex]; });
        std::vector<VertexId> keys;
        for (const VertexId vertex : tree_.order) {
            if (doors == 0 || doors_below[vertex] < doors) continue;
            if (labels_[vertex].gives & flag) keys.push_back(vertex);
            if (!locks(vertex, flag)) continue;
            if (keys.empty() || !is_whole_door(vertex) || !watchdog_.fires(Technique::forced_pairs)) return;
            labels_[vertex] = labels_[keys.back()] = {};
            keys.pop_back();
            --doors;
        }
    }

    /// A door that has just two sides, and is the only way to what lies behind it, is no short cut: a walker
    /// who goes in comes out by the same door. If what lies behind holds nothing but keys of the door's own
    /// flag, and never more than the doors on the way to them use up, then every route is better off without
    /// the visit.
    void shut_dominated_doors(FlagSet flag) {
        constexpr std::int64_t priceless = std::int64_t{1} << 32;
        std::vector<std::int64_t> gains(graph_.size());
        for (const VertexId vertex : tree_.order) {
            const GraphTask::Label& label = labels_[vertex];
            const bool is_by_an_exit = std::ranges::any_of(
                graph_.arcs_of(vertex), [&](Graph::Arc arc) { return labels_[arc.to].ends; });
            const bool is_asked_for = label.gives & (asked_for_ | (source_.properties.spent & ~flag));
            // A door of several cells may open another way elsewhere.
            const bool opens_more = label.spends(~FlagSet{0}) && !is_whole_door(vertex);
            gains[vertex] = is_by_an_exit || is_asked_for || opens_more ? priceless
                            : label.gives & flag                        ? 1
                            : locks(vertex, flag)                       ? -1
                                                                        : 0;
        }
        std::vector<bool> hides_something(graph_.size());
        upwards([&](VertexId vertex, VertexId parent) {
            gains[parent] = std::min(priceless, gains[parent] + std::max<std::int64_t>(gains[vertex], 0));
            hides_something[parent] = true;
        });
        for (const VertexId vertex : tree_.order) {
            const VertexId parent = tree_.parent[vertex];
            if ((locks(vertex, flag) && gains[vertex] <= 0 && hides_something[vertex] &&
                 count_sides(vertex) == 2 && watchdog_.fires(Technique::dominated_doors)) ||
                (parent != at_the_top && labels_[parent].is_out_of_reach))
                labels_[vertex] = {.is_out_of_reach = true};
        }
    }

    /// Marks the doors that lie on every way to the only exit, or to the only key of a flag that every route
    /// raises.
    void mark_unavoidable_doors() {
        const auto mark_above = [&](VertexId vertex) {
            for (; vertex != at_the_top && !labels_[vertex].is_unavoidable; vertex = tree_.parent[vertex])
                labels_[vertex].is_unavoidable = true;
        };
        for_each_bit(task_.required & ~source_.properties.spent, [&](int flag) {
            if (const std::vector<VertexId> keys = task_.keys_of(flag); keys.size() == 1) mark_above(keys[0]);
        });
        if (task_.exits.size() != 1) return;
        std::vector<std::uint32_t> ways_below(graph_.size());
        std::uint32_t ways = 0;
        for (const Graph::Arc arc : graph_.backward().arcs_of(task_.exits[0])) {
            if (!labels_[arc.to].is_out_of_reach) ways += std::exchange(ways_below[arc.to], 1) == 0;
        }
        upwards([&](VertexId vertex, VertexId parent) { ways_below[parent] += ways_below[vertex]; });
        for (const VertexId vertex : tree_.order)
            labels_[vertex].is_unavoidable |= ways > 0 && ways_below[vertex] == ways;
    }

private:
    bool locks(VertexId vertex, FlagSet flag) const { return labels_[vertex].spends(flag); }
    bool is_whole_door(VertexId vertex) const { return cells_[labels_[vertex].marker] == 1; }

    std::int64_t count_sides(VertexId vertex) const {
        return std::ranges::count_if(directions, [&](Direction way) {
            return source_.open().test(neighbour(graph_.places[vertex].cell, way));
        });
    }

    void upwards(const auto& visit) const {
        for (const auto vertex : tree_.order | std::views::reverse) {
            if (tree_.parent[vertex] != at_the_top) visit(vertex, tree_.parent[vertex]);
        }
    }

    GraphTask& task_;
    Watchdog& watchdog_;
    const Task& source_ = *task_.source;
    const Graph& graph_ = *task_.graph;
    std::vector<GraphTask::Label>& labels_;
    const Dominators tree_;
    /// By a door's marker: how many cells it has, counted up to 2.
    std::vector<std::uint8_t> cells_ = std::vector<std::uint8_t>(source_.variables.size());
    FlagSet asked_for_ = 0;  ///< By the goal, or by a lock that does not use the key up.
};

}  // namespace

void settle_spent_doors(GraphTask& task, Watchdog& watchdog) {
    Settler settler(task, watchdog);
    for_each_bit(task.source->properties.spent, [&](int number) {
        const FlagSet flag = FlagSet{1} << number;
        watchdog.spend(50 * task.graph->size());
        settler.cancel_forced_pairs(flag);
        settler.shut_dominated_doors(flag);
    });
    if (watchdog.fires(Technique::unavoidable_doors)) settler.mark_unavoidable_doors();
}

}  // namespace keymaze
