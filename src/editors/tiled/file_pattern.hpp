#pragma once

#include <regex>
#include <string_view>

namespace keymaze::editor {

/// Compiles the pattern by which a Tiled world finds its maps. Tiled writes these in Perl's syntax, so named
/// groups, `(?i)` and the anchors `\A` and `\z` are translated. Throws `Error` for anything else that the
/// standard library would read differently, and if the pattern does not have two groups.
std::regex compile_file_pattern(std::string_view pattern);

}  // namespace keymaze::editor
