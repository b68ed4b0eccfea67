#pragma once

#include "editors/tiled/tileset.hpp"

namespace keymaze::editor {

/// Reads the objects of one Tiled map. A field that an object does not state comes from its template, then
/// from its tile, then from its class.
class ObjectReader {
public:
    ObjectReader(const Tilesets& tilesets, TiledFiles& files) : tilesets_(tilesets), files_(files) {}

    /// Returns nothing for a text object with no class, which is only a note. Throws `Error`.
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
