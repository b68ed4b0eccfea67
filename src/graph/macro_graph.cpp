#include "graph/macro_graph.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "search/tuning.hpp"

namespace keymaze {

MacroGraph::MacroGraph(const Task& task, Watchdog& watchdog, Mode mode) : task_(task), allowance_(watchdog) {
    if (watchdog.is_on(Technique::macro_moves) && link_by_macros(mode)) {
        watchdog.fires(Technique::macro_moves);
        finish(task.properties.is_undirected ? Graph::Shape::mirrors_the_grid : Graph::Shape::directed);
    } else {
        link_by_cells();
        finish(Graph::Shape::directed);
    }
}

void MacroGraph::begin() {
    graph_ = {};
    stands_.clear();
    drafts_.clear();
    known_.clear();
    for (const Index start : task_.starts) graph_.starts.push_back(add_terminal(start, nullptr, {}, {start}));
}

VertexId MacroGraph::add_terminal(Index cell, const Node* node, Graph::Case one, Stand stand) {
    graph_.places.push_back({task_.open().cell(cell), node});
    graph_.cases.push_back(one);
    stands_.push_back(stand);
    return graph_.terminal_count++;
}

Slice MacroGraph::terminals_into(const Node& node, Index from, Direction way) {
    // The side from which a walker comes matters only if it stays there, or is carried on.
    const bool is_bump = !task_.open().test(node.cell), is_carried = task_.carries_on(node.cell, way);
    const auto [known, is_new] = known_.try_emplace({&node, 0, is_bump || is_carried ? way : -1});
    if (!is_new) return known->second;

    const Node* ahead = is_carried ? task_.node_at(node.cell + moves_.offsets[way]) : nullptr;
    if (ahead != nullptr && !task_.may_refuse(*ahead)) ahead = nullptr;
    const VertexId first = graph_.terminal_count;
    const std::span<const Edge> edges = task_.edges_of(node);
    for (const Edge& edge : edges) {
        if (std::any_of(edges.data(), &edge,
                        [&](const Edge& earlier) { return earlier.has_outcome_of(edge); }))
            continue;
        const Destination& destination = edge.destination;
        const Stand at_rest = is_bump ? Stand{from}
                                      : Stand{destination.sends_to != 0 ? destination.sends_to : node.cell,
                                              destination.cost, way, destination.wins};
        if (!is_carried || (destination.ends_the_move() && !destination.only_at_rest)) {
            add_terminal(node.cell, &node, {&edge}, at_rest);
            continue;
        }
        add_terminal(node.cell, &node, {&edge, ahead, /*slides_on=*/true}, {node.cell, 0, way});
        if (ahead != nullptr) add_terminal(node.cell, &node, {&edge, ahead, /*slides_on=*/false}, at_rest);
    }
    return known->second = {first, graph_.terminal_count - first};
}

VertexId MacroGraph::end_of_slide(const MoveTable::Slide& slide) {
    const auto [known, is_new] = known_.try_emplace({slide.ahead, slide.end, 0});
    if (is_new) known->second.first = add_terminal(slide.end, nullptr, {.ahead = slide.ahead}, {slide.end});
    return known->second.first;
}

void MacroGraph::add_arc(Draft arc) {
    drafts_.push_back(arc);
    allowance_.raise_to(drafts_.size() * (sizeof(Draft) + 2 * sizeof(Graph::Arc) + sizeof(GuardedMove)));
    allowance_.watchdog().spend(30);
}

void MacroGraph::add_step(Draft arc, Index from, Direction way) {
    const auto add = [&](VertexId to, Steps cost) { add_arc({arc.from, to, arc.length + cost, arc.last}); };
    const Index next = from + moves_.offsets[way];
    const Node* node = moves_.guarded.test(next) ? task_.node_at(next) : nullptr;
    if (node == nullptr) {
        const MoveTable::Slide slide = moves_.slide(next, way);
        node = slide.ahead;
        if (node == nullptr || task_.may_refuse(*node)) add(end_of_slide(slide), slide.cost);
        if (node == nullptr) return;
    }
    const Slice terminals = terminals_into(*node, from, way);
    for (VertexId to = terminals.first; to < terminals.first + terminals.count; ++to)
        add(to, stands_[to].cost);
}

void MacroGraph::add_guarded_move(VertexId from, GuardedMove last, Steps walk) {
    const Direction way = last.move.direction;
    add_step({from, 0, walk + task_.passage(last.from + moves_.offsets[way]).cost(), last}, last.from, way);
}

bool MacroGraph::add_forced_arcs(VertexId terminal) {
    const Stand stand = stands_[terminal];
    const bool slides_on = graph_.cases[terminal].slides_on;
    if (slides_on) add_step({terminal, 0, 0, {}}, stand.cell, stand.way);
    return slides_on || stand.has_won;
}

bool MacroGraph::link_by_macros(Mode mode) {
    begin();
    const std::uint64_t cells = task_.open().end();
    std::uint64_t floods = 0;
    for (VertexId terminal = 0; terminal < graph_.terminal_count; ++terminal) {
        if (add_forced_arcs(terminal)) continue;
        for (const auto [last, walk] : macros_.from(stands_[terminal].cell))
            add_guarded_move(terminal, last, walk);
        const std::uint64_t foreseen_cells = macros_.cells_taken / ++floods * task_.properties.guarded_nodes;
        if (foreseen_cells > tuning::most_flooded_cells || drafts_.size() > tuning::most_macro_arcs)
            return false;
        if (mode == Mode::trial && cells >= tuning::least_cells_for_a_trial &&
            macros_.cells_taken > tuning::floods_to_sample * cells &&
            foreseen_cells > macros_.cells_taken + tuning::floods_to_postpone * cells) {
            postponed_cells_ = foreseen_cells;
            return false;
        }
    }
    return std::ranges::all_of(drafts_, [](const Draft& arc) { return arc.length >> 32 == 0; });
}

void MacroGraph::link_by_cells() {
    begin();
    // A hub is a junction too, and is known here by a number past the last cell.
    const Index first_hub = task_.open().end();
    std::vector<VertexId> numbers(first_hub + task_.hubs.size());
    std::vector<Index> junctions;
    const auto junction = [&](Index cell) {
        if (numbers[cell] == 0) {
            numbers[cell] = junction_bit | junctions.size();
            junctions.push_back(cell);
        }
        return numbers[cell];
    };
    const auto add_arcs_of = [&](Index cell) {
        const VertexId from = numbers[cell];
        if (cell >= first_hub) {
            for (std::uint32_t number = 0; const std::uint32_t stop : task_.hubs[cell - first_hub])
                add_arc({from, junction(stop), 0, {stop, {.jump = ++number}}});
            return;
        }
        if (const Departure* departure = task_.departure_at(cell))
            add_arc({from, junction(first_hub + departure->hub), departure->cost, {}});
        moves_.for_each_step(cell, [&](Direction way, const MoveTable::Probe& probe) {
            const GuardedMove move{static_cast<std::uint32_t>(cell), {.direction = way}};
            probe.sort == probe.fixed ? add_arc({from, junction(probe.to), probe.cost, move})
                                      : add_guarded_move(from, move, 0);
        });
    };
    for (std::size_t terminal = 0, next = 0; terminal < graph_.terminal_count; ++terminal) {
        const auto from = static_cast<VertexId>(terminal);
        if (!add_forced_arcs(from)) add_arc({from, junction(stands_[from].cell), 0, {}});
        while (next < junctions.size()) add_arcs_of(junctions[next++]);
    }
    graph_.places.resize(graph_.terminal_count + junctions.size());
}

void MacroGraph::finish(Graph::Shape shape) {
    const auto number = [&](VertexId vertex) {
        return vertex & junction_bit ? graph_.terminal_count + (vertex ^ junction_bit) : vertex;
    };
    std::vector<std::uint32_t>& first = graph_.first_arc;
    first.assign(graph_.size() + 2, 0);
    for (const Draft& arc : drafts_) ++first[number(arc.from) + 2];
    std::partial_sum(first.begin(), first.end(), first.begin());
    graph_.arcs.resize(drafts_.size());
    lasts_.resize(drafts_.size());
    for (const Draft& arc : std::exchange(drafts_, {})) {
        const std::uint32_t place = first[number(arc.from) + 1]++;
        graph_.arcs[place] = {number(arc.to), static_cast<std::uint32_t>(arc.length)};
        lasts_[place] = arc.last;
    }
    first.pop_back();
    graph_.finish(shape);
}

void MacroGraph::follow(VertexId from, const Graph::Arc& arc, int walker, Route& route) {
    GuardedMove last = lasts_[&arc - graph_.arcs.data()];
    last.move.walker = walker;
    route.add_cost(arc.length);
    if (last.from == 0) return;
    if (from >= graph_.terminal_count) return route.add(last.move, 0);
    for (const Move move : macros_.walk(stands_[from].cell, last)) route.add(move, 0);
}

}  // namespace keymaze
