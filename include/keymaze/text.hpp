#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "keymaze/maze.hpp"

namespace keymaze {

/// The dialects of text; docs/formats.md gives their symbols.
enum class Format : std::uint8_t { door, escape, letters, keytask };

struct TextOptions {
    std::optional<Format> format{};                         ///< By default the start symbol names it.
    std::optional<Goal> goal{};                             ///< By default the dialect's.
    bool spend_keys = false;                                ///< Makes every kind spent.
    std::optional<Count> count{};                           ///< By default the legend's.
    bool keeps_symbols = false, allows_bare_walls = false;  ///< As in `ReadOptions`.
};

/// One maze from its rows, such as `{"S.K", "WDE"}`. Throws `Error`, with the row as its line.
Maze from_rows(const std::vector<std::string>& rows, const TextOptions& options = {});

}  // namespace keymaze
