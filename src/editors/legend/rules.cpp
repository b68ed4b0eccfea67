#include "editors/legend/rules.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "level/fields.hpp"
#include "level/scripts.hpp"

namespace keymaze::editor {
namespace {

/// Glob matching. The pieces between the stars must occur in order, and taking the earliest occurrence of
/// each leaves the most room for the rest.
bool matches(std::string_view pattern, std::string_view text) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == text;
    if (!text.starts_with(pattern.substr(0, star))) return false;
    text.remove_prefix(star);
    for (;;) {
        pattern.remove_prefix(star + 1);
        star = pattern.find('*');
        if (star == std::string_view::npos) return text.ends_with(pattern);
        const std::size_t found = text.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        text.remove_prefix(found + star);
    }
}

/// Tiled stores an unset text or colour as "", so an empty value names no kind.
bool names_a_kind(std::span<const std::string> values) { return !values.empty() && !values.front().empty(); }

/// The first property that the rule needs a value from and that the thing lacks, or "".
std::string missing_source(const Rule& rule, const Subject& subject) {
    for (const std::string& property : rule.sources()) {
        const std::vector<std::string> values = subject.values(property);
        // There are exceptions. An empty `enter` or `leave` is a real value, which allows no moves. And the
        // map may be left out if the destination is given, since it is then in the portal's own map.
        const auto is_a_way = [&](const auto& from) {
            return from.second == property && (from.first == "enter" || from.first == "leave");
        };
        const bool is_optional =
            property == rule.to_map_from && !(rule.to_from.empty() && rule.to_x_from.empty());
        const bool is_a_point = property == rule.to_from && subject.thing.find(property + ".cx") != nullptr;
        if (!is_optional && !is_a_point &&
            (std::ranges::any_of(rule.fields_from, is_a_way) ? values.empty() : !names_a_kind(values)))
            return property;
    }
    return {};
}

/// Reads a name from a property. Each Tiled map numbers its objects from 1, so an id is prefixed with the
/// name of its map.
std::string name_from(const Subject& subject, const std::string& property, std::string_view field) {
    const Property* own = subject.thing.find(property);
    const bool is_an_id = own != nullptr ? own->is_reference : property == "id";
    const bool is_ambiguous = is_an_id && subject.level.is_tiled && !subject.level.name.empty();
    return (is_ambiguous ? subject.level.name + ' ' : "") + subject.only_value(property, field);
}

Match match_by_rules(const LegendData& legend, const Subject& subject) {
    Match match;
    for (const Rule& rule : legend.rules) {
        if (!passes_tests(rule, subject)) continue;
        if (std::string missing = missing_source(rule, subject); !missing.empty()) {
            if (match.missed_rule == nullptr)
                match = {.missed_rule = &rule, .missed_property = std::move(missing)};
            continue;
        }
        rule.matched = true;
        Meaning meaning = rule.meaning;
        if (rule.kind_from) meaning.kind = name_from(subject, *rule.kind_from, "kind");
        // An enum of flags has several values.
        for (const auto& [field, property] : rule.fields_from)
            meaning.set(field, field == "link"                        ? name_from(subject, property, field)
                               : field == "enter" || field == "leave" ? join(subject.values(property), ", ")
                                                                      : subject.only_value(property, field));
        if (Script& script = meaning.ground.script;
            meaning.role == Role::floor && !script.name && !is_idle(script) && !subject.classes().empty())
            script.name = lower_case(subject.classes()[0]);
        meaning = normalised(std::move(meaning));
        meaning.spent |= meaning.kind && legend.spent_kinds.contains(lower_case(*meaning.kind));
        return {std::move(meaning), &rule, true,
                rule.classes.empty() && rule.values.empty() && rule.properties.empty()};
    }
    return match;
}

/// An LDtk tile may have several tags. A thing such as a key then wins over a wall, and a wall over floor.
Match built_in_match(const Subject& subject) {
    const auto rank = [](std::optional<Role> role) {
        return !role ? 0 : role == Role::floor ? 1 : role == Role::wall ? 2 : 3;
    };
    std::optional<Role> role;
    for (const std::string& name : subject.classes())
        role = std::ranges::max(role, built_in_role(name), {}, rank);
    if (!role) return wall_layer_name(subject.layer) ? Match{{Role::wall}, nullptr, true, true} : Match();
    Meaning meaning{*role};
    const std::string property =
        kind_use(*role) == KindUse::none ? "" : built_in_kind_property(subject.thing);
    if (!property.empty()) meaning.kind = subject.only_value(property, "kind");
    return {normalised(std::move(meaning)), nullptr, true};
}

}  // namespace

bool any_matches(const Patterns& patterns, std::span<const std::string> texts) {
    return std::ranges::any_of(texts, [&](const std::string& text) {
        const std::string lowered = lower_case(text);
        return std::ranges::any_of(patterns,
                                   [&](const std::string& pattern) { return matches(pattern, lowered); });
    });
}

bool passes_tests(const Rule& rule, const Subject& subject) {
    const Thing& thing = subject.thing;
    return !rule.is_for_text && !rule.is_only_named &&
           (rule.layers.empty() || any_matches(rule.layers, subject.layer.names)) &&
           (rule.classes.empty() || any_matches(rule.classes, subject.classes())) &&
           (rule.values.empty() || (thing.value && std::ranges::count(rule.values, *thing.value) > 0)) &&
           std::ranges::all_of(rule.properties, [&](const auto& test) {
               const Property* own = thing.find(test.first);
               return any_matches(test.second, subject.values(test.first)) ||
                      (own != nullptr && !own->number.empty() && any_matches(test.second, {&own->number, 1}));
           });
}

std::vector<std::string> Rule::sources() const {
    std::vector<std::string> all{
        kind_from.value_or(""), targets_from, sources_from, to_from, to_x_from, to_y_from, to_map_from};
    for (const auto& [field, property] : fields_from) all.push_back(property);
    std::erase(all, "");
    return all;
}

std::vector<std::string> Subject::values(const std::string& name) const {
    if (const Property* own = thing.find(name)) return own->values;
    if (name == "class") return {classes().begin(), classes().end()};
    if (name == "referred_by") return {referred_by.begin(), referred_by.end()};
    if (name == "flip") return {thing.flip.empty() ? "none" : thing.flip};
    if (name == "layer") return {layer.names.back()};
    if (name == "level") return {level.name.empty() ? text_of(path_of(level.file).stem()) : level.name};
    if (name == "value" && thing.value) return {concat(*thing.value)};
    if (name == (level.is_tiled ? "id" : "iid") && object != nullptr && !object->id.empty())
        return {object->id};
    return {};
}

std::string Subject::only_value(const std::string& name, std::string_view field) const {
    const std::vector<std::string> all = values(name);
    if (all.size() <= 1) return all.empty() ? "" : all.front();
    throw Error(concat("the property '", name, "' lists several ", field == "kind" ? "kinds" : "values", " (",
                       join(all, " and "), "), but ",
                       field == "kind" ? "a key or a door has one" : concat('\'', field, "' takes one")));
}

std::vector<Name> names_of(const Subject& subject) {
    std::vector<Name> found;
    for (const std::string& name : subject.classes())
        found.push_back({"class", name, "class = " + json_string(name)});
    for (const char* property : {"name", "type", "kind", "class", "tags", "data", "group"}) {
        for (const std::string& value : subject.thing.property(property))
            found.push_back({concat("property '", property, '\''), value,
                             concat("properties = { ", property, " = ", json_string(value), " }")});
    }
    for (const std::string& name : subject.layer.names)
        found.push_back({"layer", name, "layer = " + json_string(name)});
    return found;
}

const Rule* rule_for(const LegendData& legend, const Subject& subject) {
    const auto found = std::ranges::find_if(legend.rules, [&](const Rule& rule) {
        return passes_tests(rule, subject) && missing_source(rule, subject).empty();
    });
    return found == legend.rules.end() ? nullptr : &*found;
}

Match match_of(const LegendData& legend, const Subject& subject) {
    return legend.rules.empty() ? built_in_match(subject) : match_by_rules(legend, subject);
}

std::optional<Role> built_in_role(std::string_view class_name) {
    const std::string name = lower_case(class_name);
    if (name == "walls") return Role::wall;
    if (name == "player" || name == "spawn") return Role::start;
    if (name == "goal") return Role::exit;
    // Switches, gates and portals have no built-in class, because a name alone cannot say how they are
    // connected.
    if (std::ranges::count(words("wall", "floor", "start", "exit", "key", "door", "crate", "target"), name) >
        0)
        return from_name<Role>(name, "role");
    return std::nullopt;
}

std::string built_in_kind_property(const Thing& thing) {
    for (const char* name : {"kind", "color"}) {
        if (names_a_kind(thing.property(name))) return name;
    }
    return {};
}

std::optional<std::string> wall_layer_name(const Layer& layer) {
    static constexpr auto wall_names = words("wall", "walls", "collision", "collisions", "solid");
    for (const std::string& name : layer.names) {
        if (std::ranges::count(wall_names, lower_case(name)) > 0) return name;
    }
    return std::nullopt;
}

std::set<std::string> unclear_wall_layers(const Drawing& drawing) {
    struct Use {
        std::set<std::int64_t> values;
        bool has_built_in_class = false;
    };
    std::map<std::string, Use> uses;
    for (const Level& level : drawing.levels) {
        for (const Layer& layer : level.layers) {
            if (!layer.is_int_grid || !wall_layer_name(layer)) continue;
            Use& use = uses[layer.names.back()];
            for (const Thing& tile : layer.tiles) {
                use.values.insert(*tile.value);
                use.has_built_in_class |= !tile.classes.empty() && built_in_role(tile.classes.front());
            }
        }
    }
    std::set<std::string> unclear;
    for (const auto& [name, use] : uses) {
        if (use.values.size() > 1 && !use.has_built_in_class) unclear.insert(name);
    }
    return unclear;
}

}  // namespace keymaze::editor
