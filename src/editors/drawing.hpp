// What an editor's file holds, in terms that suit both editors and before any of it has a meaning.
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

/// A null property has no values, and a list may have many.
struct Property {
    std::string name;
    std::vector<std::string> values{};
    std::string number{};  ///< What the file holds for an enum that is stored as one. Tests match that too.
    bool is_reference = false;  ///< Its values are the ids of objects.
    /// It is a class or a list, whose members are the properties `name.member`. It replaces an inherited
    /// property of its name whole, members and all.
    bool has_members = false;
    /// If it is of Tiled's type `file`: its values as paths from the working directory. Each is written from
    /// the folder of the file that holds it, which may be a template, a tileset or the project, and not the
    /// map.
    std::vector<std::string> paths{};
    std::string
        unknown_type{};  ///< A custom type that only the project can explain, and that no project defines.
};

/// Properties by their names in lower case.
class Properties {
public:
    /// Declares a property, null if it is new, and returns its values.
    std::vector<std::string>& operator[](const std::string& name) { return declare(name).values; }
    Property& declare(const std::string& name);
    /// Adds a JSON value. The members of a record are named `name.member`.
    void add(const std::string& name, const Node& value);
    const std::map<std::string, Property>& all() const { return all_; }

private:
    std::map<std::string, Property> all_;
};

/// The top four bits of a tile's number flip and turn its picture, and leave it the same tile.
constexpr std::uint32_t without_flips(std::uint32_t number) { return number & 0x0fff'ffff; }
/// `x` if it is mirrored, `y` if it is upside down, and `d` if it is turned over its diagonal.
inline std::string flip_of(std::uint32_t number) {
    return std::string(number >> 31, 'x').append(number >> 30 & 1, 'y').append(number >> 29 & 1, 'd');
}

/// A tile, an IntGrid value or an object, as a rule sees it.
struct Thing {
    std::vector<std::string> classes{};  ///< At most one, but for an LDtk tile with several tags.
    std::optional<std::int64_t> value{};
    /// Its own first, then those that it inherits.
    std::vector<std::shared_ptr<const Properties>> properties{};

    Point picture{};     ///< The size of a Tiled tile's.
    std::string flip{};  ///< How its picture is turned: letters from `flip_of`, then any degrees of rotation.

    void inherit(Properties more);
    /// Gives it a property, unless it has one of that name.
    void supply(const std::string& name, std::string_view text);
    /// Those that it ends up with, by their names in lower case.
    std::map<std::string, const Property*> all_properties() const;
    const Property* find(const std::string& name) const;
    /// The values of a property whose name is given in lower case.
    std::span<const std::string> property(const std::string& name) const;
};

struct Object {
    /// How its shape tells where it is: as the ground that it takes, as a picture that stands on its lower
    /// edge, or as one that is centred on its place.
    enum class Anchoring : std::uint8_t { flat, upright, centred };

    Thing thing;
    std::string label;
    Shape shape;  ///< In its level's pixels.
    std::string id{};
    std::int64_t line = 0;
    Anchoring anchoring = Anchoring::flat;
    std::vector<Shape> collision_shapes{};  ///< Those of its tile.
    /// What messages say in place of a label that would mean nothing to a designer, as an iid does.
    std::string alias{};

    const std::string& called() const { return alias.empty() ? label : alias; }
};

/// Equal tiles side by side, in the layer's own grid.
struct Run {
    std::int32_t x;
    std::int32_t y;
    std::uint32_t length;
    std::uint32_t tile;  ///< An index into the layer's tiles.
};

struct Layer {
    std::vector<std::string> names{};  ///< The classes and names of the groups around it, then its own.
    Point offset{};                    ///< In pixels, from its level's corner.
    Point grid{};                      ///< The size of a tile, in pixels.
    bool is_int_grid = false;
    std::optional<Point> size{};  ///< In pixels, of a layer of tiles that has bounds.
    Thing self{};                 ///< Its own class and properties.
    std::int64_t line = 0;
    std::vector<Thing> tiles{};  ///< Each tile that the layer uses, once.
    std::vector<Run> runs{};
    std::vector<Object> objects{};
};

struct Level {
    std::string name{};
    Point position{};             ///< In its world, in pixels.
    std::optional<Point> size{};  ///< In pixels. An infinite map has none.
    std::vector<Layer> layers{};  ///< From the lowest.
    Point default_grid{};
    std::string file{};
    std::int64_t line = 1;
    bool is_tiled = false;  ///< Then ids are its own, and not its project's.
    std::size_t world = 0;  ///< Levels of one world and one depth lie in a plane.
    std::int64_t depth = 0;

    /// What tells the object of an id from all others in a game.
    std::string key_of(const std::string& id) const { return is_tiled ? file + '#' + id : id; }
    /// Whether a place in a legend that names this level means it. No name, on either side, fits any.
    bool answers_to(const std::string& wanted) const;
};

/// All that a file holds; there is at least one level.
struct Drawing {
    std::deque<Level> levels{};
    std::vector<std::string> worlds{};  ///< Their names. A level of a linear layout is a world of its own.
    bool is_whole = true;               ///< False if one level was picked from it.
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
