#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/scratch.hpp"
#include "grid/bit_grid.hpp"
#include "grid/simd.hpp"
#include "grid/texture.hpp"
#include "grid/waves.hpp"

namespace keymaze {

/// A branch-free breadth-first search, for terrain that is too fine for `RectangleSearch`.
///
/// Each cell has a byte that lists the directions in which it leads on. Taking a cell from the queue appends
/// those neighbours and clears the list. So a cell that is queued twice spreads only the first time, which is
/// at its least distance.
///
/// One or two searches, called waves, share the queue, each on its own layer of cells. Two waves hide
/// latency: in a corridor, a single wave would make the processor wait for each step. On a `Lattice` the
/// waves jump from crossing to crossing.
class CellWaves {
public:
    explicit CellWaves(const Kernels& kernels) : kernels_(&kernels) {}

    /// After `reset`, call `shut`, `watch`, `launch` and `advance`, in that order. `open` must outlive the
    /// search.
    void reset(const BitGrid& open, int layers, std::optional<Lattice> lattice, bool keep_paths);
    void shut(int layer, Cell cell);
    /// Asks for an `Arrival` when a wave enters this cell. Unless `pass` is set, the wave does not go on from
    /// the cell. On a lattice, `pass` must be set.
    void watch(int layer, Cell cell, std::uint32_t id, bool pass = true);
    void launch(std::span<const WaveSource> sources);

    /// Takes up to `count` cells from the queue. Returns the arrivals since the last call, nearest first.
    std::span<const Arrival> advance(std::size_t count);
    /// Stops the wave on one layer.
    void retire(int layer);

    bool is_spreading(int layer) const;
    std::size_t queued() const { return tail_ - head_; }
    /// Every future arrival takes at least this many steps.
    std::int64_t radius() const { return radius_; }
    std::uint64_t cells_taken() const { return cells_taken_; }

    /// The steps from the arrival back to its source. Needs `keep_paths`.
    std::string path_back(const Arrival& arrival) const;

private:
    /// A queued cell. From the top bit down: its steps modulo 2^22, its position among all layers, and a byte
    /// of directions that cell_waves.cpp describes.
    using Entry = std::uint64_t;

    /// For one set of directions, what to add to an entry to get the entry of each neighbour.
    struct alignas(32) Fan {
        std::array<Entry, 3> moves;
        std::uint64_t count;
    };

    struct Watch {
        std::size_t position;
        std::uint32_t id;
        Cell cell, crossing;
    };

    /// On a lattice only the crossings have a position.
    std::size_t position(int layer, Cell cell) const {
        return layer * layer_size_ +
               (lattice_ ? (cell.y / 2 + 1) * stride_ + cell.x / 2 + 1 : open_->index(cell));
    }
    std::ptrdiff_t offset(Direction direction) const;
    void find_lattice_ways(std::uint8_t* cells);
    int layer_of(Entry entry) const;
    std::int64_t steps_of(Entry entry) const;
    Entry move(Direction direction) const;
    bool is_crossing(Cell cell) const;
    /// For a cell between crossings, calls `visit` with each direction that leads to a crossing.
    void for_each_crossing(Cell cell, const auto& visit) const;
    void enter_source(std::size_t at, int steps, Direction back);
    void arrive(std::size_t at, std::int64_t steps);
    template <bool keep_paths>
    void spread(std::size_t count);

    const Kernels* kernels_;
    const BitGrid* open_ = nullptr;
    std::optional<Lattice> lattice_;
    bool keep_paths_ = false;
    std::size_t stride_ = 0, layer_size_ = 0;
    Scratch<std::uint8_t> cells_, row_;
    std::array<Fan, 16> fans_{};
    std::vector<Watch> watches_;
    std::vector<Arrival> arrivals_, reported_;
    Scratch<Entry> queue_;
    std::size_t head_ = 0, tail_ = 0;
    std::int64_t radius_ = 0;
    std::uint64_t cells_taken_ = 0;
};

}  // namespace keymaze
