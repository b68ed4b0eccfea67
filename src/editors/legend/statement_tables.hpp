#pragma once

#include "editors/legend/toml_fields.hpp"
#include "text/symbols.hpp"

namespace keymaze::editor {

/// Reads the tables [layout], [answer] and [limits]. The rest of the legend must have been read already.
/// Throws `Error`.
void read_statement(const Table& root, TextLegend& legend);

}  // namespace keymaze::editor
