#include "editors/tiled/tiled_objects.hpp"

#include <algorithm>

#include <cmath>

#include "base/strings.hpp"

namespace keymaze::editor {
namespace {

/// Tiled itself never bases a template on another, so this limit is generous.
constexpr std::size_t max_templates = 16;

/// An object followed by its templates. A field comes from the first of them that states it.
class TemplateChain {
public:
    void add(const Node& object) { objects_.push_back(&object); }
    bool holds(const Node& object) const { return std::ranges::count(objects_, &object) > 0; }
    std::size_t size() const { return objects_.size(); }

    const Node* find(std::string_view field) const {
        for (const Node* object : objects_) {
            if (const Node* found = object->find(field)) return found;
        }
        return nullptr;
    }

    double number(std::string_view field) const {
        const Node* found = find(field);
        return found == nullptr ? 0 : found->number();
    }

    /// Tiled treats a size with a side of 0, or an empty name, as not stated, so the template's value
    /// applies.
    Point extent() const {
        Point size;
        for (const Node* object : objects_) {
            const Point own{object->number("width", 0), object->number("height", 0)};
            if (own.x != 0 || own.y != 0) size = own;
            if (own.x != 0 && own.y != 0) break;
        }
        return size;
    }

    std::string name() const {
        const auto named = std::ranges::find_if(
            objects_, [](const Node* object) { return !object->string("name").empty(); });
        return named == objects_.end() ? "" : (*named)->at("name").text;
    }

    /// The field that gives the shape, from the first object that has one. Null means a rectangle.
    const Node* form() const {
        for (const Node* object : objects_) {
            if (const Node* found = form_of(*object)) return found;
        }
        return nullptr;
    }

private:
    std::vector<const Node*> objects_;
};

void inherit(Thing& heir, const Thing& from) {
    if (heir.classes.empty()) heir.classes = from.classes;
    heir.value = from.value;
    heir.properties.insert(heir.properties.end(), from.properties.begin(), from.properties.end());
}

/// The box of a tile object, followed by its collision shapes. An object with no size has the size of its
/// picture. Stretching the object also stretches the picture's offset.
std::vector<Shape> tile_shapes(const Tile& tile, Point size, std::uint32_t number) {
    if (size.x == 0) size.x = tile.size.x;
    if (size.y == 0) size.y = tile.size.y;
    const bool has_picture = tile.size.x >= 1 && tile.size.y >= 1, is_mirrored = number >> 31,
               is_upside_down = number >> 30 & 1;
    const Point scale = has_picture ? size / tile.size : Point{1, 1},
                corner = tile.offset * scale - tile.anchor * size;
    std::vector shapes{Shape::box(corner, size)};
    for (const Shape& shape : tile.collision_shapes) {
        for (Point& point : shapes.emplace_back(shape).points)
            point = corner + scale * Point{is_mirrored ? tile.size.x - point.x : point.x,
                                           is_upside_down ? tile.size.y - point.y : point.y};
    }
    return shapes;
}

}  // namespace

ObjectReader::Template::Template(const Node& reference, TiledFiles& files)
    : document(reference, "template"),
      tilesets(document.root(), files),
      object(document.root().at("object")),
      thing(files.types.stated_thing(object)) {}

const ObjectReader::Template& ObjectReader::template_at(const Node& reference) {
    return templates_.try_emplace(referenced_path(reference).lexically_normal(), reference, files_)
        .first->second;
}

std::optional<Object> ObjectReader::read(const Node& object, const Layer& layer) {
    Thing thing = files_.types.stated_thing(object);
    TemplateChain chain;
    chain.add(object);
    // The tilesets of whichever file, map or template, states the tile's number.
    const Tilesets* tilesets = &tilesets_;
    for (const Node* reference = object.find("template"); reference != nullptr;) {
        const Template& model = template_at(*reference);
        if (chain.holds(model.object)) {
            throw reference->error(
                concat("the template '", reference->text, "' is part of a cycle of templates"));
        }
        if (chain.size() > max_templates) {
            throw reference->error(concat("templates are nested past the limit of ", max_templates));
        }
        if (chain.find("gid") == nullptr) tilesets = &model.tilesets;
        chain.add(model.object);
        inherit(thing, model.thing);
        reference = model.object.find("template");
    }

    const Point size = chain.extent();
    const Node* gid = chain.find("gid");
    const std::uint32_t number = gid ? gid->integer(0, UINT32_MAX) : 0;
    const Node* form = chain.form();
    std::vector<Shape> shapes;
    if (without_flips(number) != 0) {
        const Tile tile = tilesets->tile(without_flips(number), *gid);
        inherit(thing, tile.thing);
        shapes = tile_shapes(tile, size, number);
    } else if (form != nullptr && form->name == "text" && thing.classes.empty()) {
        return {};
    } else {
        shapes.push_back(drawn_shape(form, size));
    }
    const double rotation = chain.number("rotation");
    for (Shape& shape : shapes)
        shape.place(layer.offset + Point{object.number("x", 0), object.number("y", 0)}, rotation);
    files_.types.add_defaults(thing, Usage::object);
    const auto degrees = std::lround(std::fmod(std::fmod(rotation, 360) + 360, 360)) % 360;
    thing.flip = flip_of(number) + (degrees == 0 ? "" : concat(degrees));

    const std::string id(object.string("id")), label = chain.name();
    thing.supply("name", label);
    const auto anchoring =
        without_flips(number) != 0 && rotation == 0 ? Object::Anchoring::upright : Object::Anchoring::flat;
    return Object{std::move(thing),
                  label.empty() && !id.empty() ? "id " + id : label,
                  shapes[0],
                  id,
                  object.line(),
                  anchoring,
                  {shapes.begin() + 1, shapes.end()}};
}

}  // namespace keymaze::editor
