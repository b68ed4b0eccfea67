#include "editors/tiled/custom_types.hpp"

#include <ranges>
#include <set>

#include "base/strings.hpp"

namespace keymaze::editor {
namespace {

constexpr auto usage_names = words("property", "object", "tile", "layer");

/// The project files in the nearest folder, at or above the map, that has any.
std::set<std::filesystem::path> nearest_projects(const std::filesystem::path& map) {
    std::error_code ignored;
    std::set<std::filesystem::path> projects;
    if (!std::filesystem::is_regular_file(map, ignored)) return projects;
    for (auto folder = std::filesystem::weakly_canonical(map, ignored);
         projects.empty() && folder != folder.parent_path();) {
        folder = folder.parent_path();
        for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
            if (entry.path().extension() == ".tiled-project") projects.insert(entry.path());
        }
    }
    return projects;
}

/// Enums, and classes that were saved before Tiled had `useAs`, are used for properties only.
bool is_used_as(const Node& type, Usage usage) {
    if (type.string("type") != "class" || type.find("useAs") == nullptr) return usage == Usage::property;
    return std::ranges::count(type.items("useAs"), usage_names[static_cast<int>(usage)], &Node::text) > 0;
}

}  // namespace

CustomTypes::CustomTypes(const std::filesystem::path& map,
                         const std::optional<std::filesystem::path>& project) {
    const std::set<std::filesystem::path> files = project ? std::set{*project} : nearest_projects(map);
    if (files.empty()) return;
    const std::filesystem::path& file = *files.begin();
    if (files.size() > 1)
        doubt = concat("the classes are read from ", json_string(text_of(file.filename())), ", but ",
                       json_string(text_of(files.rbegin()->filename())),
                       " lies beside it; name the right one with --project");
    project_ = std::make_shared<const Document>(file, Location{text_of(map)}, "project", text_of(file));
    const Node& root = project_->root();
    if (project && !root.find("propertyTypes") && !root.find("folders") && !root.find("objectTypesFile"))
        throw Error({text_of(file)}, "this is not a Tiled project");

    for (const Node& type : root.items("propertyTypes")) {
        if (is_used_as(type, Usage::property)) property_types_.emplace(type.string("name"), &type);
    }
    for (const Node& type : root.items("propertyTypes")) {
        const auto members = std::make_shared<const Properties>(properties_in(type.items("members")));
        for (const Usage usage : {Usage::object, Usage::tile, Usage::layer}) {
            if (is_used_as(type, usage)) defaults_.try_emplace({usage, concat(type.string("name"))}, members);
        }
    }
    const Node* old_file = root.find("objectTypesFile");
    if (old_file != nullptr && std::filesystem::is_regular_file(referenced_path(*old_file)))
        read_object_types(*old_file);
}

/// Before Tiled 1.9 the classes of objects and tiles had a file of their own.
void CustomTypes::read_object_types(const Node& file) {
    const Document types(file, "object types");
    for (const Node& type : types.root().children) {
        const auto members = std::make_shared<Properties>();
        for (const Node* member : type.each("properties", "property"))
            add_value(*members, concat(member->string("name")), *member,
                      member->find(member->find("default") ? "default" : "value"), 0);
        for (const Usage usage : {Usage::object, Usage::tile})
            defaults_.try_emplace({usage, concat(type.string("name"))}, members);
    }
}

/// An enum of flags is stored either as a sum of bits or as names separated by commas.
void CustomTypes::add_enum(Property& property, const Node* type, const Node& value, bool is_number) const {
    const bool has_flags = type == nullptr || type->flag("valuesAsFlags");
    if (!is_number && has_flags) {
        for (const auto name : std::views::split(value.text, ','))
            property.values.emplace_back(name.begin(), name.end());
        return;
    }
    const std::int64_t number = is_number ? value.integer() : 0;
    for (std::int64_t index = 0;
         const Node& name : is_number&& type != nullptr ? type->items("values") : std::span<const Node>()) {
        if (has_flags ? index < 32 && number >> index & 1 : index == number)
            property.values.push_back(name.text);
        ++index;
    }
    property.number = is_number ? value.text : "";
    if (property.values.empty() && (!has_flags || type == nullptr)) property.values.push_back(value.text);
}

/// Adds a value under `name`. The node `property` gives its type, and may be a property, a list item or a
/// class member.
void CustomTypes::add_value(Properties& properties, const std::string& name, const Node& property,
                            const Node* value, int depth) const {
    constexpr std::size_t most_members = 100'000;
    if (depth > 32 || (depth > 0 && properties.all().size() > most_members))
        throw property.error("the classes hold each other in a cycle, or are nested too deeply");
    const std::string_view sort = property.string("type"),
                           type_name = property.string(property.find("propertyType") ? "propertyType"
                                                                                     : "propertytype");
    const auto known = property_types_.find(type_name);
    const Node* type = known == property_types_.end() ? nullptr : known->second;
    Property& declared = properties.declare(name);
    if (type == nullptr && (sort == "class" || sort == "int")) declared.unknown_type = type_name;
    declared.has_members |= sort == "list" || sort == "class";
    if (sort == "list") {
        // JSON keeps the items in `value`, and XML keeps them as child elements.
        for (const Node& item : value != nullptr ? value->children : property.children) {
            if (value != nullptr && item.is_scalar())
                properties.add(name, item);
            else if (value != nullptr || item.name == "item")
                add_value(properties, name, item, item.find("value"), depth);
        }
    } else if (sort == "class") {
        declared.values.emplace_back();
        add_members(properties, name, type, property, value, depth);
    } else if (value == nullptr) {
        declared.values.push_back(property.text);  // XML keeps text of several lines inside the element.
    } else if (!type_name.empty() && value->is_scalar()) {
        add_enum(declared, type, *value, sort == "int");
    } else if (const auto number = parse_number(value->text); number && sort == "float") {
        declared.values.push_back(spell_number(*number));
        // Object 0 is Tiled's null.
    } else if (sort != "object" || (value->text != "0" && !value->text.empty())) {
        properties.add(name, *value);
        declared.is_reference = sort == "object";
        if (sort == "file" && !value->text.empty())
            declared.paths.push_back(text_of(referenced_path(*value)));
    }
}

/// Adds the members of a value whose type is a class. A member that the value does not state gets the class's
/// default. As in Tiled, a stated member replaces its default entirely, even if the member is a class itself.
void CustomTypes::add_members(Properties& properties, const std::string& name, const Node* type,
                              const Node& property, const Node* value, int depth) const {
    const std::span<const Node> members = type != nullptr ? type->items("members") : std::span<const Node>();
    std::set<std::string_view> stated;
    // In XML each member states its own type. In JSON the type must be looked up in the class.
    for (const Node& member : property.items("properties")) {
        stated.insert(member.string("name"));
        add_value(properties, concat(name, '.', member.string("name")), member, member.find("value"), depth);
    }
    for (const Node& member : members) {
        if (!stated.insert(member.string("name")).second) continue;
        const Node* own = value != nullptr ? value->find(member.string("name")) : nullptr;
        add_value(properties, concat(name, '.', member.string("name")), member,
                  own != nullptr ? own : member.find("value"), depth + 1);
    }
    for (const Node& member : value != nullptr ? std::span(value->children) : std::span<const Node>()) {
        if (!stated.contains(member.name)) properties.add(concat(name, '.', member.name), member);
    }
}

Properties CustomTypes::properties_in(std::span<const Node> list) const {
    Properties properties;
    for (const Node& property : list) {
        if (property.is_scalar()) {  // Before Tiled 1.2, JSON had a plain record of names and values.
            properties.add(property.name, property);
        } else {
            add_value(properties, concat(property.string("name")), property, property.find("value"), 0);
        }
    }
    return properties;
}

Thing CustomTypes::stated_thing(const Node& node) const {
    Thing thing;
    // Tiled 1.9 calls this field `class` on objects and tiles. Earlier and later versions call it `type`.
    const std::string_view name = node.string(node.string("class").empty() ? "type" : "class");
    if (!name.empty()) thing.classes.emplace_back(name);
    thing.inherit(properties_in(node.items("properties")));
    return thing;
}

void CustomTypes::add_defaults(Thing& thing, Usage usage) const {
    const auto found = thing.classes.empty() ? defaults_.end() : defaults_.find({usage, thing.classes[0]});
    if (found != defaults_.end()) thing.properties.push_back(found->second);
}

}  // namespace keymaze::editor
