#include "graph/contraction.hpp"
#include "grid/rooms.hpp"

#include <algorithm>

namespace keymaze {
namespace {

constexpr std::size_t cells_between_checks = 4096;
/// A graph of more would take hundreds of megabytes.
constexpr std::size_t most_junctions = 1 << 20;

/// The lengths of the direct walks between terminals; 0 where there is none.
using Lengths = std::vector<std::vector<std::uint32_t>>;

/// A door can be left out if every two of its neighbours have a direct walk that is no longer than the way
/// through the door. Each route through the door then has a twin that is no longer, needs no more keys and
/// spends none. It is not enough that some other way is as short, since that way may have a door too.
bool is_bypassed(const Lengths& lengths, VertexId door) {
    const auto& from_door = lengths[door];
    for (VertexId a = 0; a < lengths.size(); ++a) {
        for (VertexId b = 0; b < a && from_door[a] != 0; ++b) {
            if (from_door[b] != 0 && (lengths[a][b] == 0 || lengths[a][b] > from_door[a] + from_door[b]))
                return false;
        }
    }
    return true;
}

}  // namespace

const Graph& Contraction::contract(const Task& task, Watchdog& watchdog) {
    assert(suits(task));

    choose_terminals(task, watchdog);
    std::size_t junctions = 0;
    corridors_.for_each_junction([&](BitGrid::Index) { ++junctions; });

    // A wave costs about what one flood of the junctions does, and the search makes a flood for each state.
    const std::size_t terminals = graph_.terminal_count;
    const int choices =
        task.properties.spent != 0 ? max_flags : std::popcount(task.properties.raised) + task.walkers() - 1;
    by_waves_ =
        forced_waves.value_or(terminals * terminals < 4 * junctions &&
                              (terminals <= 4U << std::min(choices, 7) || junctions > most_junctions));

    work = {};
    graph_.first_arc.assign(1, 0);
    graph_.arcs.clear();
    if (by_waves_) {
        link_by_waves(watchdog);
    } else {
        watchdog.reserve_memory((terminals + junctions) * (sizeof(Graph::Place) + sizeof(VertexId)));
        graph_.places.reserve(terminals + junctions);
        graph_.first_arc.reserve(terminals + junctions + 1);
        link_by_corridors(watchdog);
    }
    graph_.finish(Graph::Shape::symmetric);
    return graph_;
}

void Contraction::choose_terminals(const Task& task, Watchdog& watchdog) {
    open_ = task.open();
    kept_.clear();
    graph_.places.clear();
    const auto is_door = [&](const Graph::Place& place) {
        if (place.node == nullptr) return false;
        const NodeProperties& node = task.properties_of(*place.node);
        return (node.needs | node.spends) != 0 && !node.wins;
    };
    for (const Node& node : task.nodes) {
        const NodeProperties& known = task.properties_of(node);
        if ((known.needs | known.spends) & ~task.properties.raised) open_.reset(node.cell);
        if (!known.is_fixed && open_.test(node.cell)) graph_.places.push_back({open_.cell(node.cell), &node});
    }
    const auto place_for = [&](Index cell) {
        return std::ranges::lower_bound(graph_.places, open_.cell(cell), reads_before, &Graph::Place::cell);
    };
    for (const Index start : task.starts) {
        const auto place = place_for(start);
        if (place == graph_.places.end() || place->cell != open_.cell(start))
            graph_.places.insert(place, {open_.cell(start)});
    }
    for (const Graph::Place& place : graph_.places) {
        if (!is_door(place)) kept_.push_back(place.cell);
    }

    // Rooms are thinned where a wave from each terminal would cost more than the thinning does.
    if (forced_thinning || (graph_.size() > 32 && graph_.size() * open_.end() > 1 << 22)) {
        BitGrid terminals(open_.width(), open_.height());
        for (const Graph::Place& vertex : graph_.places) terminals.set(vertex.cell);
        thin_rooms(open_, terminals, [&](std::uint64_t work_done) { watchdog.spend(work_done); });
    }
    corridors_.reset(open_, kept_);
    std::erase_if(graph_.places, [&](const Graph::Place& place) {
        return is_door(place) && corridors_.ways(open_.index(place.cell)) == 0;
    });
    is_door_.clear();
    for (const Graph::Place& place : graph_.places) is_door_.push_back(is_door(place));
    graph_.starts.clear();
    for (const Index start : task.starts) graph_.starts.push_back(place_for(start) - graph_.places.begin());
    graph_.terminal_count = graph_.size();
    for (const Graph::Place& vertex : graph_.places) corridors_.stop_at(open_.index(vertex.cell));
}

void Contraction::link_by_corridors(Watchdog& watchdog) {
    corridors_.for_each_junction([&](BitGrid::Index index) {
        graph_.places.push_back({open_.cell(index), nullptr});
        watchdog.spend(4);
    });
    vertex_at_.reserve(open_.end());
    // A vertex's arcs are in the order of their directions.
    const auto arcs_before = [&](BitGrid::Index index, int direction) {
        constexpr std::uint64_t bit_counts = 0x4332'3221'3221'2110;
        return static_cast<std::uint32_t>(bit_counts >> 4 * (corridors_.ways(index) & low_bits(direction)) &
                                          15);
    };
    for (VertexId vertex = 0; vertex < graph_.size(); ++vertex) {
        const BitGrid::Index index = open_.index(graph_.places[vertex].cell);
        corridors_.stop_at(index);
        vertex_at_[index] = vertex;
        watchdog.spend(4);
        graph_.first_arc.push_back(graph_.first_arc.back() + arcs_before(index, directions.size()));
    }

    watchdog.reserve_memory(graph_.first_arc.back() * sizeof(Graph::Arc));
    watchdog.fill(graph_.arcs, graph_.first_arc.back());
    for (VertexId vertex = 0; vertex < graph_.size(); ++vertex) {
        const BitGrid::Index index = open_.index(graph_.places[vertex].cell);
        Graph::Arc* arc = graph_.arcs.data() + graph_.first_arc[vertex];
        for (unsigned ways = corridors_.ways(index); ways != 0; ways &= ways - 1, ++arc) {
            if (arc->length != 0) continue;  // Followed from its other end.
            const Corridors::End end =
                corridors_.follow(index, static_cast<Direction>(std::countr_zero(ways)));
            *arc = {vertex_at_[end.index], end.length};
            graph_.arcs[graph_.first_arc[arc->to] + arcs_before(end.index, end.back)] = {vertex, end.length};
            work.cells += end.length;
            watchdog.spend(4 * end.length);
        }
    }
}

void Contraction::launch_wave(VertexId from, bool keep_paths) {
    waves_.reset(open_, 1, std::nullopt, keep_paths);
    for (VertexId vertex = 0; vertex < graph_.size(); ++vertex) {
        if (vertex != from) waves_.watch(0, graph_.places[vertex].cell, vertex, /*pass=*/false);
    }
    const WaveSource source{0, graph_.places[from].cell};
    waves_.launch({&source, 1});
}

/// The other vertices are shut, and each is a step beyond the first of its neighbours that the wave meets.
bool Contraction::measure_by_tiles(VertexId from, const auto& note, Watchdog& watchdog) {
    tiles_.reset(open_, 1, /*keep_paths=*/false);
    for (VertexId vertex = 0; vertex < graph_.size(); ++vertex) {
        if (vertex != from) tiles_.shut(0, graph_.places[vertex].cell);
        for (const Direction direction : directions) {
            const Cell beside = neighbour(graph_.places[vertex].cell, direction);
            if (vertex > from && open_.test(beside)) tiles_.watch(0, beside, vertex);
        }
    }
    const WaveSource source{0, graph_.places[from].cell};
    tiles_.launch({&source, 1});
    while (tiles_.queued() > 0 && tiles_.front_is_broad()) {
        for (const Arrival& arrival : tiles_.advance(cells_between_checks))
            note(arrival.id, arrival.steps + 1);
        watchdog.spend(2 * cells_between_checks);
    }
    work.tiles += tiles_.tile_steps();
    return tiles_.queued() == 0;
}

void Contraction::measure_by_cells(VertexId from, const auto& note, Watchdog& watchdog) {
    launch_wave(from, /*keep_paths=*/false);
    for (VertexId missing = graph_.size() - from - 1; missing > 0 && waves_.queued() > 0;) {
        for (const Arrival& arrival : waves_.advance(cells_between_checks)) {
            if (arrival.id < from) continue;
            note(arrival.id, arrival.steps);
            --missing;
        }
        watchdog.spend(2 * cells_between_checks);
    }
    work.cells += waves_.cells_taken();
}

void Contraction::link_by_waves(Watchdog& watchdog) {
    const VertexId count = graph_.size();
    Lengths lengths(count, std::vector<std::uint32_t>(count));
    bool use_tiles = TileWaves::fits(open_);
    for (VertexId from = 0; from + 1 < count; ++from) {
        const auto note = [&](VertexId to, std::int64_t steps) {
            if (lengths[from][to] == 0) lengths[from][to] = lengths[to][from] = steps;
        };
        use_tiles = use_tiles && measure_by_tiles(from, note, watchdog);
        if (!use_tiles) measure_by_cells(from, note, watchdog);
    }

    for (VertexId vertex = 0; vertex < count; ++vertex) {
        if (!is_door_[vertex] || !is_bypassed(lengths, vertex) || !watchdog.fires(Technique::bypassed_doors))
            continue;
        for (VertexId other = 0; other < count; ++other) lengths[vertex][other] = lengths[other][vertex] = 0;
    }
    for (VertexId from = 0; from < count; ++from) {
        for (VertexId to = 0; to < count; ++to) {
            if (lengths[from][to] != 0) graph_.arcs.push_back({to, lengths[from][to]});
        }
        graph_.first_arc.push_back(graph_.arcs.size());
    }
}

std::string Contraction::path(VertexId from, const Graph::Arc& arc) {
    if (by_waves_) {
        launch_wave(from, /*keep_paths=*/true);
        for (;;) {
            for (const Arrival& arrival : waves_.advance(cells_between_checks)) {
                if (arrival.id == arc.to) return reversed(waves_.path_back(arrival));
            }
        }
    }
    const BitGrid::Index index = open_.index(graph_.places[from].cell);
    unsigned ways = corridors_.ways(index);
    for (const Graph::Arc* earlier = graph_.arcs_of(from).data(); earlier != &arc; ++earlier)
        ways &= ways - 1;
    std::string steps;
    corridors_.follow(index, static_cast<Direction>(std::countr_zero(ways)), &steps);
    return steps;
}

}  // namespace keymaze
