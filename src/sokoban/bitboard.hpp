#pragma once

#include <array>
#include <bit>
#include <functional>

#include "sokoban/puzzle.hpp"

namespace keymaze::sokoban {

/// A set of up to 64 cells for each word.
template <int word_count>
struct CellSet {
    std::array<std::uint64_t, word_count> words{};

    static CellSet of(int cell) {
        CellSet set;
        set.flip(cell);
        return set;
    }
    void flip(int cell) { words[word_count > 1 ? cell / 64 : 0] ^= std::uint64_t{1} << (cell & 63); }
    bool has(int cell) const { return words[word_count > 1 ? cell / 64 : 0] >> (cell & 63) & 1; }
    explicit operator bool() const {
        std::uint64_t any = 0;
        for (const std::uint64_t word : words) any |= word;
        return any != 0;
    }
    void for_each(const auto& visit) const {
        for (int word = 0; word < word_count; ++word)
            for_each_bit(words[word], [&](int bit) { visit(64 * word + bit); });
    }
    /// The set must not be empty.
    int first() const {
        int word = 0;
        while (word + 1 < word_count && words[word] == 0) ++word;
        return 64 * word + std::countr_zero(words[word]);
    }
    std::uint64_t hash() const {
        std::uint64_t sum = 0;
        for (const std::uint64_t word : words) sum = (sum ^ word ^ (sum ^ word) >> 31) * 0x9e3779b97f4a7c15;
        return sum;
    }

    friend bool operator==(const CellSet& a, const CellSet& b) { return !a.combined(b, std::bit_xor()); }
    friend CellSet operator&(const CellSet& a, const CellSet& b) { return a.combined(b, std::bit_and()); }
    friend CellSet operator|(const CellSet& a, const CellSet& b) { return a.combined(b, std::bit_or()); }
    friend CellSet operator-(const CellSet& a, const CellSet& b) {
        return a.combined(b, [](std::uint64_t x, std::uint64_t y) { return x & ~y; });
    }

    /// Adds the same number, from 1 to 63, to each cell.
    CellSet later(int count) const {
        CellSet moved;
        for (int i = 0; i < word_count; ++i)
            moved.words[i] = words[i] << count | (i > 0 ? words[i - 1] >> (64 - count) : 0);
        return moved;
    }
    CellSet earlier(int count) const {
        CellSet moved;
        for (int i = 0; i < word_count; ++i)
            moved.words[i] = words[i] >> count | (i + 1 < word_count ? words[i + 1] << (64 - count) : 0);
        return moved;
    }

private:
    CellSet combined(const CellSet& other, const auto& operation) const {
        CellSet result;
        for (int i = 0; i < word_count; ++i) result.words[i] = operation(words[i], other.words[i]);
        return result;
    }
};

/// The walls of a puzzle as sets of cells, with what follows from them alone.
template <int word_count>
class Bitboard {
public:
    using Cells = CellSet<word_count>;

    static bool suits(const Puzzle& puzzle) { return puzzle.width < 64 && puzzle.cells() <= 64 * word_count; }

    Bitboard() = default;
    /// With `skips_dead_cells`, a crate is pushed only to where it could still reach a target, and pulled
    /// only to where it could have come.
    Bitboard(const Puzzle& puzzle, bool skips_dead_cells) : width_(puzzle.width) {
        Cells first_column;
        for (int cell = 0; cell < puzzle.cells(); ++cell) {
            if (puzzle.is_floor[cell]) floor.flip(cell);
        }
        for (int cell = 0; cell < puzzle.cells(); cell += width_) first_column.flip(cell);
        has_neighbour_ = {(floor & floor.later(1)) - first_column, floor & (floor - first_column).earlier(1),
                          floor & floor.later(width_), floor & floor.earlier(width_)};
        for (const int cell : puzzle.crates) crates.flip(cell);
        for (const int cell : puzzle.targets) targets.flip(cell);
        live = !skips_dead_cells ? floor : closure(targets, [&](Cells from, Direction way) {
            return step(from, way) & has_neighbour_[way];
        });
        attainable = !skips_dead_cells ? floor : closure(crates, [&](Cells from, Direction way) {
            return step(from & has_neighbour_[opposite(way)], way);
        });
        for (const Direction way : directions)
            pushable[way] = step(live, opposite(way)) & has_neighbour_[opposite(way)];
    }

    Cells floor, crates, targets;
    Cells live;                     ///< From these a crate could reach a target.
    Cells attainable;               ///< To these a crate could come.
    std::array<Cells, 4> pushable;  ///< By direction: where a lone crate can be pushed from, to a live cell.

    int offset(Direction way) const { return std::array{-1, 1, -width_, width_}[way]; }
    /// The floor cells that are one step from the given ones.
    Cells step(const Cells& from, Direction way) const {
        const Cells movers = from & has_neighbour_[way];
        return way == left    ? movers.earlier(1)
               : way == right ? movers.later(1)
               : way == up    ? movers.earlier(width_)
                              : movers.later(width_);
    }
    Cells around(const Cells& from) const {
        return step(from, left) | step(from, right) | step(from, up) | step(from, down);
    }
    Cells flood(Cells reached, const Cells& obstacles) const {
        for (Cells front = reached; front; reached = reached | front)
            front = around(front) - obstacles - reached;
        return reached;
    }

    /// Whether some crate that is off the targets can never move again. A crate is *frozen* if along each
    /// axis it cannot be pushed, or has a frozen crate beside it; the greatest such set is found by dropping
    /// all others.
    bool has_frozen_crate(Cells frozen) const {
        for (Cells before; frozen - targets;) {
            if (frozen == before) return true;
            before = frozen;
            frozen = frozen -
                     ((pushable[left] | pushable[right]) - step(before, left) - step(before, right)) -
                     ((pushable[up] | pushable[down]) - step(before, up) - step(before, down));
        }
        return false;
    }

private:
    static Cells closure(Cells reached, const auto& next) {
        for (Cells before; !(reached == before);) {
            before = reached;
            for (const Direction way : directions) reached = reached | next(reached, way);
        }
        return reached;
    }

    int width_ = 1;
    std::array<Cells, 4> has_neighbour_;
};

}  // namespace keymaze::sokoban
