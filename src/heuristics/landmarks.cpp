#include "heuristics/landmarks.hpp"

#include <deque>
#include <map>

namespace keymaze {
namespace {

/// The fewest doors of a flag on any way to an exit. The cells of one door count as one place, so that a way
/// which meets two of them does not pay twice.
int fewest_doors(const GraphTask& task, int flag) {
    const auto is_door = [&](VertexId vertex) { return task.labels[vertex].spends(flag_bit(flag)); };
    std::multimap<VariableId, VertexId> cells;
    for (VertexId vertex = 0; vertex < task.graph->terminal_count; ++vertex) {
        if (is_door(vertex)) cells.emplace(task.labels[vertex].marker, vertex);
    }

    // Entering a vertex costs the same from every side, so the first time that it is queued is the cheapest.
    std::vector<bool> seen(task.graph->size());
    std::deque<std::pair<VertexId, int>> queue{{task.starts[0], 0}};
    for (;;) {
        const auto [vertex, doors] = queue.front();
        queue.pop_front();
        if (task.labels[vertex].ends) return doors;
        for (const Graph::Arc& arc : task.graph->arcs_of(vertex)) {
            if (seen[arc.to] || task.labels[arc.to].is_out_of_reach) continue;
            seen[arc.to] = true;
            if (!is_door(arc.to)) {
                queue.emplace_front(arc.to, doors);
                continue;
            }
            for (auto [cell, end] = cells.equal_range(task.labels[arc.to].marker); cell != end; ++cell) {
                seen[cell->second] = true;
                queue.emplace_back(cell->second, doors + 1);
            }
        }
    }
}

}  // namespace

Landmarks::Landmarks(const GraphTask& task, std::span<const Steps> to_exit, Steps cutoff, Flood& flood)
    : task_(task) {
    std::vector<Steps> from_start(task.graph->size(), endless);
    for (const VertexId start : task.starts) from_start[start] = 0;
    flood.spread(*task.graph, task.starts, from_start.data(),
                 [&](VertexId, const Graph::Arc& arc, Steps total) {
                     return task.labels[arc.to].is_out_of_reach || total >= cutoff ? Flood::Verdict::refuse
                                                                                   : Flood::Verdict::go_on;
                 });
    for (VertexId vertex = 0; vertex < task.graph->size(); ++vertex)
        arcs_in_reach += from_start[vertex] < cutoff ? task.graph->arcs_of(vertex).size() : 0;
    const auto is_near = [&](VertexId key) {
        return from_start[key] + (to_exit.empty() ? 0 : to_exit[key]) < cutoff;
    };

    FlagSet spent = 0;
    for (const GraphTask::Stock& stock : task.stocks) {
        if (task.walker_count() > 1) break;
        const Demand demand{&stock, task.ends_at_exit ? fewest_doors(task, stock.flag) : 0,
                            stock.door_count - GraphTask::count_in(stock.doors, stock.avoidable_doors)};
        if (demand.fewest_doors + demand.unavoidable_doors == 0) continue;
        spent |= flag_bit(stock.flag);
        demands_.push_back(demand);
        for (const VertexId key : task.keys_of(stock.flag)) {
            if (!is_near(key)) continue;
            stops.push_back({key, static_cast<std::uint32_t>(size())});
            landmarks_.push_back({stock.flag, task.labels[key].marker});
        }
    }
    is_one_tour_ = task.stocks.empty() && task.walker_count() == 1 &&
                   std::ranges::none_of(task.labels, [](const GraphTask::Label& label) {
                       return label.is_complex && label.gives != 0;
                   });
    flags_ = task.required & ~spent;
    for_each_bit(flags_, [&](int flag) {
        for (const VertexId key : task.keys_of(flag)) {
            if (is_near(key)) stops.push_back({key, static_cast<std::uint32_t>(size())});
        }
        landmarks_.push_back({flag, GraphTask::no_marker});
    });
}

int Landmarks::left(State state) const {
    int count = count_bits(flags_ & ~GraphTask::collected(state));
    for (const auto& [stock, fewest, unavoidable] : demands_) {
        const int doors = unavoidable + GraphTask::count_in(state, stock->avoidable_doors);
        count += std::max(0, std::max(fewest, doors) - GraphTask::count_in(state, stock->keys));
    }
    return count;
}

}  // namespace keymaze
