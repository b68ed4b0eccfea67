#pragma once

#include <vector>

#include "grid/bit_grid.hpp"

namespace keymaze {

/// A rank structure: it numbers a subset of a grid's cells in reading order. A lookup takes constant time,
/// and the structure takes a quarter of a byte for each cell.
class CellRanks {
public:
    CellRanks() = default;
    explicit CellRanks(const BitGrid& grid) { reset(grid); }

    /// Forgets all cells, and makes room for those of a grid.
    void reset(const BitGrid& grid) {
        words_.assign(grid.end() / 64 + 1, {});
        count_ = 0;
    }

    /// Cells must be added in increasing order.
    void add(BitGrid::Index index) {
        Word& word = words_[index / 64];
        if (word.bits == 0) word.before = count_;
        word.bits |= std::uint64_t{1} << index % 64;
        ++count_;
    }

    std::uint32_t size() const { return count_; }
    bool contains(BitGrid::Index index) const { return words_[index / 64].bits >> index % 64 & 1; }
    /// The number of a cell, which must have been added.
    std::uint32_t operator[](BitGrid::Index index) const {
        const Word& word = words_[index / 64];
        return word.before + count_bits(word.bits & low_bits(index % 64));
    }

private:
    struct Word {
        std::uint64_t bits = 0;
        std::uint32_t before = 0;
    };

    std::vector<Word> words_;
    std::uint32_t count_ = 0;
};

}  // namespace keymaze
