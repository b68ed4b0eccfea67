// The interface that the rest of the project uses to read editor files and legends.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "keymaze/read.hpp"
#include "text/symbols.hpp"

namespace keymaze {

/// Each maze of a file, or the error that prevented it from being read.
using EditorFile = std::vector<std::variant<Maze, Error>>;

/// Reads the mazes in a Tiled or LDtk file; the contents tell which editor wrote it. `file` is used in
/// messages, and to find the files that it refers to. Throws `Error` for a fault that concerns the whole
/// file.
EditorFile read_editor_file(const std::string& file, std::string_view contents, const ReadOptions& options);

/// The other files whose levels belong to this file's mazes: the maps of a world, or the maps that a map with
/// a start leads to. Throws `Error`.
std::vector<std::string> maps_read_with(const std::string& file, std::string_view contents,
                                        const ReadOptions& options);

/// Writes a starter legend for some files, given as pairs of a name and contents. Throws `Error`.
std::string starter_legend_for(const std::vector<std::pair<std::string, std::string>>& files,
                               const ReadOptions& options = {});

}  // namespace keymaze
