#pragma once

#include "editors/legend/toml_fields.hpp"
#include "text/symbols.hpp"

namespace keymaze::editor {

/// Reads [layout], [answer] and [limits] into a legend that has the rest already. Throws `Error`.
void read_statement(const Table& root, TextLegend& legend);

}  // namespace keymaze::editor
