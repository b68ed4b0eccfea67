#include "editors/legend/rule_guesses.hpp"

#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "level/fields.hpp"

namespace keymaze::editor {
namespace {

/// The properties of a category's members, grouped by name. Properties with no value are left out.
std::map<std::string, std::vector<const Property*>> properties_of(const Category& category) {
    std::map<std::string, std::vector<const Property*>> found;
    for (const Category::Member& member : category.members) {
        for (const auto& [name, property] : member.thing->all_properties()) {
            const bool is_a_point = member.thing->find(name + ".cx") != nullptr;
            const Property* whole = member.thing->find(name.substr(0, name.find('.')));
            if (property->values.empty() || (whole != property && whole != nullptr && !whole->has_members))
                continue;
            if (!property->values[0].empty() || is_a_point) found[name].push_back(property);
        }
    }
    return found;
}

/// The direction in a name such as "LedgeLeft", or "" unless there is exactly one.
std::string direction_in(const std::string& name) {
    std::set<std::string> found;
    for (const std::string& word : words_in(name)) {
        if (word.size() > 1 && ways_in(word).value_or("").size() == 1) found.insert(word);
    }
    return found.size() == 1 ? *found.begin() : "";
}

bool says_it_is_passable(const Category::Member& member) {
    return std::ranges::any_of(member.thing->all_properties(), [](const auto& entry) {
        const auto& [name, property] = entry;
        const std::string value = property->values.empty() ? "" : property->values[0];
        return name == "walkable" || name == "passable"
                   ? value == "true"
                   : hint_in(property->name) == Hint::solidity && value == "false";
    });
}

}  // namespace

RuleGuesser::RuleGuesser(const Survey& survey, const Drawing& drawing) : survey_(survey), drawing_(drawing) {
    survey.for_each_category([&](const Category& category) {
        if (!category.role()) return;
        counts_[*category.role()] += category.count;
        has_built_in_start_ |= category.built_in_role == Role::start;
        for (const Category::Member& member : category.members)
            evidence_.add(*category.role(), *member.thing);
    });
}

std::int64_t RuleGuesser::count_of(Role role) const { return counts_.contains(role) ? counts_.at(role) : 0; }

/// The meaning of a reference follows from its target. A door that refers to a key is locked by that key, and
/// a door that refers to another door leads there.
std::optional<RuleGuesser::Reference> RuleGuesser::reference_of(const Category& category) const {
    for (const auto& [name, owns] : properties_of(category)) {
        const std::vector<const Category*> targets = survey_.targets_of(category, name);
        const auto all_are = [&](std::initializer_list<std::optional<Role>> roles) {
            return !targets.empty() && std::ranges::all_of(targets, [&](const Category* one) {
                return std::ranges::count(roles, one->role()) > 0;
            });
        };
        const std::string& property = owns[0]->name;
        const bool refers_to_one =
            std::ranges::all_of(owns, [](const Property* own) { return own->values.size() == 1; });
        if (category.role() == Role::switch_ && all_are({Role::gate, Role::door, Role::wall, std::nullopt}))
            return Reference{property, Role::switch_, Role::gate};
        if (!refers_to_one) continue;
        if (category.role() == Role::key && all_are({Role::door, Role::gate, std::nullopt}))
            return Reference{property, Role::key, Role::door};
        if (category.role() == Role::door && all_are({Role::key}))
            return Reference{property, Role::door, Role::key};
        if (category.role() == Role::door && all_are({Role::door, Role::portal}))
            return Reference{property, Role::portal, Role::portal};
    }
    return {};
}

std::map<std::string, GuessedRule> RuleGuesser::rules_for_targets() const {
    std::map<std::string, GuessedRule> rules;
    survey_.for_each_category([&](const Category& category) {
        const std::optional<Reference> reference =
            category.class_name.empty() ? std::nullopt : reference_of(category);
        if (!reference || reference->own_role == Role::portal) return;
        // If a key and a door refer to each other, both take their kind from the door's id, so this direction
        // needs no rule.
        if (reference->own_role == Role::door &&
            std::ranges::any_of(survey_.targets_of(category, lower_case(reference->property)),
                                [&](const Category* key) { return reference_of(*key).has_value(); }))
            return;
        GuessedRule& rule = rules[category.class_name] = {
            reference->target_role, concat(", since ", with_article(reference->own_role), " refers to them")};
        if (reference->target_role != Role::gate)
            rule.fields["kind_from"] = drawing_.levels[0].is_tiled ? R"("id")" : R"("iid")";
    });
    return rules;
}

void RuleGuesser::guess_fields(const Category& category, GuessedRule& rule) const {
    for (const auto& [name, owns] : properties_of(category)) {
        for (const Property* own : owns) {
            const std::string_view field = own->is_reference && rule.role != Role::portal
                                               ? ""
                                               : likely_field(rule.role, *own, evidence_);
            const bool suits =
                field != "enter_from" ||
                (category.guess != nullptr && category.guess->caveat == Guess::Caveat::needs_a_direction &&
                 std::ranges::all_of(owns, [](const Property* one) { return holds_directions(*one); }));
            if (!field.empty() && suits) rule.fields.emplace(field, json_string(own->name));
        }
        const bool says_spent =
            hint_in(*owns[0]) == Hint::spending &&
            std::ranges::all_of(owns, [&, &key = name](const Property* own) {
                return own->values[0] == (key.find("reusable") == std::string::npos ? "true" : "false");
            });
        if (says_spent && kind_use(rule.role) == KindUse::key) rule.fields["spent"] = "true";
    }
    if (rule.fields.contains("to_x_from") != rule.fields.contains("to_y_from") ||
        rule.fields.contains("to_from")) {
        rule.fields.erase("to_x_from");
        rule.fields.erase("to_y_from");
    }
}

std::string RuleGuesser::objection_to(const Category& category, const GuessedRule& rule) const {
    const Guess::Caveat caveat = category.guess->caveat;
    if (caveat == Guess::Caveat::is_pushed)
        return R"(if the player pushes it, say is = "crate"; as a wall, it is walked around)";
    if (caveat == Guess::Caveat::roams) return "keymaze does not model that; as a wall, it is walked around";
    if (caveat == Guess::Caveat::needs_a_direction && !rule.fields.contains("enter_from")) {
        if (!rule.fields.contains("enter")) return "the map does not say which way it leads; add `enter`";
        if (std::ranges::any_of(category.members,
                                [](const Category::Member& one) { return !one.thing->flip.empty(); }))
            return "some are drawn flipped or turned; give each `flip` a rule";
    }
    if (rule.role == Role::wall && std::ranges::any_of(category.members, says_it_is_passable))
        return "a property says that it can be crossed";
    if (rule.role == Role::start &&
        (has_built_in_start_ || count_of(Role::start) > std::ssize(drawing_.levels)))
        return "the map has other starts";
    if (rule.role == Role::door && count_of(Role::key) == 0) return "the map has no key";
    if (rule.role == Role::gate && count_of(Role::switch_) == 0) return "the map has no switch";
    if (rule.role == Role::portal && rule.fields.empty() && count_of(Role::portal) != 2)
        return "the map does not say where it leads";
    return "";
}

GuessedRule RuleGuesser::rule_for(const Category& category) const {
    GuessedRule rule{*category.role()};
    if (const std::optional<Reference> reference = reference_of(category)) {
        rule.role = reference->own_role;
        rule.fields[rule.role == Role::portal    ? "to_from"
                    : rule.role == Role::switch_ ? "targets_from"
                                                 : "kind_from"] = json_string(reference->property);
        if (rule.role == Role::portal) return {rule.role, ", since they refer to other doors", rule.fields};
    }
    guess_fields(category, rule);
    if (category.built_in_role) return rule;

    rule.evidence = " from " + json_string(category.clue);
    if (const std::string_view more = category.guess->fields; !more.empty())
        rule.fields.emplace(more.substr(0, more.find(' ')), more.substr(more.rfind(' ') + 1));
    if (category.guess->caveat == Guess::Caveat::needs_a_direction && !rule.fields.contains("enter_from") &&
        !direction_in(category.clue).empty())
        rule.fields["enter"] = json_string(direction_in(category.clue));
    rule.objection = objection_to(category, rule);
    return rule;
}

}  // namespace keymaze::editor
