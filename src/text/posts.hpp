// Mazes with walls between their cells:
//
//     +--+--+
//     |S |  |
//     +  +  +
//     |    G|
//     +--+--+
#pragma once

#include "text/line_input.hpp"
#include "text/row_parser.hpp"

namespace keymaze {

/// Whether a text is such a maze. It waits for more input only if the first lines have posts.
bool looks_like_posts(LineInput& input);

/// One maze, from its first row of posts to its last. Errors give the row as their line, and name no file.
Maze parse_posts(std::span<const std::string> lines, const TextRules& rules);

}  // namespace keymaze
