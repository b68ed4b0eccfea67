// Tiled's tilesets, and the classes and properties that tiles and objects have in common.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "editors/drawing.hpp"
#include "editors/tiled/custom_types.hpp"

namespace keymaze::editor {

/// The outline of an object that is no tile, about its own position. `form` is the field that names its
/// shape, or null.
Shape drawn_shape(const Node* form, Point size);
const Node* form_of(const Node& object);

struct Tile {
    Thing thing;
    Point size;    ///< Of its picture, in pixels.
    Point anchor;  ///< The point of a tile object that its position gives, from 0 to 1 across and down.
    Point offset;  ///< Of its picture, in pixels.
    std::vector<Shape> collision_shapes{};  ///< From the corner of its picture.
    bool is_drawn_at_grid_size = false;     ///< On a layer of tiles, whatever the size of its picture.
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

/// The tilesets of a map or a template, which numbers all their tiles in one sequence.
class Tilesets {
public:
    Tilesets(const Node& owner, TiledFiles& files);
    /// Throws `Error` at `user` if no tileset has that number.
    Tile tile(std::uint32_t number, const Node& user) const;

private:
    std::map<std::uint32_t, std::shared_ptr<const Tileset>, std::greater<>> by_first_number_;
};

}  // namespace keymaze::editor
