#pragma once

#include "editors/drawing.hpp"

namespace keymaze::editor {

/// Reads an LDtk project. If `level` is set, only the level of that name is read. Throws `Error`.
Drawing read_ldtk(const Node& project, const std::optional<std::string>& level);

}  // namespace keymaze::editor
