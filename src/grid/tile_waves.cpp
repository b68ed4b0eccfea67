#include "grid/tile_waves.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

namespace keymaze {
namespace {

// The marks of a tile. A tile outside the maze is always marked `listed`, which keeps it from ever being
// added to the list.
constexpr std::uint8_t listed = 1, touched = 2, watched = 4;

}  // namespace

void TileWaves::reset(const BitGrid& open, int layers, bool keep_paths) {
    layer_count_ = layers;
    layers_[1].front.clear();
    keep_paths_ = keep_paths;
    steps_ = tile_steps_ = tiles_touched_ = 0;
    const std::size_t strips = (open.width() + side - 1) / side;
    strip_ = (open.height() + side - 1) / side + 1;
    const std::size_t tiles = (strips + 2) * strip_ + 1, rows = tiles * side,
                      planes = layers * (keep_paths ? 6 : 3);
    listed_.reserve(tiles);

    std::size_t bytes = (planes * rows + side) * sizeof(std::uint16_t);
    void* memory = planes_.reserve(bytes / sizeof(std::uint16_t));
    std::memset(memory, 0, bytes);
    auto* next = static_cast<std::uint16_t*>(std::align(sizeof(TinyPlane), 0, memory, bytes));
    const auto take_plane = [&] { return std::exchange(next, next + rows); };
    for (Layer& layer : std::span(layers_).first(layers)) {
        layer.open = take_plane();
        for (auto& plane : layer.reached) plane = take_plane();
        for (auto& plane : layer.phases) plane = keep_paths ? take_plane() : nullptr;
        layer.marks.assign(tiles, listed);
        for (std::size_t strip = 1; strip <= strips; ++strip)
            std::fill_n(&layer.marks[strip * strip_ + 1], strip_ - 1, 0);
        layer.front.clear();
        layer.watches.clear();
    }

    for (int x = 0; x < open.width(); x += 64) {
        const std::uint64_t columns = low_bits(open.width() - x);
        const int count = std::min<int>(4, strips - x / side);
        std::uint16_t* row = layers_[0].open + row_of({x, 0});
        for (BitGrid::Index index = open.index({x, 0}); index < open.index({0, open.height()});
             index += open.stride(), ++row) {
            const std::uint64_t bits = open.bits_at(index) & columns;
            for (int strip = 0; strip < count; ++strip) row[strip * strip_ * side] = bits >> side * strip;
        }
    }
    if (layers == 2) std::copy_n(layers_[0].open, rows, layers_[1].open);
}

void TileWaves::shut(int layer, Cell cell) { layers_[layer].open[row_of(cell)] &= ~bit_of(cell); }

void TileWaves::watch(int layer, Cell cell, std::uint32_t id) {
    layers_[layer].watches.push_back({row_of(cell), bit_of(cell), id, cell});
    layers_[layer].marks[row_of(cell) / side] |= watched;
}

void TileWaves::launch(std::span<const WaveSource> sources) {
    for (const auto [number, cell] : sources) {
        Layer& layer = layers_[number];
        layer.reached[0][row_of(cell)] |= bit_of(cell);
        if (keep_paths_) layer.phases[0][row_of(cell)] |= bit_of(cell);
        layer.front.push_back(row_of(cell) / side);
    }
    for (Layer& layer : layers_) {
        std::ranges::sort(layer.watches, {},
                          [](const Watch& watch) { return std::pair(watch.row, watch.id); });
    }
}

void TileWaves::list_tiles(Layer& layer) {
    std::uint8_t* const marks = layer.marks.data();
    Tile* const tiles = listed_.data();
    const std::size_t strip = strip_;
    std::size_t count = 0;
    for (const Tile centre : layer.front) {
        for (const std::size_t top : {centre - strip - 1, std::size_t{centre} - 1, centre + strip - 1}) {
            for (std::size_t tile = top; tile < top + 3; ++tile) {
                tiles[count] = tile;
                count += !(marks[tile] & listed);
                marks[tile] |= listed;
            }
        }
    }
    near_watches_.clear();
    for (const Tile tile : std::span(tiles, count)) {
        const std::uint8_t mark = std::exchange(marks[tile], (marks[tile] & watched) | touched);
        tiles_touched_ += !(mark & touched);
        if (!(mark & watched)) continue;
        auto watch = std::ranges::lower_bound(layer.watches, std::size_t{tile} * side, {}, &Watch::row);
        for (; watch != layer.watches.end() && watch->row / side == tile; ++watch) {
            if (watch->bit != 0) near_watches_.push_back(&*watch);
        }
    }
    listed_count_ = count;
}

/// A tile leaves the list only when its even and odd planes agree. So for a tile that is not listed, either
/// plane may be read.
void TileWaves::spread(int number) {
    Layer& layer = layers_[number];
    list_tiles(layer);
    const std::span<const Tile> tiles(listed_.data(), listed_count_);
    for (std::int64_t steps = steps_; steps < steps_ + side; ++steps) {
        const std::uint16_t* const now = layer.reached[steps % 2];
        for (Watch* watch : near_watches_) {
            if (!(now[watch->row] & watch->bit)) continue;
            watch->bit = 0;
            arrivals_.push_back({number, watch->id, steps, watch->cell, watch->cell});
        }
        kernels_->step_tiles(
            {layer.open, now, layer.reached[(steps + 1) % 2], layer.phases[(steps + 1) % 3], strip_ * side},
            tiles);
    }
    tile_steps_ += side * tiles.size();

    layer.front.resize(tiles.size());
    std::size_t count = 0;
    for (const Tile tile : tiles) {
        layer.front[count] = tile;
        count += std::memcmp(layer.reached[0] + std::size_t{tile} * side,
                             layer.reached[1] + std::size_t{tile} * side, sizeof(TinyPlane)) != 0;
    }
    layer.front.resize(count);
}

std::span<const Arrival> TileWaves::advance(std::size_t count) {
    arrivals_.clear();
    for (const std::uint64_t enough = tile_steps_ + count; tile_steps_ < enough && queued() > 0;
         steps_ += side) {
        for (int layer = 0; layer < layer_count_; ++layer) spread(layer);
    }
    return arrivals_;
}

/// The distances of neighbouring cells differ by at most one, so the distances modulo 3 tell which neighbour
/// is nearer to the source.
std::string TileWaves::path_back(const Arrival& arrival) const {
    std::string path;
    Cell cell = arrival.cell;
    for (std::int64_t steps = arrival.steps; steps-- > 0;) {
        const std::uint16_t* const nearer = layers_[arrival.layer].phases[steps % 3];
        const Direction back = *std::ranges::find_if(directions, [&](Direction direction) {
            const Cell next = neighbour(cell, direction);
            return next.x >= 0 && (nearer[row_of(next)] & bit_of(next)) != 0;
        });
        path += letter_of(back);
        cell = neighbour(cell, back);
    }
    return path;
}

}  // namespace keymaze
