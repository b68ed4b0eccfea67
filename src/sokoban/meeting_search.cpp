#include "sokoban/meeting_search.hpp"

#include <set>

#include "base/scratch.hpp"
#include "sokoban/bitboard.hpp"

namespace keymaze::sokoban {
namespace {

template <int word_count>
class MeetingOnBits final : public MeetingSearch {
public:
    MeetingOnBits(const Puzzle& puzzle, bool counts_pushes, bool keeps_path, Watchdog& watchdog)
        : board_(puzzle, watchdog.fires(Technique::dead_cells)),
          counts_pushes_(counts_pushes),
          keeps_path_(keeps_path),
          watchdog_(watchdog) {
        if ((board_.crates - board_.live) || (board_.targets - board_.attainable) || is_frozen(board_.crates))
            return;
        grow();
        for (std::vector<Front>* fronts : {&sides_[0].fronts, &sides_[1].fronts, &next_}) fronts->reserve(64);
        arrive(forwards, find(board_.crates), puzzle.walker, in_place);
        sides_[forwards].fronts.swap(next_);
        add(backwards, find(board_.targets), board_.floor - board_.targets);
        sides_[backwards].fronts.swap(next_);
    }

    bool advance(std::uint64_t work) override {
        for (const std::uint64_t end = watchdog_.work_done() + work; watchdog_.work_done() < end;) {
            if (cursor_ == 0) {
                if (least || sides_[forwards].fronts.empty() || sides_[backwards].fronts.empty()) return true;
                side_ =
                    sides_[backwards].fronts.size() < sides_[forwards].fronts.size() ? backwards : forwards;
                ++sides_[side_].depth;
                lower_bound = sides_[forwards].depth + sides_[backwards].depth;
            }
            std::vector<Front>& fronts = sides_[side_].fronts;
            const std::size_t first = cursor_, last = std::min(fronts.size(), first + 256);
            for (; cursor_ < last; ++cursor_)
                side_ == forwards ? expand<forwards>(fronts[cursor_]) : expand<backwards>(fronts[cursor_]);
            watchdog_.progress.states += last - first;
            watchdog_.spend((last - first) * (counts_pushes_ ? 4 : 1) *
                            (40 + 20 * word_count + (size_ >> 18 > 0 ? 100 : 0)));
            allowance_.raise_to(size_ * sizeof(Entry) + slot_count_ * 4 +
                                2 * (fronts.size() + next_.size()) * sizeof(Front) +
                                arrival_count_ * sizeof(Arrival));
            // Every path with the fewest pushes crosses this layer, so it is finished if those are to be
            // listed.
            if (least && !(counts_pushes_ && keeps_path_)) return true;
            if (cursor_ < fronts.size()) continue;
            fronts.swap(next_);
            next_.clear();
            cursor_ = 0;
        }
        return false;
    }

    [[gnu::cold]] Path path() override {
        const auto [entry, cells] = meetings_.front();
        Path whole = trace(forwards, entry, cells.first());
        std::ranges::reverse(whole);
        std::ranges::transform(whole, whole.begin(), opposite);
        std::ranges::copy(trace(backwards, entry, cells.first()), std::back_inserter(whole));
        return whole;
    }

    [[gnu::cold]] std::vector<Placement> best_placements() override {
        std::set<std::uint32_t> best;
        mark_best_entries<forwards>(best);
        mark_best_entries<backwards>(best);
        std::vector<Placement> placements;
        for (const std::uint32_t entry : best)
            entries_[entry].crates.for_each(
                [&, &placement = placements.emplace_back()](int cell) { placement.push_back(cell); });
        return placements;
    }

private:
    using Cells = CellSet<word_count>;
    enum Side : std::uint8_t { forwards, backwards };
    static constexpr std::uint32_t none = ~0U;

    /// One placement of the crates.
    struct Entry {
        Cells crates;
        std::array<Cells, 2> seen;  ///< By side: where the walker has been.
        std::uint32_t front;        ///< Its place in `next_`, if it has one there.
        std::uint32_t last_arrival;
    };
    /// The walker's cells that are new in a layer.
    struct Front {
        std::uint32_t entry;
        Cells cells;
    };
    /// A push or a pull that brought the walker to a cell that was new. A path is found again from these
    /// alone.
    struct Arrival {
        std::uint32_t earlier, depth;
        std::uint16_t cell;
        Direction way;
        Side side;
    };
    struct Half {
        std::vector<Front> fronts;
        std::uint32_t depth = 0;
    };

    bool is_frozen(const Cells& crates) const { return skips_frozen_ && board_.has_frozen_crate(crates); }

    std::uint32_t& slot_of(const Cells& crates) const {
        for (std::size_t slot = crates.hash() >> shift_;; slot = (slot + 1) & (slot_count_ - 1)) {
            if (slots_[slot] == none || entries_[slots_[slot]].crates == crates) return slots_[slot];
        }
    }

    void grow() {
        slot_count_ = slot_count_ == 0 ? 256 : slot_count_ * (slot_count_ < 1 << 18 ? 4 : 2);
        if (slot_count_ > 1U << 30) throw LimitReached{.by_memory = true};
        shift_ = 64 - std::countr_zero(slot_count_);
        allowance_.raise_to(size_ * sizeof(Entry) + slot_count_ * 4);
        entries_.reserve(slot_count_ / 2);
        std::fill_n(slots_.reserve(slot_count_), slot_count_, none);
        for (std::uint32_t entry = 0; entry < size_; ++entry) {
            slot_of(entries_[entry].crates) = entry;
            watchdog_.spend(10);
        }
    }

    std::uint32_t find(const Cells& crates) {
        if (2 * size_ == slot_count_) grow();
        std::uint32_t& slot = slot_of(crates);
        if (slot == none) entries_[slot = size_++] = {crates, {}, none, none};
        return slot;
    }

    /// False if none of the cells is new.
    bool add(Side side, std::uint32_t number, Cells cells) {
        Entry& entry = entries_[number];
        cells = cells - entry.seen[side];
        if (!cells) return false;
        if (counts_pushes_) cells = board_.flood(cells, entry.crates);
        entry.seen[side] = entry.seen[side] | cells;
        if (const Cells both = cells & entry.seen[1 - side]) [[unlikely]] {
            least = sides_[forwards].depth + sides_[backwards].depth;
            if (keeps_path_) meetings_.push_back({number, both});
        }
        if (entry.front < next_.size() && next_[entry.front].entry == number) {
            next_[entry.front].cells = next_[entry.front].cells | cells;
        } else {
            entry.front = next_.size();
            next_.push_back({number, cells});
        }
        return true;
    }

    void arrive(Side side, std::uint32_t entry, int cell, Direction way) {
        if (!add(side, entry, Cells::of(cell)) || !keeps_path_) return;
        arrivals_.reserve(arrival_count_ + 1)[arrival_count_] = {
            entries_[entry].last_arrival, sides_[side].depth, static_cast<std::uint16_t>(cell), way, side};
        entries_[entry].last_arrival = arrival_count_++;
    }

    /// Calls `visit` with the crates, the walker's cell and its direction after each push, or else each pull,
    /// from some cells.
    template <Side side>
    void for_each_shove(const Cells& crates, const Cells& walker, const auto& visit) const {
#pragma GCC unroll 4
        for (const Direction way : directions) {
            const int offset = board_.offset(way);
            const Cells has_room = board_.step(board_.floor - crates, opposite(way));
            const Cells cells =
                has_room & (side == forwards ? board_.step(walker, way) & crates & board_.pushable[way]
                                             : walker & board_.step(crates, way) & board_.attainable);
            cells.for_each([&](int cell) {
                Cells after = crates;
                after.flip(cell);
                after.flip(side == forwards ? cell + offset : cell - offset);
                visit(after, side == forwards ? cell : cell + offset, way);
            });
        }
    }

    template <Side side>
    void expand(const Front& front) {
        const Cells crates = entries_[front.entry].crates;
        if (!counts_pushes_) add(side, front.entry, board_.around(front.cells) - crates);
        for_each_shove<side>(crates, front.cells, [&](const Cells& after, int cell, Direction way) {
            if (side == backwards || !is_frozen(after)) arrive(side, find(after), cell, way);
        });
    }

    /// The arrivals of one side in an entry, the latest first.
    std::vector<Arrival> arrivals_in(std::uint32_t entry, Side side) const {
        std::vector<Arrival> found;
        for (std::uint32_t at = entries_[entry].last_arrival; at != none; at = arrivals_[at].earlier) {
            if (arrivals_[at].side == side) found.push_back(arrivals_[at]);
        }
        return found;
    }

    /// The steps from a meeting to where one side began.
    Path trace(Side side, std::uint32_t entry, int cell) const {
        Path steps;
        for (std::uint32_t depth = sides_[side].depth; side == forwards || depth > 0;) {
            Cells crates = entries_[entry].crates;
            const std::vector<Arrival> arrivals = arrivals_in(entry, side);
            // The cells at each distance from the walker, until one is an arrival from which it has come in
            // time.
            std::vector<Cells> rings{Cells::of(cell)};
            const auto fits = [&](const Arrival& one) {
                return rings.back().has(one.cell) &&
                       one.depth + (counts_pushes_ ? 0 : rings.size() - 1) == depth;
            };
            for (Cells reached = rings[0]; std::ranges::none_of(arrivals, fits);
                 reached = reached | rings.back()) {
                rings.push_back(board_.around(rings.back()) - crates - reached);
                assert(rings.back());
            }
            const Arrival arrival = *std::ranges::find_if(arrivals, fits);
            const std::size_t walked = steps.size();
            for (cell = arrival.cell, rings.pop_back(); !rings.empty(); rings.pop_back()) {
                const Direction way = *std::ranges::find_if(directions, [&](Direction one) {
                    return bool(board_.step(Cells::of(cell), one) & rings.back());
                });
                cell += board_.offset(way);
                steps.push_back(opposite(way));
            }
            std::reverse(steps.begin() + walked, steps.end());
            if (arrival.way == in_place) break;

            const int offset = board_.offset(arrival.way);
            steps.push_back(opposite(arrival.way));
            cell = arrival.cell - offset;
            crates.flip(side == forwards ? arrival.cell : cell);
            crates.flip(side == forwards ? arrival.cell + offset : cell - offset);
            entry = slot_of(crates);
            depth = arrival.depth - 1;
        }
        return steps;
    }

    /// Goes from the meetings to where one side began, a layer at a time, by the moves of the other side.
    template <Side side>
    [[gnu::cold]] void mark_best_entries(std::set<std::uint32_t>& best) {
        std::vector<Front> layer = meetings_;
        for (std::uint32_t depth = sides_[side].depth;; --depth) {
            for (const Front& front : layer) best.insert(front.entry);
            if (depth == 0) return;
            std::set<std::pair<std::uint32_t, int>> listed_regions;
            for (const Front& front : std::exchange(layer, {})) {
                for_each_shove<side == forwards ? backwards : forwards>(
                    entries_[front.entry].crates, front.cells, [&](const Cells& crates, int cell, Direction) {
                        watchdog_.spend(300);
                        const std::uint32_t entry = slot_of(crates);
                        if (entry == none) return;
                        const Cells region = board_.flood(Cells::of(cell), crates);
                        const auto is_in_time = [&](const Arrival& one) {
                            return one.depth == depth - 1 && region.has(one.cell);
                        };
                        const bool is_the_goal = side == backwards && depth == 1 && crates == board_.targets;
                        if ((is_the_goal || std::ranges::any_of(arrivals_in(entry, side), is_in_time)) &&
                            listed_regions.emplace(entry, region.first()).second)
                            layer.push_back({entry, region});
                    });
            }
        }
    }

    const Bitboard<word_count> board_;
    const bool counts_pushes_, keeps_path_;
    Watchdog& watchdog_;
    const bool skips_frozen_ = watchdog_.fires(Technique::frozen_crates);
    MemoryAllowance allowance_{watchdog_};

    Scratch<Entry> entries_;
    Scratch<std::uint32_t> slots_;  ///< Open addressing, at most half full.
    Scratch<Arrival> arrivals_;
    std::size_t size_ = 0, slot_count_ = 0, arrival_count_ = 0;
    int shift_ = 0;

    std::array<Half, 2> sides_;
    Side side_ = forwards;
    std::size_t cursor_ = 0;  ///< How much of that side's layer has been expanded.
    std::vector<Front> next_, meetings_;
};

template <int word_count, int... more>
std::unique_ptr<MeetingSearch> on_fewest_words(const Puzzle& puzzle, bool counts_pushes, bool keeps_path,
                                               Watchdog& watchdog) {
    if (Bitboard<word_count>::suits(puzzle))
        return std::make_unique<MeetingOnBits<word_count>>(puzzle, counts_pushes, keeps_path, watchdog);
    if constexpr (sizeof...(more) > 0)
        return on_fewest_words<more...>(puzzle, counts_pushes, keeps_path, watchdog);
    return nullptr;
}

}  // namespace

std::unique_ptr<MeetingSearch> MeetingSearch::of(const Puzzle& puzzle, bool counts_pushes, bool keeps_path,
                                                 Watchdog& watchdog) {
    return on_fewest_words<1, 2, 3, 8>(puzzle, counts_pushes, keeps_path, watchdog);
}

}  // namespace keymaze::sokoban
