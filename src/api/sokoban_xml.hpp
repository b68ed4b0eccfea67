#pragma once

#include "editors/editor.hpp"
#include "text/row_parser.hpp"

namespace keymaze {

/// The levels of a .slc file, which is XML with an element `L` for each row. Throws `Error` for bad XML.
EditorFile read_sokoban_xml(const std::string& file, std::string_view text, const TextRules& rules);

}  // namespace keymaze
