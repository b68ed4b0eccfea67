// Decides what each thing in a drawing means, by a legend's rules or else by the built-in classes.
#pragma once

#include <atomic>
#include <deque>
#include <set>

#include "editors/drawing.hpp"
#include "editors/legend/destination_pattern.hpp"
#include "keymaze/read.hpp"
#include "level/tread.hpp"
#include "text/symbols.hpp"

namespace keymaze {
namespace editor {

inline constexpr std::string_view default_kind = "key";

/// Patterns are in lower case, and `*` stands for any text. A test holds if any of its patterns matches.
using Patterns = std::vector<std::string>;

/// Which cells a tall or oversized picture occupies: only its lowest row, or all that it covers.
enum class Cover : std::uint8_t { foot, picture };

struct Rule {
    std::int64_t line = 0;
    std::size_t number = 0;  ///< The rule's position in the legend, from 1.
    bool is_for_text = false;
    bool is_only_named = false;        ///< It has a name and no test, and so matches nothing.
    Patterns layers;                   ///< Empty if the rule does not test layers.
    Patterns classes;                  ///< Empty if the rule does not test classes.
    std::vector<std::int64_t> values;  ///< Empty if the rule does not test values.
    std::map<std::string, Patterns> properties;

    Meaning meaning;  ///< If the kind comes from a property, this holds a placeholder kind.
    std::optional<std::string> kind_from;  ///< The property's name, in lower case.
    /// The other fields that come from properties: pairs of a field and a property's name in lower case.
    std::vector<std::pair<std::string_view, std::string>> fields_from;
    /// The names of the properties that connect a switch, a gate or a portal, or "".
    std::string targets_from, sources_from, to_from, to_x_from, to_y_from, to_map_from;
    std::optional<DestinationPattern> to_pattern;
    bool is_decoration = false;
    std::optional<Cover> covers;
    mutable std::atomic<bool> matched = false;

    /// The names of all the properties from which the rule takes a value.
    std::vector<std::string> sources() const;
    /// The property that names the map which a portal leads to, or "".
    const std::string& map_property() const {
        return to_pattern && to_pattern->has_map() ? to_from : to_map_from;
    }
};

}  // namespace editor

struct detail::LegendData {
    std::string file;
    std::deque<editor::Rule> rules;     ///< A deque, because symbols point at the rules' `matched` flags.
    std::set<std::string> spent_kinds;  ///< The spent kinds that rules name directly, in lower case.
    std::optional<Goal> goal;
    std::optional<Place> start;
    std::optional<Place> exit;
    std::optional<double> cell_size;
    TextLegend text;
    std::vector<std::pair<std::string, Meaning>> meanings;  ///< Each symbol of text, with its meaning.
    std::optional<bool> joins_levels;
    editor::Patterns skipped_levels;
    std::optional<bool> empty_is_wall;
    bool refuses_unmatched = false;
    std::string par_from;  ///< In lower case.
    std::int64_t par_slack = 0;
};

namespace editor {

using detail::LegendData;

/// A thing together with its level and layer, which supply properties such as `layer` and `level`.
struct Subject {
    const Level& level;
    const Layer& layer;
    const Thing& thing;
    const Object* object = nullptr;
    std::span<const std::string> referred_by{};

    /// The thing's own classes or, if it has none, its layer's.
    std::span<const std::string> classes() const {
        return thing.classes.empty() ? layer.self.classes : thing.classes;
    }
    /// The values of a property, whose name must be given in lower case.
    std::vector<std::string> values(const std::string& name) const;
    /// The single value of a property. Throws `Error` if there are several.
    std::string only_value(const std::string& name, std::string_view field) const;
};

/// One of the names of a thing: `what` it is, such as "class", its `text`, and the `test` that would select
/// it in a rule.
struct Name {
    std::string what, text, test;
};

std::vector<Name> names_of(const Subject& subject);

/// The result of matching a thing against the rules.
struct Match {
    Meaning meaning{};
    const Rule* rule = nullptr;
    bool is_matched = false;   ///< Whether a rule or a built-in name matched.
    bool is_by_layer = false;  ///< Whether the match looked at nothing but the thing's layer.
    /// If nothing matched: the first rule whose tests the thing passed, and the property that this rule needs
    /// and the thing lacks.
    const Rule* missed_rule = nullptr;
    std::string missed_property{};

    bool is_placed() const { return is_matched && (rule == nullptr || !rule->is_decoration); }
    bool is(Role role) const { return is_placed() && meaning.role == role; }
    bool is_thing() const { return is_placed() && meaning.role != Role::wall && meaning.role != Role::floor; }
    bool is_plain_floor() const { return meaning.role == Role::floor && !is_given(meaning.ground); }
    /// Whether the thing changes the maze. Plain floor does not, except that its cell no longer counts as
    /// empty.
    bool matters() const { return is_placed() && !is_plain_floor(); }
};

/// Matches a thing by the first rule that fits. If the legend has no rules, the built-in classes and layer
/// names are used. Throws `Error`.
Match match_of(const LegendData& legend, const Subject& subject);

/// The first rule that matches, or null.
const Rule* rule_for(const LegendData& legend, const Subject& subject);
bool passes_tests(const Rule& rule, const Subject& subject);
bool any_matches(const Patterns& patterns, std::span<const std::string> texts);

/// The role of a class when there is no legend.
std::optional<Role> built_in_role(std::string_view class_name);

/// The property that gives a thing its kind when there is no legend, or "".
std::string built_in_kind_property(const Thing& thing);

/// The name of the layer, or of an enclosing group, if that name marks a layer of walls.
std::optional<std::string> wall_layer_name(const Layer& layer);

/// The wall layers that use several IntGrid values, none of which has a built-in class. Some of those values
/// may not be walls.
std::set<std::string> unclear_wall_layers(const Drawing& drawing);

}  // namespace editor
}  // namespace keymaze
