#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>

#include "editors/drawing.hpp"

namespace keymaze::editor {

/// What a class is used for. A project lists the uses of each class in `useAs`, and two classes may share a
/// name if their uses differ.
enum class Usage : std::uint8_t { property, object, tile, layer };

/// The classes and enums of a Tiled project. They are needed because a map stores neither the defaults of a
/// class nor the names in an enum.
class CustomTypes {
public:
    CustomTypes() = default;
    /// Reads the types of `project` or, if that is unset, of the nearest `*.tiled-project` in the map's
    /// folder or above. Throws `Error`.
    CustomTypes(const std::filesystem::path& map, const std::optional<std::filesystem::path>& project);

    /// The class and the properties that a tile, an object or a layer states itself, without any defaults.
    Thing stated_thing(const Node& node) const;
    Properties properties_in(std::span<const Node> list) const;
    /// Adds the defaults of a thing's class, at a lower priority than the properties that the thing already
    /// has.
    void add_defaults(Thing& thing, Usage usage) const;

    /// Set if the folder has several projects, so that the wrong one may have been read.
    std::optional<std::string> doubt;

private:
    void read_object_types(const Node& file);
    void add_value(Properties& properties, const std::string& name, const Node& property, const Node* value,
                   int depth) const;
    void add_members(Properties& properties, const std::string& name, const Node* type, const Node& property,
                     const Node* value, int depth) const;
    void add_enum(Property& property, const Node* type, const Node& value, bool is_number) const;

    std::shared_ptr<const Document> project_;
    std::map<std::string, const Node*, std::less<>> property_types_;
    std::map<std::pair<Usage, std::string>, std::shared_ptr<const Properties>> defaults_;
};

}  // namespace keymaze::editor
