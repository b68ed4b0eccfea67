// The contents of an editor's file, in terms that suit both Tiled and LDtk. Nothing here has a meaning yet;
// legend/rules.hpp supplies that.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "editors/documents/document.hpp"
#include "editors/geometry/raster.hpp"

namespace keymaze::editor {

/// A custom property. A null property has no values, and a list may have many.
struct Property {
    std::string name;
    std::vector<std::string> values{};
    /// For an enum that is stored as a number, that number. A rule's test may match it, or the enum's name.
    std::string number{};
    bool is_reference = false;  ///< Whether the values are the ids of objects.
    /// Whether this is a class or a list, whose members are the properties `name.member`. Such a property
    /// replaces an inherited property of the same name together with all of that one's members.
    bool has_members = false;
    /// For Tiled's type `file`, the values as paths from the working directory. They are resolved here
    /// because each value is relative to the file that holds it, which may be a template, a tileset or the
    /// project rather than the map.
    std::vector<std::string> paths{};
    /// The name of the property's custom type, if no project was found that defines the type.
    std::string unknown_type{};
};

/// Properties by their names in lower case.
class Properties {
public:
    /// Returns the property of that name, which is added as null if it is new.
    std::vector<std::string>& operator[](const std::string& name) { return declare(name).values; }
    Property& declare(const std::string& name);
    /// Adds a JSON value. The members of a record are named `name.member`.
    void add(const std::string& name, const Node& value);
    const std::map<std::string, Property>& all() const { return all_; }

private:
    std::map<std::string, Property> all_;
};

/// Clears the top four bits of a tile's number. They flip and turn the picture, but the tile stays the same.
constexpr std::uint32_t without_flips(std::uint32_t number) { return number & 0x0fff'ffff; }
/// The flips in a tile's number, as letters: `x` for mirrored, `y` for upside down, and `d` for flipped over
/// the diagonal.
inline std::string flip_of(std::uint32_t number) {
    return std::string(number >> 31, 'x').append(number >> 30 & 1, 'y').append(number >> 29 & 1, 'd');
}

/// A tile, an IntGrid value or an object, as a rule sees it.
struct Thing {
    /// Only an LDtk tile, which may have several tags, has more than one.
    std::vector<std::string> classes{};
    std::optional<std::int64_t> value{};
    /// The thing's own properties come first, then the inherited ones. The first to have a name wins.
    std::vector<std::shared_ptr<const Properties>> properties{};

    Point picture{};  ///< The size of a Tiled tile's picture, in pixels.
    /// How the picture is turned: the letters of `flip_of`, then any degrees of rotation.
    std::string flip{};

    void inherit(Properties more);
    /// Adds a property, unless the thing already has one of that name.
    void supply(const std::string& name, std::string_view text);
    /// The properties that apply after inheritance, by their names in lower case.
    std::map<std::string, const Property*> all_properties() const;
    const Property* find(const std::string& name) const;
    /// The values of a property whose name is given in lower case.
    std::span<const std::string> property(const std::string& name) const;
};

struct Object {
    /// How the shape tells where the object is. A `flat` shape is the ground that the object covers. An
    /// `upright` one is a picture that stands on its lower edge. A `centred` one is a picture around the
    /// object's place.
    enum class Anchoring : std::uint8_t { flat, upright, centred };

    Thing thing;
    std::string label;
    Shape shape;  ///< In its level's pixels.
    std::string id{};
    std::int64_t line = 0;
    Anchoring anchoring = Anchoring::flat;
    std::vector<Shape> collision_shapes{};  ///< The collision shapes of the object's tile.
    /// What messages call the object if its label, such as an LDtk iid, would mean nothing to a designer.
    std::string alias{};

    const std::string& called() const { return alias.empty() ? label : alias; }
};

/// A horizontal run of equal tiles, in the layer's own grid.
struct Run {
    std::int32_t x;
    std::int32_t y;
    std::uint32_t length;
    std::uint32_t tile;  ///< An index into the layer's tiles.
};

struct Layer {
    /// The classes and names of the enclosing groups, then the layer's own.
    std::vector<std::string> names{};
    Point offset{};  ///< In pixels, from its level's corner.
    Point grid{};    ///< The size of a tile, in pixels.
    bool is_int_grid = false;
    std::optional<Point> size{};  ///< In pixels. Set only for a tile layer that has bounds.
    Thing self{};                 ///< The layer's own class and properties.
    std::int64_t line = 0;
    std::vector<Thing> tiles{};  ///< Each tile that the layer uses, once.
    std::vector<Run> runs{};
    std::vector<Object> objects{};
};

struct Level {
    std::string name{};
    Point position{};             ///< In its world, in pixels.
    std::optional<Point> size{};  ///< In pixels. An infinite map has none.
    std::vector<Layer> layers{};  ///< From the lowest to the uppermost.
    Point default_grid{};
    std::string file{};
    std::int64_t line = 1;
    bool is_tiled = false;  ///< Object ids are unique within a map in Tiled, and within a project in LDtk.
    std::size_t world = 0;  ///< The levels that share a world and a depth lie in one plane.
    std::int64_t depth = 0;
    Thing self{};  ///< It has the properties of the map, or the fields of the level.

    /// A key for an object's id that is unique in the whole game.
    std::string key_of(const std::string& id) const { return is_tiled ? file + '#' + id : id; }
    /// Whether a level name in a legend refers to this level. An empty name, on either side, matches any.
    bool answers_to(const std::string& wanted) const;
};

/// Everything that a file holds. There is at least one level.
struct Drawing {
    std::deque<Level> levels{};
    /// The names of the worlds. In a linear layout, each level is a world of its own.
    std::vector<std::string> worlds{};
    bool is_whole = true;  ///< False if only one level was picked from the file.
};

/// Fills a layer's tiles and runs from the numbers that an editor gives its tiles.
class TilePainter {
public:
    /// `describe` is called once for each distinct number.
    TilePainter(Layer& layer, std::function<Thing(std::uint32_t)> describe)
        : layer_(layer), describe_(std::move(describe)) {}

    void paint(std::int32_t x, std::int32_t y, std::uint32_t number);

private:
    Layer& layer_;
    std::function<Thing(std::uint32_t)> describe_;
    std::unordered_map<std::uint32_t, std::uint32_t> tile_of_number_;
};

}  // namespace keymaze::editor
