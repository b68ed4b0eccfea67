#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grid/cell_waves.hpp"
#include "grid/corridors.hpp"
#include "grid/tile_waves.hpp"

#include "graph/graph.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// Turns a grid of plain steps, keys and doors into a graph with the same shortest routes, and turns the arcs
/// of that graph back into steps.
///
/// In a labyrinth the junctions are few, so they become the vertices and the corridors become the arcs. In a
/// field nearly every cell is a junction, so a wave from each terminal measures its way to the others, and
/// only the terminals remain.
class Contraction {
public:
    static bool suits(const Task& task) { return task.is_plain_keys_and_doors(); }

    explicit Contraction(const Kernels& kernels) : corridors_(kernels), waves_(kernels), tiles_(kernels) {}

    /// The result lasts until the next call, and needs the task. Throws `LimitReached`.
    const Graph& contract(const Task& task, Watchdog& watchdog);
    /// The steps along one of the arcs of `from`.
    std::string path(VertexId from, const Graph::Arc& arc);

    Stats work;  ///< Of the last call.

    // For tests.
    std::optional<bool> forced_waves;
    bool forced_thinning = false;

private:
    /// Puts the terminals that can matter in the graph, and fills the dead ends between them.
    void choose_terminals(const Task& task, Watchdog& watchdog);
    void link_by_corridors(Watchdog& watchdog);
    void link_by_waves(Watchdog& watchdog);
    /// Both call `note` with each later terminal that a direct walk leads to, and with the steps of that
    /// walk. The tiles give up, and return false, if the front of the wave gets narrow.
    bool measure_by_tiles(VertexId from, const auto& note, Watchdog& watchdog);
    void measure_by_cells(VertexId from, const auto& note, Watchdog& watchdog);
    void launch_wave(VertexId from, bool keep_paths);

    Corridors corridors_;
    CellWaves waves_;
    TileWaves tiles_;
    BitGrid open_;
    std::vector<Cell> kept_;
    std::vector<bool> is_door_;  ///< By terminal.
    Scratch<VertexId> vertex_at_;
    Graph graph_;
    bool by_waves_ = false;
};

}  // namespace keymaze
