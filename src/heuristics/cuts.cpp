#include "heuristics/cuts.hpp"

#include <algorithm>
#include <utility>

namespace keymaze {

const CutFinder::Territory& CutFinder::explore(const GraphTask& task, VertexId start, FlagSet candidates) {
    const Graph& graph = *task.graph;
    assert(graph.shape == Graph::Shape::symmetric);
    territory_.cuts.clear();
    territory_.is_shared = std::ranges::count(task.starts, start) > 1;
    marks_.assign(graph.size(), {});
    std::uint32_t clock = 0;
    const auto enter = [&](VertexId vertex, std::uint32_t length) {
        const FlagSet target = task.labels[vertex].gives & candidates;
        ++clock;
        marks_[vertex] = {clock, clock, target, target};
        path_.push_back({vertex, graph.first_arc[vertex], length, false});
        blocks_.push_back(vertex);
        territory_.is_shared |=
            vertex != start && vertex < graph.terminal_count && std::ranges::count(task.starts, vertex) > 0;
    };

    enter(start, 0);
    while (!path_.empty()) {
        Frame& frame = path_.back();
        Mark& mark = marks_[frame.vertex];
        const VertexId parent = path_.size() > 1 ? path_[path_.size() - 2].vertex : start;
        if (frame.next_arc < graph.first_arc[frame.vertex + 1]) {
            const Graph::Arc arc = graph.arcs[frame.next_arc++];
            if (task.labels[arc.to].is_out_of_reach || task.labels[arc.to].ends) continue;
            if (marks_[arc.to].order == 0) {
                enter(arc.to, arc.length);
            } else if (arc.to != parent || std::exchange(frame.saw_parent, true)) {
                mark.lowest = std::min(mark.lowest, marks_[arc.to].order);
            }
            continue;
        }
        if (mark.lowest == mark.order) cut_block(graph, frame.vertex);
        if (mark.lowest == mark.order && frame.vertex != start) {
            add(mark.below, frame.length);
            marks_[parent].hanging |= mark.below;
        }
        marks_[parent].lowest = std::min(marks_[parent].lowest, mark.lowest);
        marks_[parent].below |= mark.below;
        path_.pop_back();
    }
    territory_.targets = marks_[start].below;
    return territory_;
}

void CutFinder::add(FlagSet far_side, Steps length) {
    if (far_side == 0 || length == 0) return;
    auto& cuts = territory_.cuts;
    const auto same = std::ranges::find(cuts.rbegin(), cuts.rend(), far_side, &Cut::far_side);
    if (same == cuts.rend()) {
        cuts.push_back({far_side, length});
    } else {
        same->length += length;
    }
}

void CutFinder::cut_block(const Graph& graph, VertexId entrance) {
    if (blocks_.back() == entrance) return blocks_.pop_back();
    std::vector<VertexId> gates{entrance};
    for (; blocks_.back() != entrance; blocks_.pop_back()) {
        if (marks_[blocks_.back()].hanging != 0) gates.push_back(blocks_.back());
    }
    blocks_.pop_back();

    for (const auto axis : {&Cell::x, &Cell::y}) {
        const auto place = [&](VertexId vertex) { return graph.places[vertex].cell.*axis; };
        std::ranges::stable_sort(gates, {}, place);
        FlagSet passed = 0;
        for (std::size_t i = 0; i + 1 < gates.size(); ++i) {
            passed |= marks_[gates[i]].hanging;
            const bool entrance_is_passed = place(entrance) <= place(gates[i]);
            add(entrance_is_passed ? marks_[entrance].below & ~passed : passed,
                place(gates[i + 1]) - place(gates[i]));
        }
    }
}

}  // namespace keymaze
