// Every name from a map is written through `json_string`, whose output is also a TOML string and is safe in a
// comment.
#include "editors/legend/starter.hpp"

#include <ranges>
#include <tuple>

#include "base/strings.hpp"
#include "editors/legend/rule_guesses.hpp"
#include "editors/legend/rules.hpp"
#include "level/fields.hpp"

namespace keymaze::editor {
namespace {

constexpr std::size_t values_shown = 12;
constexpr std::size_t bytes_shown = 40;

constexpr std::string_view preface = R"(#
# A rule says what some things are: wall, floor, start, exit, key, door, switch, gate, portal, landing or
# decoration. The first rule that matches a thing decides. Check each that is marked as guessed. To use one
# that is commented out, take the "# " off its lines and choose its `is`. A key or a door may add
# kind = "red" or kind_from = "PROPERTY", and spent = true if a door uses its key up.

# goal = "exit"               # or "keys", "keys-then-exit", "all-keys" or "all-keys-then-exit"
# start = { x = 0, y = 0 }    # if the map holds no start
# exit = { x = 0, y = 0 }     # likewise
)";

std::string excerpt(std::string_view text) {
    if (text.size() <= bytes_shown) return json_string(text);
    std::size_t end = bytes_shown;
    while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
    return json_string(concat(text.substr(0, end), "…"));
}

std::string list_counts(const auto& counts) {
    std::string text;
    for (std::size_t shown = 0; const auto& [value, count] : counts) {
        if (shown == values_shown) return concat(text, " and ", counts.size() - shown, " more");
        text += concat(shown++ == 0 ? "" : ", ", value, " (", count, ')');
    }
    return text;
}

/// Returns comment lines that list the values and properties of a category's members, and a test that selects
/// those values.
std::pair<std::string, std::string> describe_members(const Category& category) {
    std::map<std::int64_t, std::int64_t> values;
    std::map<std::string, std::map<std::string, std::int64_t>> properties;
    for (const auto& [thing, level, count] : category.members) {
        if (thing->value) values[*thing->value] += count;
        for (const auto& [name, property] : thing->all_properties()) {
            // The ids inside a reference would tell a reader nothing, so they are not listed.
            const Property* whole = thing->find(name.substr(0, name.find('.')));
            if (whole != nullptr && whole != property && whole->is_reference) continue;
            auto& counts = properties[property->name];
            if (property->values.empty()) counts["null"] += count;
            for (const std::string& value : property->values)
                counts[property->is_reference ? "a reference" : excerpt(value)] += count;
        }
    }
    std::string text, list;
    if (!values.empty()) text += concat("##   value: ", list_counts(values), '\n');
    for (const auto& [name, counts] : properties)
        text += concat("##   property ", excerpt(name), ": ", list_counts(counts), '\n');
    for (const auto& [value, count] : values) list += concat(list.empty() ? "" : ", ", value);
    return {text, values.size() == 1 ? "value = " + list : concat("value = [", list, ']')};
}

std::string write_rule(const std::vector<std::string>& lines, bool is_active) {
    const std::string_view prefix = is_active ? "" : "# ";
    std::string text = concat(prefix, "[[rule]]\n");
    for (const std::string& some : lines) {
        for (const auto line : std::views::split(some, '\n'))
            text += concat(prefix, std::string(line.begin(), line.end()), '\n');
    }
    return text;
}

std::string write_guess(std::vector<std::string> lines, const GuessedRule& rule,
                        const std::string& built_in_kind = "") {
    lines.push_back(concat("is = \"", name_of(rule.role), '"',
                           rule.evidence.empty() ? "" : "  # guessed" + rule.evidence));
    if (!built_in_kind.empty()) lines.push_back("kind_from = " + json_string(built_in_kind));
    for (const auto& [field, value] : rule.fields) {
        if (field != "kind_from" || built_in_kind.empty())
            lines.push_back(concat(field, " = ", value, "  # guessed"));
    }
    return (rule.objection.empty() ? "" : concat("## Left out, since ", rule.objection, ".\n")) +
           write_rule(lines, rule.objection.empty());
}

std::string write_category(const std::string& layer, const CategoryKey& identity, const Category& category,
                           const RuleGuesser& guesser) {
    const auto [members, value_test] = describe_members(category);
    std::string text = concat("\n## ", counted(category.count, identity.noun), '\n', members);
    std::vector<std::string> tests{"layer = " + json_string(layer), identity.by_value ? value_test : "",
                                   identity.test};
    if (!category.role()) {
        tests.emplace_back("is = \"wall\"");
        return text + write_rule(tests, /*is_active=*/false);
    }
    GuessedRule rule = guesser.rule_for(category);
    if (rule.role != category.built_in_role || kind_use(rule.role) == KindUse::none)
        return text + write_guess(tests, rule);

    // A built-in class takes its kind from `kind` or `color`, whichever each member has.
    std::set<std::string> sources;
    for (const Category::Member& member : category.members)
        sources.insert(built_in_kind_property(*member.thing));
    if (sources.size() > 1) rule.fields.erase("kind_from");
    for (const std::string source : {"kind", "color", ""}) {
        if (sources.contains(source)) text += write_guess(tests, rule, source);
    }
    return text;
}

}  // namespace

std::string write_starter_legend(const std::string& title, const Drawing& drawing) {
    std::set<std::string> wall_layers;
    std::string text = concat("# A starter legend for ", title, ".\n", preface);
    for (const Level& level : drawing.levels) {
        if (!level.name.empty()) text += concat("## Level ", json_string(level.name), '\n');
        for (const Layer& layer : level.layers) {
            if (const auto name = wall_layer_name(layer)) wall_layers.insert(*name);
        }
    }
    const Survey survey(drawing);
    const RuleGuesser guesser(survey, drawing);
    // These rules come first, since a door that a button opens often has the same class as a door that a key
    // opens.
    for (const auto& [name, rule] : guesser.rules_for_targets())
        text += '\n' + write_guess({concat("properties = { referred_by = ", json_string(name), " }")}, rule);
    for (const LayerSurvey& layer : survey.layers) {
        text +=
            concat("\n#### Layer ", json_string(layer.name), layer.categories.empty() ? " is empty\n" : "\n");
        for (const auto& [identity, category] : layer.categories)
            text += write_category(layer.name, identity, category, guesser);
    }
    const std::set<std::string> unclear = unclear_wall_layers(drawing);
    for (const std::string& name : wall_layers) {
        text += concat("\n#### All else on ", json_string(name), '\n');
        if (unclear.contains(name))
            text += "## It uses several values, and some may not be walls: see above.\n";
        text += write_rule({"layer = " + json_string(name), "is = \"wall\""}, !unclear.contains(name));
    }
    return text;
}

}  // namespace keymaze::editor
