#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/scratch.hpp"
#include "grid/simd.hpp"
#include "grid/waves.hpp"

namespace keymaze {

/// A bit-parallel breadth-first search, 256 cells to an instruction. It suits rough terrain, in which a wave
/// has a broad front.
///
/// After n steps, a plane of bits holds the cells within n steps of the sources. The next plane adds their
/// open neighbours. The planes are cut into tiles of 16x16. In 16 steps a front cannot get past the tiles
/// next to its own, so only those tiles are updated, and the list of them is rebuilt every 16 steps.
class TileWaves {
public:
    static constexpr std::uint64_t usual_steps_a_tile = 300;

    explicit TileWaves(const Kernels& kernels) : kernels_(&kernels) {}

    /// A maze that is thinner than a tile would leave most bits of the planes unused.
    static bool fits(const BitGrid& open) { return open.width() >= side && open.height() >= side; }

    /// After `reset`, call `shut`, `watch`, `launch` and `advance`, in that order.
    void reset(const BitGrid& open, int layers, bool keep_paths);
    void shut(int layer, Cell cell);
    void watch(int layer, Cell cell, std::uint32_t id);
    void launch(std::span<const WaveSource> sources);

    /// Does about `count` units of work, where a unit is one step in one tile. Returns the arrivals since the
    /// last call.
    std::span<const Arrival> advance(std::size_t count);
    void retire(int layer) { layers_[layer].front.clear(); }

    bool is_spreading(int layer) const { return !layers_[layer].front.empty(); }
    std::size_t queued() const { return layers_[0].front.size() + layers_[1].front.size(); }
    /// Every future arrival takes at least this many steps.
    std::int64_t radius() const { return steps_; }
    std::uint64_t tile_steps() const { return tile_steps_; }
    /// Whether this search is paying off. If not, the wave is winding about inside the tiles, and `CellWaves`
    /// would be quicker.
    bool front_is_broad(std::uint64_t most_steps_a_tile = usual_steps_a_tile) const {
        return tile_steps_ <= most_steps_a_tile * tiles_touched_;
    }

    /// The steps from the arrival back to its source. Needs `keep_paths`.
    std::string path_back(const Arrival& arrival) const;

private:
    static constexpr int side = 16;
    /// The index of a tile's top row in a plane, divided by 16. A plane is stored as strips of 16 columns,
    /// each from top to bottom, and is surrounded by tiles of wall.
    using Tile = std::uint32_t;

    struct Watch {
        std::size_t row;
        std::uint16_t bit;  ///< 0 once the cell has been reached.
        std::uint32_t id;
        Cell cell;
    };

    struct Layer {
        std::uint16_t* open;
        std::array<std::uint16_t*, 2> reached;  ///< After an even and an odd number of steps.
        /// Kept only for paths: the cells whose steps are 0, 1 and 2 modulo 3.
        std::array<std::uint16_t*, 3> phases;
        std::vector<std::uint8_t> marks;  ///< By tile.
        std::vector<Tile> front;          ///< The tiles that changed in the last step.
        std::vector<Watch> watches;       ///< Sorted by row.
    };

    std::size_t row_of(Cell cell) const { return (cell.x / side + 1) * strip_ * side + side + cell.y; }
    static std::uint16_t bit_of(Cell cell) { return 1 << cell.x % side; }
    void list_tiles(Layer& layer);
    void spread(int number);

    const Kernels* kernels_;

    std::size_t strip_ = 0;  ///< The length of a strip, in tiles.
    int layer_count_ = 0;
    bool keep_paths_ = false;
    Scratch<std::uint16_t> planes_;
    std::array<Layer, 2> layers_{};
    Scratch<Tile> listed_;
    std::size_t listed_count_ = 0;
    std::vector<Watch*> near_watches_;
    std::vector<Arrival> arrivals_;
    std::int64_t steps_ = 0;
    std::uint64_t tile_steps_ = 0, tiles_touched_ = 0;
};

}  // namespace keymaze
