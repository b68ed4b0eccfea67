// What the rest of the project needs from the readers of editor files and legends.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "keymaze/read.hpp"
#include "text/symbols.hpp"

namespace keymaze {

/// Each maze of a file, or the fault in it.
using EditorFile = std::vector<std::variant<Maze, Error>>;

/// The mazes in a Tiled or LDtk file; the contents tell which it is. `file` names it in messages, and the
/// files that it refers to are found from its folder. Throws `Error` for a fault of the whole file.
EditorFile read_editor_file(const std::string& file, std::string_view contents, const ReadOptions& options);

/// The other files whose levels are a part of this one's mazes: the maps of a world, and those that a map
/// with a start leads to. Throws `Error`.
std::vector<std::string> maps_read_with(const std::string& file, std::string_view contents,
                                        const ReadOptions& options);

/// A legend to start from, for files given by their names and contents. Throws `Error`.
std::string starter_legend_for(const std::vector<std::pair<std::string, std::string>>& files,
                               const ReadOptions& options = {});

}  // namespace keymaze
