#include "editors/lint/property_linter.hpp"

#include "base/strings.hpp"
#include "level/fields.hpp"

#include <array>

namespace keymaze::editor {
namespace {

/// If `name` looks like a misspelling of a property that the item's rule reads and the item lacks, returns
/// that property.
std::string source_meant_by(const std::string& name, const Item& item) {
    for (const std::string& source :
         item.match.rule != nullptr ? item.match.rule->sources() : std::vector<std::string>()) {
        if (item.subject.values(source).empty() && is_close(name, source)) return source;
    }
    return {};
}

}  // namespace

PropertyLinter::PropertyLinter(const MazeData& maze, const LegendData& legend, const Sections& sections)
    : maze_(maze), legend_(legend) {
    for (const Section* section : sections) {
        section->for_each_item([&](const Item& item) {
            if (!item.match.is_thing()) return;
            const Meaning& meaning = item.match.meaning;
            evidence_.add(meaning.role, item.subject.thing);
            if (meaning.kind != default_kind)
                evidence_.add(meaning.role, meaning.kind.value_or(meaning.behaviour.link));
        });
    }
    for (const Rule& rule : legend.rules) {
        for (const std::string& property : rule.sources()) properties_read_.insert(property);
        for (const auto& [property, patterns] : rule.properties) properties_read_.insert(property);
    }
}

void PropertyLinter::review(Section& section, const Item& item, const Block& where) {
    if (item.match.matters() && !item.match.is(Role::key)) review_size(section, item, where);
    if (item.match.is(Role::wall)) return;
    review_heading(section, item, where);
    if (item.match.is(Role::floor)) return;
    review_properties(section, item, where);
    review_colour(section, item, where);
}

/// Some games draw one cell of a wall and give its length in a property. A number that only repeats the drawn
/// size, in cells or in pixels, raises no doubt.
void PropertyLinter::review_size(Section& section, const Item& item, const Block& where) const {
    const Thing& thing = item.subject.thing;
    const Point pixels = item.subject.object != nullptr ? item.subject.object->shape.size()
                                                        : item.subject.layer.grid,
                cells = pixels / section.raster.cell_size();
    for (const auto& [name, property] : thing.all_properties()) {
        if (hint_in(property->name) != Hint::size || property->values.size() != 1 ||
            name.find('.') != std::string::npos || is_read(name, thing))
            continue;
        const double number = parse_number(property->values[0]).value_or(0);
        if (std::ranges::count(std::array{0.0, pixels.x, pixels.y, cells.x, cells.y}, number) > 0) continue;
        return section.doubt(
            item, where,
            concat("has the property ", json_string(property->name),
                   ", which looks like its size, but it is read as drawn; draw all of it, or "
                   "test it with properties = { ",
                   json_string(property->name), " = \"*\" }"));
    }
}

/// A rule's `enter` and `leave` do not turn with the picture. So this raises a doubt if a one-way thing is
/// drawn flipped, or has a property that names another direction.
void PropertyLinter::review_heading(Section& section, const Item& item, const Block& where) const {
    const Thing& thing = item.subject.thing;
    const Tread tread = Tread().with(Tread::Patch(item.match.meaning.ground));
    const auto differs = [&](Direction way) {
        return tread.may_enter(way) != tread.may_enter(opposite(way)) ||
               tread.may_leave(way) != tread.may_leave(opposite(way));
    };
    const std::optional<std::string>& sends = item.match.meaning.ground.script.sends;
    const bool is_turned = std::ranges::any_of(thing.flip, [&](char turn) {
        return sends || (turn != 'y' && differs(left)) || (turn != 'x' && differs(up));
    });
    const bool is_told =
        item.match.rule != nullptr && std::ranges::any_of(item.match.rule->fields_from, [](const auto& from) {
            return from.first == "enter" || from.first == "leave" || from.first == "sends";
        });
    if (is_turned && !is_told && !item.match.rule->properties.contains("flip"))
        section.doubt(item, where,
                      concat("is drawn flipped or turned, but its ways are not; put a rule with properties "
                             "= { flip = ",
                             json_string(thing.flip), " } first"));
    for (const auto& [name, property] : thing.all_properties()) {
        if (property->values.empty() || is_read(name, thing)) continue;
        const bool says_one_way = hint_in(property->name) == Hint::direction && property->values[0] == "true";
        // On a thing that is not one-way, such as a plain door, a direction only describes the picture.
        const bool names_a_way = tread.is_one_way() && !says_one_way && !property->values[0].empty() &&
                                 (hint_in(property->name) == Hint::direction || holds_directions(*property));
        const bool disagrees =
            names_a_way && ways_in(join(property->values, ", ")) != item.match.meaning.ground.enter;
        if (tread.is_one_way() ? !disagrees : !says_one_way) continue;
        section.doubt(item, where,
                      concat("has the property ", json_string(property->name), ", which no rule reads; ",
                             says_one_way ? "give its rule an 'enter', or "
                             : holds_directions(*property)
                                 ? concat("give its rule enter_from = ", json_string(property->name), ", or ")
                                 : "",
                             "test it with properties = { ", json_string(property->name), " = \"*\" }"));
    }
}

/// Keys and doors with no stated kind all share one kind. This raises a doubt if their names or layers
/// suggest different colours.
void PropertyLinter::review_colour(Section& section, const Item& item, const Block& where) {
    const Rule* rule = item.match.rule;
    if (item.match.meaning.kind != default_kind || (rule != nullptr && rule->kind_from)) return;
    if (const std::string property = built_in_kind_property(item.subject.layer.self); !property.empty())
        return section.doubt(item, where,
                             concat("has no kind, though its layer has a '", property,
                                    "'; give it that property too, or a rule with 'kind'"));
    for (const Name& name : names_of(item.subject)) {
        const std::string colour = colour_in(name.text);
        if (colour.empty()) continue;
        if (!first_colour_) first_colour_ = {colour, section.describe(item, where)};
        if (colour != first_colour_->first)
            section.doubt(
                item, where,
                concat("is called ", colour, ", but is read as of one kind with ", first_colour_->second,
                       "; give each a property 'kind', or a rule with its own 'kind'"));
        return;
    }
}

bool PropertyLinter::is_read(const std::string& name, const Thing& thing) const {
    if (legend_.rules.empty()) return name == built_in_kind_property(thing);
    const auto member = properties_read_.lower_bound(name + '.');
    return properties_read_.contains(name) ||
           (member != properties_read_.end() && member->starts_with(name + '.'));
}

/// Whether a property's value agrees with how the thing was read anyway.
bool PropertyLinter::agrees(const Property& property, Hint hint, const Meaning& meaning) const {
    const std::string value = lower_case(property.values[0]);
    const bool is_spent = meaning.kind && std::ranges::any_of(maze_.kind_names, [&](const std::string& kind) {
                              return lower_case(kind) == lower_case(*meaning.kind) &&
                                     (maze_.spent >> (&kind - maze_.kind_names.data()) & 1);
                          });
    const bool is_shut = meaning.role == Role::gate ? !meaning.behaviour.open : meaning.kind.has_value();
    if (hint == Hint::spending) return value == (is_spent != says(property, "reusable") ? "true" : "false");
    if (hint == Hint::lock && (value == "true" || value == "false"))
        return (value == "true") == (is_shut != says(property, "open", "opened", "unlocked"));
    if (hint == Hint::count)
        return value == concat(meaning.role == Role::key ? meaning.behaviour.worth : meaning.behaviour.needs);
    return value == "false" || value == "none" ||
           value == lower_case(meaning.kind.value_or(meaning.behaviour.link)) ||
           value == name_of(meaning.role);
}

void PropertyLinter::review_properties(Section& section, const Item& item, const Block& where) const {
    const Thing& thing = item.subject.thing;
    for (const auto& [name, property] : thing.all_properties()) {
        if (!property->unknown_type.empty())
            section.doubt(
                item, where,
                concat("has a property of the type ", json_string(property->unknown_type),
                       ", whose defaults or names are in a Tiled project that was not found; name it "
                       "with --project"));
        if (property->values.empty() || property->values[0].empty() || is_read(name, thing)) continue;
        if (const std::string source = source_meant_by(name, item); !source.empty()) {
            section.doubt(item, where,
                          concat("has the property ", json_string(property->name), ", where its rule reads ",
                                 json_string(source), "; spell them alike"));
            continue;
        }
        const Property* whole = thing.find(name.substr(0, name.rfind('.')));
        const Hint hint = hint_in(*property);
        if (whole != property && whole != nullptr &&
            (whole->is_reference || is_read(lower_case(whole->name), thing)))
            continue;
        if (!property->is_reference &&
            (hint == Hint::none || hint == Hint::solidity || hint == Hint::direction || hint == Hint::size ||
             agrees(*property, hint, item.match.meaning)))
            continue;
        const bool is_a_flag = property->values[0] == "true" || property->values[0] == "false";
        section.doubt(
            item, where,
            concat("has the property ", json_string(property->name), ", which no rule reads; ",
                   advice_on(item, *property), "test it with properties = { ", json_string(property->name),
                   " = ", is_a_flag ? property->values[0] : "\"*\"", " }"));
    }
}

/// The advice that precedes "test it with" in a doubt, or "" if the map does not show what the property is
/// for.
std::string PropertyLinter::advice_on(const Item& item, const Property& property) const {
    const Meaning& meaning = item.match.meaning;
    const bool says_spent =
        hint_in(property) == Hint::spending &&
        (property.values[0] == "true") == (lower_case(property.name).find("reusable") == std::string::npos);
    if (says_spent && meaning.kind && !meaning.spent) return "give its rule spent = true, or ";
    const std::string_view field = likely_field(meaning.role, property, evidence_);
    const bool is_taken = field == "kind_from" && item.match.rule != nullptr && item.match.rule->kind_from;
    return field.empty() || is_taken
               ? ""
               : concat("give its rule ", field, " = ", json_string(property.name), ", or ");
}

}  // namespace keymaze::editor
