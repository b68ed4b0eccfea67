#include "editors/legend/field_guesses.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "editors/legend/vocabulary.hpp"
#include "level/fields.hpp"

namespace keymaze::editor {
namespace {

/// Exits and portals can be locked, so they count as doors here.
Role side_of(Role role) { return is_way_out(role) ? Role::door : role; }

Role other_side(Role role) {
    return role == Role::key       ? Role::door
           : role == Role::switch_ ? Role::gate
           : role == Role::gate    ? Role::switch_
                                   : Role::key;
}

/// Whether a property could hold a kind. `type = "door"` cannot: it says what the thing is, not which key
/// fits.
bool may_be_a_kind(Role role, const Property& property) {
    if (kind_use(role) == KindUse::none || property.is_reference || property.has_members ||
        property.values.size() != 1)
        return false;
    const std::string value = lower_case(property.values[0]);
    const bool is_bare_word =
        words_in(property.values[0]).size() == 1 && value.find_first_of("0123456789") == std::string::npos;
    if (value.empty() || value == "true" || value == "false" ||
        (is_bare_word && guess_from(value) != nullptr && guess_from(value)->role > Role::floor))
        return false;
    const Hint hint = hint_in(property);
    if (is_way_out(role)) return hint == Hint::lock;
    return hint == Hint::lock || hint == Hint::kind || hint == Hint::destination ||
           says(property, "id", "name");
}

std::string_view likely_portal_field(const Property& property) {
    if (property.is_reference || (property.values[0].empty() && !property.has_members)) return "to_from";
    const bool is_number = parse_number(property.values[0]).has_value();
    if (says(property, "x", "y")) return !is_number ? "" : says(property, "x") ? "to_x_from" : "to_y_from";
    if (!property.paths.empty() || says(property, "map", "level", "room", "file")) return "to_map_from";
    if (says(property, "link", "channel", "color", "colour", "pair")) return "link_from";
    return says(property, "target", "destination", "dest", "spawn", "entrance") ? "to_from" : "";
}

}  // namespace

void KindEvidence::add(Role role, const Thing& thing) {
    for (const auto& [name, property] : thing.all_properties()) {
        if (!may_be_a_kind(role, *property)) continue;
        add(role, property->values[0]);
        sides_[side_of(role)].properties.insert(name);
    }
}

void KindEvidence::add(Role role, const std::string& kind) {
    sides_[side_of(role)].values.insert(lower_case(kind));
}

bool KindEvidence::names_a_kind(Role role, const Property& property) const {
    const auto other = sides_.find(other_side(role));
    if (other == sides_.end() || !may_be_a_kind(role, property)) return false;
    // Either the other side has the same value, or it has the same property and the name suggests a kind. So
    // `color` is the kind even on a map whose only key is red and whose only door is blue.
    return other->second.values.contains(lower_case(property.values[0])) ||
           (other->second.properties.contains(lower_case(property.name)) &&
            says(property, "kind", "color", "colour", "channel"));
}

bool holds_directions(const Property& property) {
    return !property.values.empty() && std::ranges::all_of(property.values, [](const std::string& value) {
        return !ways_in(value).value_or("").empty();
    });
}

std::string_view likely_field(Role role, const Property& property, const KindEvidence& evidence) {
    if (property.values.empty()) return "";
    if (role == Role::floor) return holds_directions(property) ? "enter_from" : "";
    if (role == Role::switch_ && property.is_reference) return "targets_from";
    if (evidence.names_a_kind(role, property)) return "kind_from";
    if (role == Role::portal) return likely_portal_field(property);
    const bool is_a_count =
        hint_in(property) == Hint::count && parse_number(property.values[0]).value_or(0) >= 1;
    if (!is_a_count) return "";
    // A key's price in a shop is not the number of keys that it counts as.
    if (role == Role::key) return says(property, "cost", "price") ? "" : "worth_from";
    return role == Role::door ? "needs_from" : "";
}

}  // namespace keymaze::editor
