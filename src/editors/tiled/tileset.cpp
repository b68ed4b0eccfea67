#include "editors/tiled/tileset.hpp"

#include "base/strings.hpp"

namespace keymaze::editor {
namespace {

/// JSON has a list of records, and XML has "x,y x,y".
std::vector<Point> points_of(const Node& form) {
    std::vector<Point> points;
    if (form.type == Node::Type::list) {
        for (const Node& point : form.children)
            points.push_back({point.at("x").number(), point.at("y").number()});
    }
    for (std::string_view rest = form.string("points"); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(rest.size(), pair.size() + 1));
        if (pair.empty()) continue;
        const std::size_t comma = pair.find(',');
        const auto x = parse_number(pair.substr(0, comma));
        const auto y = parse_number(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y)
            throw form.error(concat('\'', pair, "' is not a point"));
        points.push_back({*x, *y});
    }
    if (points.empty()) points.emplace_back();
    return points;
}

Point anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") alignment = "bottomleft";
    const auto between = [](bool at_start, bool at_end) { return at_start ? 0 : at_end ? 1 : 0.5; };
    return {between(alignment.ends_with("left"), alignment.ends_with("right")),
            between(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// In a collection of images each tile has its own size, and may use only a part of its image.
Point size_of(const Node& tile, Point usual) {
    Point whole{tile.number("imagewidth", usual.x), tile.number("imageheight", usual.y)};
    if (const Node* image = tile.find("image"))
        whole = {image->number("width", whole.x), image->number("height", whole.y)};
    return {tile.number("width", whole.x), tile.number("height", whole.y)};
}

std::shared_ptr<const Tileset> read_tileset_file(const Node& source, const CustomTypes& types) {
    const Document document(source, "tileset");
    const Node& root = document.root();
    const bool is_tileset =
        root.name.empty() ? root.find("tilewidth") && !root.find("layers") : root.name == "tileset";
    if (!is_tileset || root.find("source"))
        throw source.error(concat('\'', source.text, "' is not a tileset"));
    return std::make_shared<const Tileset>(root, types);
}

}  // namespace

Shape drawn_shape(const Node* form, Point size) {
    if (form == nullptr || form->name == "text") return Shape::box({}, size);
    if (form->name == "point") return Shape::box({}, {});
    if (form->name == "ellipse") return Shape::rounded_box(size, size * Point{0.5, 0.5});
    if (form->name == "capsule") {
        const double radius = std::min(size.x, size.y) / 2;
        return Shape::rounded_box(size, {radius, radius});
    }
    return {points_of(*form), form->name == "polygon"};
}

const Node* form_of(const Node& object) {
    for (const char* field : {"polygon", "polyline", "ellipse", "capsule", "point", "text"}) {
        if (object.flag(field) || (field[0] == 't' && object.find(field) != nullptr))
            return object.find(field);
    }
    return nullptr;
}

Tileset::Tileset(const Node& tileset, const CustomTypes& types) {
    plain_.size = {tileset.number("tilewidth", 0), tileset.number("tileheight", 0)};
    plain_.anchor = anchor_of(tileset.string("objectalignment"));
    plain_.is_drawn_at_grid_size = tileset.string("tilerendersize") == "grid";
    if (const Node* offset = tileset.find("tileoffset"))
        plain_.offset = {offset->number("x", 0), offset->number("y", 0)};
    Properties origin;
    origin["tileset"].emplace_back(tileset.string("name"));
    plain_.thing.inherit(std::move(origin));

    // Before Tiled 1.2, JSON keyed each tile by its id, and kept tile properties in a separate record.
    const auto entry = [&](const Node& tile) -> Tile& {
        const auto name = parse_number(tile.name);
        const std::int64_t id = name ? static_cast<std::int64_t>(*name) : tile.at("id").integer(0);
        return described_
            .try_emplace(
                id, Tile{{}, plain_.size, plain_.anchor, plain_.offset, {}, plain_.is_drawn_at_grid_size})
            .first->second;
    };
    for (const Node* node : tileset.each("tiles", "tile")) {
        Tile& tile = entry(*node);
        tile.thing = types.stated_thing(*node);
        tile.size = size_of(*node, plain_.size);
        const Node* shapes = node->find("objectgroup");
        for (const Node* shape :
             shapes != nullptr ? shapes->each("objects", "object") : std::vector<const Node*>()) {
            tile.collision_shapes.push_back(
                drawn_shape(form_of(*shape), {shape->number("width", 0), shape->number("height", 0)}));
            tile.collision_shapes.back().place({shape->number("x", 0), shape->number("y", 0)},
                                               shape->number("rotation", 0));
        }
        if (!tile.collision_shapes.empty()) tile.thing.supply("collision_shape", "true");
    }
    for (const Node& node : tileset.items("tileproperties"))
        entry(node).thing.inherit(types.properties_in(node.children));
    for (auto& [id, tile] : described_) tile.thing.properties.push_back(plain_.thing.properties.front());
}

Tile Tileset::tile(std::uint32_t id) const {
    const auto found = described_.find(id);
    Tile result = found == described_.end() ? plain_ : found->second;
    result.thing.value = id;
    result.thing.picture = result.size;
    return result;
}

Tilesets::Tilesets(const Node& owner, TiledFiles& files) {
    for (const Node* tileset : owner.each("tilesets", "tileset")) {
        auto& entry = by_first_number_[tileset->at("firstgid").integer(1)];
        if (const Node* source = tileset->find("source")) {
            auto& file = files.tilesets[referenced_path(*source).lexically_normal()];
            if (!file) file = read_tileset_file(*source, files.types);
            entry = file;
        } else {
            entry = std::make_shared<const Tileset>(*tileset, files.types);
        }
    }
}

Tile Tilesets::tile(std::uint32_t number, const Node& user) const {
    const auto found = by_first_number_.lower_bound(number);
    if (found == by_first_number_.end()) throw user.error(concat("tile ", number, " is in no tileset"));
    return found->second->tile(number - found->first);
}

}  // namespace keymaze::editor
