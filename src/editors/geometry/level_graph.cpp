#include "editors/geometry/level_graph.hpp"

#include <cmath>
#include <utility>
#include "base/strings.hpp"
#include "level/fields.hpp"

namespace keymaze::editor {
namespace {

std::string identity_of(const std::filesystem::path& file) {
    std::error_code ignored;
    return text_of(std::filesystem::weakly_canonical(file, ignored));
}

/// The file that a portal's property names. A name with no extension gets the extension of the portal's own
/// map.
std::filesystem::path map_file(const Subject& portal, const std::string& property, const std::string& name) {
    const Property* own = portal.thing.find(property);
    std::filesystem::path file = own != nullptr && own->paths.size() == 1 && own->values[0] == name
                                     ? path_of(own->paths[0])
                                     : path_from(portal.level.file, name);
    if (!file.has_extension()) file += path_of(portal.level.file).extension();
    return file;
}

double number_in(const Subject& subject, const std::string& property) {
    const std::string text = subject.only_value(property, "a cell");
    const std::optional<double> number = parse_number(text);
    if (!number || *number != std::floor(*number))
        throw Error(
            concat("the property '", property, "' must be a whole number of cells, not '", text, '\''));
    return *number;
}

/// Finds the object whose link is `name` or, failing that, the object with that name or id.
const Item* object_named(const Section& section, const Item& portal, const std::string& name) {
    for (const bool is_by_link : {true, false}) {
        const Item* found = nullptr;
        section.for_each_item([&](const Item& item) {
            const Object* object = item.subject.object;
            if (object == nullptr || &item == &portal) return;
            const bool has_the_link =
                has_link(item.match.meaning.role) && item.match.meaning.behaviour.link == lower_case(name);
            const auto is_the_name = [&](const std::string& own) {
                return lower_case(own) == lower_case(name);
            };
            if (is_by_link
                    ? !has_the_link
                    : object->id != name && std::ranges::none_of(object->thing.property("name"), is_the_name))
                return;
            if (std::exchange(found, &item) != nullptr)
                throw Error(concat("it leads to '", name, "', and several objects go by that"));
        });
        if (found != nullptr) return found;
    }
    throw Error(concat("it leads to '", name, "', and no object", section.level.name.empty() ? "" : " in ",
                       section.level.name, " goes by that"));
}

}  // namespace

LevelGraph::LevelGraph(Drawing& drawing, const std::string& first_file, const LegendData& legend,
                       TiledFiles& files)
    : drawing_(drawing), legend_(legend) {
    for (const Level& level : drawing.levels) add_section(level);
    // A map's name becomes a part of the kinds of its things, so all maps are found and named before any
    // thing is matched.
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < sections.size() && drawing.is_whole; ++next) {
        if (sections[next].level.is_tiled) follow_portals(sections[next].level, files);
    }
    if (drawing.levels[0].is_tiled) name_apart(drawing.levels, first_file);
    for (Section& section : sections) {
        try {
            read(section);
        } catch (const Error& error) {
            section.fault = error;
        }
    }
}

void LevelGraph::add_section(const Level& level) {
    Section& section = sections.emplace_back(Section{level});
    by_name_.emplace(lower_case(level.is_tiled ? text_of(path_of(level.file).stem()) : level.name), &section);
    if (level.is_tiled) by_path_.emplace(identity_of(path_of(level.file)), &section);
    note_references(level);
}

void LevelGraph::note_references(const Level& level) {
    for (const Layer& layer : level.layers) {
        for (const Object& object : layer.objects) {
            const std::span<const std::string> classes = Subject{level, layer, object.thing}.classes();
            for (const auto& [name, property] : object.thing.all_properties()) {
                for (const std::string& id :
                     std::span(property->values)
                         .first(property->is_reference ? property->values.size() : 0)) {
                    std::vector<std::string>& known = referrers_[level.key_of(id)];
                    if (!classes.empty() && std::ranges::count(known, classes[0]) == 0)
                        known.push_back(classes[0]);
                }
            }
        }
    }
}

void LevelGraph::read(Section& section) {
    const Level& level = section.level;
    section.layers.reserve(level.layers.size());
    for (const Layer& layer : level.layers) {
        SectionLayer& read = section.layers.emplace_back(SectionLayer{layer});
        for (const Thing& tile : layer.tiles)
            read.tiles.push_back({{level, layer, tile}, match_of(legend_, {level, layer, tile})});
        read.objects.reserve(layer.objects.size());
        for (const Object& object : layer.objects) {
            const Subject subject = subject_of(level, layer, object);
            try {
                read.objects.push_back({subject, match_of(legend_, subject)});
            } catch (const Error& error) {
                throw Error({level.file, object.line}, concat('"', object.called(), "\": ", error.cause()));
            }
            const bool is_new =
                objects_.try_emplace(level.key_of(object.id), &section, &read.objects.back()).second;
            if (!is_new && referrers_.contains(level.key_of(object.id)))
                throw Error({level.file, object.line},
                            concat("two objects have the id ", object.id,
                                   ", and another refers to it; give each its own"));
        }
    }
}

Subject LevelGraph::subject_of(const Level& level, const Layer& layer, const Object& object) const {
    const auto found = referrers_.find(level.key_of(object.id));
    return {level, layer, object.thing, &object,
            found == referrers_.end() ? std::span<const std::string>() : found->second};
}

void LevelGraph::follow_portals(const Level& level, TiledFiles& files) {
    if (std::ranges::all_of(legend_.rules, &std::string::empty, &Rule::map_property)) return;
    const auto follow = [&](const Subject& subject, std::int64_t line) {
        const Rule* rule = rule_for(legend_, subject);
        if (rule == nullptr || rule->map_property().empty()) return;
        const std::string& property = rule->map_property();
        for (std::string name : subject.values(property)) {
            try {
                if (property == rule->to_from) name = rule->to_pattern->read(name).map;
            } catch (const Error& error) {
                throw Error({level.file, line}, "a portal: " + error.cause());
            }
            if (name.empty() || !levels_named(subject, property, name).empty()) continue;
            const std::filesystem::path file = map_file(subject, property, name);
            const std::string shown =
                path_from("", name).has_extension() ? name : name + text_of(file.extension());
            Level& next =
                drawing_.levels.emplace_back(read_tiled_map(file, {level.file, line}, shown, files));
            next.world = drawing_.worlds.size();
            drawing_.worlds.emplace_back();
            add_section(next);
        }
    };
    for (const Layer& layer : level.layers) {
        for (const Thing& tile : layer.tiles) follow({level, layer, tile}, layer.line);
        for (const Object& object : layer.objects) follow(subject_of(level, layer, object), object.line);
    }
}

/// Finds the levels that a portal may mean by `name`. For Tiled the name is tried as a path first, and as a
/// bare name only if there is no such file. For LDtk the portal's own world is preferred, since two worlds
/// may use the same level name.
Sections LevelGraph::levels_named(const Subject& portal, const std::string& property,
                                  const std::string& name) const {
    if (portal.level.is_tiled) {
        const std::filesystem::path file = map_file(portal, property, name);
        if (const auto known = by_path_.find(identity_of(file)); known != by_path_.end())
            return {known->second};
        if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) return {};
    }
    Sections all, near;
    for (auto [known, end] = by_name_.equal_range(lower_case(name)); known != end; ++known) {
        all.push_back(known->second);
        if (drawing_.worlds[known->second->level.world] == drawing_.worlds[portal.level.world])
            near.push_back(known->second);
    }
    return near.empty() || portal.level.is_tiled ? all : near;
}

std::pair<Section*, const Item*> LevelGraph::find(const Section& from, const std::string& property,
                                                  const std::string& id) const {
    if (const auto found = objects_.find(from.level.key_of(id)); found != objects_.end())
        return found->second;
    if (!drawing_.is_whole && !from.level.is_tiled) return {};
    throw Error(concat("its property '", property, "' refers to '", id, "', which is no object"));
}

std::optional<Destination> LevelGraph::destination_of(Section& section, const Item& portal) const {
    const Rule* rule = portal.match.rule;
    if (rule == nullptr || (rule->to_from.empty() && rule->to_x_from.empty() && rule->to_map_from.empty()))
        return {};
    const Subject& subject = portal.subject;
    const auto parts = rule->to_pattern ? rule->to_pattern->read(subject.only_value(rule->to_from, "to_from"))
                                        : DestinationPattern::Parts();
    const std::string map =
        rule->to_map_from.empty() ? parts.map : subject.only_value(rule->to_map_from, "to_map_from");
    const Sections named =
        map.empty() ? Sections{&section} : levels_named(subject, rule->map_property(), map);
    if (named.size() > 1) throw Error(concat("it leads to '", map, "', and several levels go by that"));
    Destination to{named.empty() ? nullptr : named[0]};
    if (to.section == nullptr && drawing_.is_whole)
        throw Error(concat("it leads to '", map, "', which is no level"));
    if (to.section == nullptr) return to;
    if (!rule->to_x_from.empty())
        to.cell = Block::cell(std::llround(number_in(subject, rule->to_x_from)),
                              std::llround(number_in(subject, rule->to_y_from)));
    if (rule->to_pattern) to.cell = Block::cell(parts.x, parts.y);
    if (rule->to_from.empty() || rule->to_pattern) return to;
    if (subject.thing.find(rule->to_from + ".cx") != nullptr) {
        to.pixel = subject.layer.offset +
                   subject.layer.grid * Point{number_in(subject, rule->to_from + ".cx") + 0.5,
                                              number_in(subject, rule->to_from + ".cy") + 0.5};
    } else if (const Property* own = subject.thing.find(rule->to_from); own != nullptr && own->is_reference) {
        std::tie(to.section, to.item) =
            find(*to.section, rule->to_from, subject.only_value(rule->to_from, "to_from"));
    } else {
        to.item = object_named(*to.section, portal, subject.only_value(rule->to_from, "to_from"));
    }
    return to;
}

}  // namespace keymaze::editor
