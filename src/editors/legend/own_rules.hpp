// The parts of a legend that state rules of its own: its variables, its named rules, and the text of
// conditions and effects.
#pragma once

#include "editors/legend/rules.hpp"
#include "editors/legend/toml_fields.hpp"

namespace keymaze::editor {

/// Reads `variables`, `each_move`, `wait`, `moves` and `corners`.
void read_own_settings(const Table& table, Settings& settings);

/// The text of `sends`, which may be written as a table.
std::string text_of_sends(const Field& field);

/// Parses each condition and effect of a legend whose rules have been read, so that a fault is told at its
/// own line and column, and before any map is opened. `key_kinds` is unset if a map or a dialect may bring
/// more. `source` is the legend's text.
void check_scripts(const toml::table& root, std::string_view source,
                   std::optional<std::vector<std::string>> key_kinds, LegendData& legend);

}  // namespace keymaze::editor
