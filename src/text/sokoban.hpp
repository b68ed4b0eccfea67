// Sokoban levels as their players keep them:
//
//     ; A title
//     #####
//     #@$.#        or, with run lengths,  5#|#@$.#|5#
//     #####
#pragma once

#include "text/line_input.hpp"
#include "text/row_parser.hpp"

namespace keymaze {

/// Whether the opening of a text has the rows of such a level. No other dialect could read those.
bool looks_like_sokoban(std::string_view opening);
/// The same by a file's ending or its opening. It waits for more input only while the answer is open.
bool looks_like_sokoban(LineInput& input);

/// A legend with the symbols and the severities of problems/sokoban.toml.
TextLegend with_sokoban_symbols(TextLegend legend);

/// Writes out run lengths such as `3#2(-$)`. Throws `Error`, with a column, at a bad or a too long one.
std::string without_run_lengths(std::string_view text);

/// One level from its lines. Errors give the place in `lines` as their line, and name no file.
Maze parse_sokoban(std::span<const std::string> lines, const TextRules& rules, std::string title = {});

/// The cause of an error, with the level that has it.
std::string in_level(std::int64_t number, std::string_view title, const std::string& cause);

}  // namespace keymaze
