// The symbols that a text maze was read from, so that an edited maze can be written in them.
#pragma once

#include <span>

#include "text/row_parser.hpp"

namespace keymaze {

/// Rules that own their legend.
struct KeptRules {
    /// Null if its mazes cannot be written a symbol to a cell.
    static std::shared_ptr<const KeptRules> of(const TextRules& rules);

    std::optional<TextLegend> legend;
    TextRules rules;
};

struct KeptSymbols {
    static constexpr std::int64_t most_cells = 1 << 22;

    std::shared_ptr<const KeptRules> rules;
    std::string codes;  ///< `Symbols::code` of each cell, in reading order.
};

/// The rows of `edited`, which is `maze` after some edits. Every other cell keeps its symbol. The rows are
/// read back, and the result is empty if the symbols cannot express the edits, or were not kept.
std::vector<std::string> rows_after(const MazeData& maze, std::span<const Edit> edits,
                                    const MazeData& edited);

}  // namespace keymaze
