#pragma once

#include "editors/tiled/tileset.hpp"

namespace keymaze::editor {

/// A map, in XML or JSON. It has no name. Throws `Error`.
Level read_tiled_map(const Node& map, TiledFiles& files);

/// A map that another file refers to by `name`, at the place `user`. It is called by its file's stem.
Level read_tiled_map(const std::filesystem::path& path, const Location& user, const std::string& name,
                     TiledFiles& files);
/// Gives maps that share a name longer ones: their paths from the folder of the file that was opened. Each
/// map numbers its objects from 1, so only its name tells its ids from those of another.
void name_apart(std::deque<Level>& levels, const std::string& first_file);
/// The maps of a `.world` file, or only the one of that name.
Drawing read_tiled_world(const Node& world, const std::optional<std::string>& level, TiledFiles& files);

bool is_tiled_map(const Node& root);

}  // namespace keymaze::editor
