#pragma once

#include "editors/tiled/tileset.hpp"

namespace keymaze::editor {

/// Reads the objects of one Tiled map. What an object leaves unsaid comes from its template, then its
/// tile, then its class.
class ObjectReader {
public:
    ObjectReader(const Tilesets& tilesets, TiledFiles& files) : tilesets_(tilesets), files_(files) {}

    /// Nothing for a note: text that has no class. Throws `Error`.
    std::optional<Object> read(const Node& object, const Layer& layer);

private:
    struct Template {
        Template(const Node& reference, TiledFiles& files);

        Document document;
        Tilesets tilesets;
        const Node& object;
        Thing thing;
    };

    const Template& template_at(const Node& reference);

    const Tilesets& tilesets_;
    TiledFiles& files_;
    std::map<std::filesystem::path, Template> templates_;
};

}  // namespace keymaze::editor
