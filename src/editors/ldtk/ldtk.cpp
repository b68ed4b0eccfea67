#include "editors/ldtk/ldtk.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "editors/documents/tile_data.hpp"

namespace keymaze::editor {
namespace {

/// The things that a layer may hold, by the number that it stores for each.
using Catalogue = std::map<std::int64_t, Thing>;

Point pair_at(const Node& node, std::string_view field) {
    const std::span<const Node> pair = node.items(field);
    if (pair.size() != 2) throw node.at(field).error(concat('\'', field, "' must be two numbers"));
    return {pair[0].number(), pair[1].number()};
}

Point square(const Node& side) {
    const auto length = static_cast<double>(side.integer(1));
    return {length, length};
}

Catalogue int_grid_values(const Node& layer) {
    std::map<std::string_view, std::string_view> groups;
    for (const Node& group : layer.items("intGridValuesGroups"))
        groups[group.string("uid")] = group.string("identifier");
    Catalogue values;
    for (const Node& value : layer.items("intGridValues")) {
        Thing& thing = values[value.at("value").integer()];
        if (const std::string_view name = value.string("identifier"); !name.empty())
            thing.classes.emplace_back(name);
        thing.supply("group", groups[value.string("groupUid")]);
    }
    return values;
}

Catalogue tagged_tiles(const Node& tileset) {
    Catalogue tiles;
    for (const Node& tag : tileset.items("enumTags")) {
        for (const Node& id : tag.items("tileIds"))
            tiles[id.integer()].classes.emplace_back(tag.string("enumValueId"));
    }
    for (const Node& note : tileset.items("customData")) {
        tiles[note.at("tileId").integer()].supply("data", note.string("data"));
    }
    return tiles;
}

Properties read_fields(const Node& owner) {
    Properties fields;
    const Node null;
    for (const Node& field : owner.items("fieldInstances")) {
        const Node* value = field.find("__value");
        fields.add(field.at("__identifier").text, value ? *value : null);
    }
    return fields;
}

Object read_entity(const Node& entity, Point offset) {
    Thing thing{{entity.at("__identifier").text}};
    thing.inherit(read_fields(entity));
    Properties tags;
    for (const Node& tag : entity.items("__tags")) tags.add("tags", tag);
    thing.inherit(std::move(tags));

    const std::span<const std::string> names = thing.property("name");
    const std::string name = names.empty() ? "" : names.front();
    std::string label = name.empty() && entity.find("iid") ? concat("id ", entity.string("iid")) : name;
    const Point size{entity.at("width").number(), entity.at("height").number()};
    const Point pivot = pair_at(entity, "__pivot"), corner = offset + pair_at(entity, "px") - pivot * size;
    using Anchoring = Object::Anchoring;
    Object object{std::move(thing),
                  std::move(label),
                  Shape::box(corner, size),
                  std::string(entity.string("iid")),
                  entity.line(),
                  pivot.y == 1   ? Anchoring::upright
                  : pivot.y == 0 ? Anchoring::flat
                                 : Anchoring::centred};
    if (name.empty()) object.alias = object.thing.classes[0];
    return object;
}

class ProjectReader {
public:
    ProjectReader(const Node& project, const std::optional<std::string>& wanted)
        : project_(project), wanted_(wanted), default_grid_(square(project.at("defaultGridSize"))) {
        const Node& definitions = project.at("defs");
        for (const Node& layer : definitions.items("layers"))
            values_[concat(layer.string("uid"))] = int_grid_values(layer);
        for (const Node& tileset : definitions.items("tilesets"))
            tiles_[concat(tileset.string("uid"))] = tagged_tiles(tileset);
    }

    Drawing read() && {
        // A project with a single world keeps that world's fields at its root.
        read_world(project_);
        for (const Node& world : project_.items("worlds")) read_world(world);
        if (level_names_.empty()) throw project_.error("the project has no levels");
        if (drawing_.levels.empty()) {
            throw Error({project_.document->file()},
                        concat("there is no level '", *wanted_, "'; choose ", join(level_names_, " or ")));
        }
        return std::move(drawing_);
    }

private:
    void read_world(const Node& world) {
        const std::string_view layout = world.string("worldLayout");
        const bool is_joined = layout == "GridVania" || layout == "Free";
        if (is_joined) drawing_.worlds.emplace_back(world.string("identifier"));
        for (const Node& node : world.items("levels")) {
            const std::string_view name = level_names_.emplace_back(node.at("identifier").text);
            if (wanted_ && lower_case(*wanted_) != lower_case(name)) continue;
            if (!is_joined) drawing_.worlds.emplace_back(world.string("identifier"));
            drawing_.levels.push_back(read_level(node));
        }
    }

    Level read_level(const Node& node) {
        Level level{node.at("identifier").text,
                    {node.number("worldX", 0), node.number("worldY", 0)},
                    Point{static_cast<double>(node.at("pxWid").integer(1)),
                          static_cast<double>(node.at("pxHei").integer(1))}};
        std::optional<Document> file;
        if (!node.find("layerInstances") && node.find("externalRelPath"))
            file.emplace(node.at("externalRelPath"), "level file");
        const Node& body = file ? file->root() : node;
        level.default_grid = default_grid_;
        level.self.inherit(read_fields(body));
        level.file = body.document->file();
        level.line = body.line();
        level.world = drawing_.worlds.size() - 1;
        if (const Node* depth = node.find("worldDepth")) level.depth = depth->integer();
        for (const Node& layer : body.at("layerInstances").children) {
            if (layer.string("__type") != "AutoLayer") level.layers.push_back(read_layer(layer));
        }
        std::ranges::reverse(level.layers);
        return level;
    }

    Layer read_layer(const Node& node) {
        Layer layer{{node.at("__identifier").text},
                    {node.number("__pxTotalOffsetX", 0), node.number("__pxTotalOffsetY", 0)},
                    square(node.at("__gridSize")),
                    node.string("__type") == "IntGrid"};
        layer.line = node.line();
        if (node.find("__cWid") != nullptr)
            layer.size = layer.grid * Point{node.number("__cWid", 0), node.number("__cHei", 0)};
        const Catalogue& catalogue = layer.is_int_grid ? values_[concat(node.string("layerDefUid"))]
                                                       : tiles_[concat(node.string("__tilesetDefUid"))];
        TilePainter painter(layer, [&](std::uint32_t number) {
            const std::uint32_t value = layer.is_int_grid ? number : without_flips(number);
            const auto found = catalogue.find(value);
            Thing thing = found == catalogue.end() ? Thing{} : found->second;
            thing.value = value;
            thing.flip = flip_of(number - value);
            return thing;
        });
        if (layer.is_int_grid) {
            read_tile_data(node.at("intGridCsv"), node, node.at("__cWid").integer(0),
                           node.at("__cHei").integer(0), std::bind_front(&TilePainter::paint, &painter));
        } else if (const Node* tiles = node.find("gridTiles")) {
            paint_grid_tiles(*tiles, node.at("__gridSize").integer(1), painter);
        }
        for (const Node& entity : node.items("entityInstances"))
            layer.objects.push_back(read_entity(entity, layer.offset));
        return layer;
    }

    /// Each tile is packed as its x and y in pixels, then its id.
    static void paint_grid_tiles(const Node& tiles, std::int32_t grid, TilePainter& painter) {
        if (!tiles.children.empty())
            throw tiles.children.front().error("a tile needs 'px', which is two numbers");
        for (auto tile = tiles.packed.begin(); tile != tiles.packed.end(); tile += 3) {
            painter.paint(static_cast<std::int32_t>(tile[0]) / grid,
                          static_cast<std::int32_t>(tile[1]) / grid, tile[2]);
        }
    }

    const Node& project_;
    const std::optional<std::string>& wanted_;
    Point default_grid_;
    std::map<std::string, Catalogue> values_;  // By the uid of a layer's definition.
    std::map<std::string, Catalogue> tiles_;   // By the uid of a tileset.
    std::vector<std::string_view> level_names_;
    Drawing drawing_{.is_whole = !wanted_};
};

}  // namespace

Drawing read_ldtk(const Node& project, const std::optional<std::string>& level) {
    if (const Node& version = project.at("jsonVersion"); version.text.starts_with("0.")) {
        throw version.error(
            concat("the project is from LDtk ", version.text, "; save it with version 1.0 or later"));
    }
    return ProjectReader(project, level).read();
}

}  // namespace keymaze::editor
