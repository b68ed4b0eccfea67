// Tiled's tilesets, and the shapes that objects and tiles' collision outlines have in common.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "editors/drawing.hpp"
#include "editors/tiled/custom_types.hpp"

namespace keymaze::editor {

/// The outline of an object that is not a tile, relative to the object's position. `form` is the field that
/// names the shape, or null for a rectangle.
Shape drawn_shape(const Node* form, Point size);
const Node* form_of(const Node& object);

struct Tile {
    Thing thing;
    Point size;    ///< The size of the picture, in pixels.
    Point anchor;  ///< Which point of a tile object its position refers to, from 0 to 1 across and down.
    Point offset;  ///< The drawing offset of the picture, in pixels.
    std::vector<Shape> collision_shapes{};  ///< Relative to the top left of the picture.
    bool is_drawn_at_grid_size = false;     ///< Whether a tile layer scales the picture to one tile.
};

class Tileset {
public:
    Tileset(const Node& tileset, const CustomTypes& types);
    Tile tile(std::uint32_t id) const;

private:
    Tile plain_;
    std::map<std::uint32_t, Tile> described_;
};

/// What the maps of one game share.
struct TiledFiles {
    CustomTypes types;
    std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tilesets{};
};

/// The tilesets of a map or a template. The owner numbers the tiles of all its tilesets in one sequence.
class Tilesets {
public:
    Tilesets(const Node& owner, TiledFiles& files);
    /// Throws `Error`, at the position of `user`, if no tileset has that number.
    Tile tile(std::uint32_t number, const Node& user) const;

private:
    std::map<std::uint32_t, std::shared_ptr<const Tileset>, std::greater<>> by_first_number_;
};

}  // namespace keymaze::editor
