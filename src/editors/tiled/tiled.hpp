#pragma once

#include "editors/tiled/tileset.hpp"

namespace keymaze::editor {

/// Reads a map in XML or JSON. The level gets no name. Throws `Error`.
Level read_tiled_map(const Node& map, TiledFiles& files);

/// Reads a map that another file refers to as `name`, at the position `user`. The level is named after the
/// file's stem.
Level read_tiled_map(const std::filesystem::path& path, const Location& user, const std::string& name,
                     TiledFiles& files);
/// Renames maps that share a name to their paths from the folder of `first_file`. Names must be unique
/// because each map numbers its objects from 1, so only the name tells two maps' ids apart.
void name_apart(std::deque<Level>& levels, const std::string& first_file);
/// Reads the maps of a `.world` file. If `level` is set, only the map of that name is read.
Drawing read_tiled_world(const Node& world, const std::optional<std::string>& level, TiledFiles& files);

bool is_tiled_map(const Node& root);

}  // namespace keymaze::editor
