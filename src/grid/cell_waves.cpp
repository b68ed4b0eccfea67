#include "grid/cell_waves.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace keymaze {
namespace {

// The bit fields of a cell's byte. The lowest byte of an `Entry` has the same layout, and holds the
// directions that do not lead back, and the direction that does.
constexpr std::uint8_t ways_on = 0x0f;
constexpr std::uint8_t way_back = 0x70;  // 0 until the cell is visited, then 1 + a direction.
constexpr std::uint8_t watched_cell = 0x80;
constexpr std::uint8_t mark_back(Direction direction) { return (direction + 1) << 4; }

constexpr int position_shift = 8, steps_shift = 42;
constexpr std::size_t position_of(std::uint64_t entry) {
    return (entry & low_bits(steps_shift)) >> position_shift;
}

/// Cells are taken in batches of at most this many. That keeps the steps in the queue close enough together
/// to be recovered from their remainders, and keeps the queue in the cache.
constexpr std::size_t largest_batch = 1024;

}  // namespace

void CellWaves::reset(const BitGrid& open, int layers, std::optional<Lattice> lattice, bool keep_paths) {
    open_ = &open;
    lattice_ = lattice;
    keep_paths_ = keep_paths;
    watches_.clear();
    arrivals_.clear();
    head_ = tail_ = cells_taken_ = radius_ = 0;

    stride_ = lattice ? open.width() / 2 + 2 : open.stride();
    layer_size_ = lattice ? (open.height() / 2 + 3) * stride_ + 1 : open.end() + 64;
    std::uint8_t* cells = cells_.reserve(layers * layer_size_);
    if (lattice) {
        find_lattice_ways(cells);
    } else {
        kernels_->find_ways(open, open.index({0, 0}), (open.stride() * open.height() + 63) / 64,
                            cells + open.index({0, 0}));
    }
    if (layers == 2) std::memcpy(cells + layer_size_, cells, layer_size_);

    for (unsigned ways = 0; ways < 15; ++ways) {
        Fan& fan = fans_[ways] = {};
        for (const Direction direction : directions) {
            if (ways >> direction & 1) fan.moves[fan.count++] = move(direction);
        }
    }
}

/// A jump can land on a wall, even one outside the maze, so every such position must have no directions.
void CellWaves::find_lattice_ways(std::uint8_t* cells) {
    const std::size_t blocks = (open_->width() + 63) / 64, count = (open_->width() - lattice_->x + 1) / 2;
    std::uint8_t* const row = row_.reserve(64 * blocks);
    std::fill_n(cells, layer_size_, 0);
    for (Cell first{lattice_->x, lattice_->y}; first.y < open_->height(); first.y += 2) {
        kernels_->find_ways(*open_, open_->index(first), blocks, row);
        std::uint8_t* const crossings = cells + position(0, first);
        for (std::size_t i = 0; i < count; ++i) crossings[i] = row[2 * i];
    }
}

std::ptrdiff_t CellWaves::offset(Direction direction) const {
    const auto length = static_cast<std::ptrdiff_t>(direction >= up ? stride_ : 1);
    return direction & 1 ? length : -length;
}

CellWaves::Entry CellWaves::move(Direction direction) const {
    const Entry length = lattice_ ? 2 : 1;
    const Entry low_byte = mark_back(opposite(direction)) | (ways_on & ~(1 << opposite(direction)));
    return (length << steps_shift) + (static_cast<Entry>(offset(direction)) << position_shift) + low_byte;
}

int CellWaves::layer_of(Entry entry) const { return position_of(entry) >= layer_size_; }

std::int64_t CellWaves::steps_of(Entry entry) const {
    return radius_ +
           static_cast<std::int64_t>((entry - (static_cast<Entry>(radius_) << steps_shift)) >> steps_shift);
}

bool CellWaves::is_crossing(Cell cell) const {
    return !lattice_ || (cell.x % 2 == lattice_->x && cell.y % 2 == lattice_->y);
}

void CellWaves::for_each_crossing(Cell cell, const auto& visit) const {
    for (const Direction direction : directions) {
        if (open_->test(neighbour(cell, direction))) visit(direction);
    }
}

void CellWaves::shut(int layer, Cell cell) {
    const auto bar_way = [&](std::size_t from, Direction direction) { cells_[from] &= ~(1 << direction); };
    if (is_crossing(cell)) {
        // Marked as visited, so that no source starts from this cell.
        cells_[position(layer, cell)] = mark_back(left);
        for (const Direction direction : directions)
            bar_way(position(layer, cell) + offset(direction), opposite(direction));
    } else {
        for_each_crossing(cell, [&](Direction direction) {
            bar_way(position(layer, neighbour(cell, direction)), opposite(direction));
        });
    }
}

void CellWaves::watch(int layer, Cell cell, std::uint32_t id, bool pass) {
    const auto watch_at = [&](Cell crossing) {
        watches_.push_back({position(layer, crossing), id, cell, crossing});
        cells_[watches_.back().position] |= watched_cell;
    };
    if (!pass) cells_[position(layer, cell)] = 0;
    if (is_crossing(cell)) return watch_at(cell);
    for_each_crossing(cell, [&](Direction direction) { watch_at(neighbour(cell, direction)); });
}

void CellWaves::launch(std::span<const WaveSource> sources) {
    // The id breaks ties, so that the order does not depend on the standard library.
    std::ranges::sort(watches_, {}, [](const Watch& watch) { return std::pair(watch.position, watch.id); });
    // The queue must stay in order of steps, so the sources that are a step from a crossing go last.
    for (const auto [layer, cell] : sources) {
        if (is_crossing(cell)) enter_source(position(layer, cell), 0, left);
    }
    for (const WaveSource& source : sources) {
        if (is_crossing(source.cell)) continue;
        for_each_crossing(source.cell, [&](Direction direction) {
            enter_source(position(source.layer, neighbour(source.cell, direction)), 1, opposite(direction));
        });
    }
}

void CellWaves::enter_source(std::size_t at, int steps, Direction back) {
    const std::uint8_t cell = cells_[at];
    if (cell & way_back) return;
    if (cell & watched_cell) arrive(at, steps);
    cells_[at] = mark_back(back);
    Entry* queue = queue_.reserve(tail_ + directions.size());
    for (const Direction direction : directions) {
        if (cell >> direction & 1)
            queue[tail_++] = (Entry(steps) << steps_shift | at << position_shift) + move(direction);
    }
}

void CellWaves::arrive(std::size_t at, std::int64_t steps) {
    const int layer = at >= layer_size_;

    for (const Watch& watch : std::ranges::equal_range(watches_, at, {}, &Watch::position)) {
        arrivals_.push_back(
            {layer, watch.id, steps + (watch.cell != watch.crossing), watch.cell, watch.crossing});
    }
}

template <bool keep_paths>
void CellWaves::spread(std::size_t count) {
    Entry* const queue = queue_.reserve(tail_ + 3 * count);
    std::uint8_t* const cells = cells_.data();
    const Entry* head = queue + head_;
    Entry* tail = queue + tail_;
    for (const Entry* const last = head + count; head != tail && head != last; ++head) {
        const Entry entry = *head;
        const std::size_t at = position_of(entry);
        const std::uint8_t cell = cells[at];
        if (cell & watched_cell) [[unlikely]] {
            arrive(at, steps_of(entry));
        }
        if constexpr (keep_paths) {
            const auto first_visit = static_cast<std::uint8_t>(-((cell & way_back) == 0));
            cells[at] = (cell | (entry & first_visit)) & way_back;
        } else {
            cells[at] = 0;
        }
        // All three entries are written, to avoid a branch. Those past `count` are overwritten later.
        const Fan& fan = fans_[cell & entry & ways_on];
        const Entry base = entry & ~Entry{0xff};
        tail[0] = base + fan.moves[0];
        tail[1] = base + fan.moves[1];
        tail[2] = base + fan.moves[2];
        tail += fan.count;
    }
    cells_taken_ += head - (queue + head_);
    head_ = head - queue;
    tail_ = tail - queue;
}

std::span<const Arrival> CellWaves::advance(std::size_t count) {
    while (count > 0 && queued() > 0) {
        if (head_ >= queued()) {
            std::memcpy(queue_.data(), queue_.data() + head_, queued() * sizeof(Entry));
            tail_ -= std::exchange(head_, 0);
        }
        const std::size_t batch = std::min(count, largest_batch);
        keep_paths_ ? spread<true>(batch) : spread<false>(batch);
        if (queued() > 0) radius_ = steps_of(queue_[head_]);
        count -= batch;
    }
    reported_.swap(arrivals_);
    arrivals_.clear();
    return reported_;
}

void CellWaves::retire(int layer) {
    const auto on_layer = [&](Entry entry) { return layer_of(entry) == layer; };
    tail_ = std::remove_if(queue_.data() + head_, queue_.data() + tail_, on_layer) - queue_.data();
}

bool CellWaves::is_spreading(int layer) const {
    const auto on_layer = [&](Entry entry) { return layer_of(entry) == layer; };
    return std::any_of(queue_.data() + head_, queue_.data() + tail_, on_layer);
}

std::string CellWaves::path_back(const Arrival& arrival) const {
    std::string path(arrival.steps + 1, 0);
    std::int64_t done = 0;
    for (const Direction direction : directions) {
        if (neighbour(arrival.cell, direction) == arrival.crossing) path[done++] = letter_of(direction);
    }
    const int length = lattice_ ? 2 : 1;
    std::array<std::ptrdiff_t, 4> jumps{};
    for (const Direction direction : directions) jumps[direction] = offset(direction);
    for (std::size_t at = position(arrival.layer, arrival.crossing); done < arrival.steps; done += length) {
        const auto back = static_cast<Direction>((cells_[at] >> 4) - 1);
        path[done] = path[done + 1] = letter_of(back);
        at += jumps[back];
    }
    path.pop_back();
    return path;
}

}  // namespace keymaze
