// What the things in a drawing mean: by a legend's rules, or else by the built-in classes.
#pragma once

#include <atomic>
#include <deque>
#include <set>

#include "editors/drawing.hpp"
#include "keymaze/read.hpp"
#include "level/tread.hpp"
#include "text/symbols.hpp"

namespace keymaze {
namespace editor {

inline constexpr std::string_view default_kind = "key";

/// In lower case, with `*` for any text. A test holds if any of its patterns matches.
using Patterns = std::vector<std::string>;

/// What a tall or an oversized picture stands on.
enum class Cover : std::uint8_t { foot, picture };

struct Rule {
    std::int64_t line = 0;
    std::size_t number = 0;  ///< From 1.
    bool is_for_text = false;
    Patterns layers;                   ///< Empty if there is no such test.
    Patterns classes;                  ///< Likewise.
    std::vector<std::int64_t> values;  ///< Likewise.
    std::map<std::string, Patterns> properties;

    Meaning meaning;                       ///< With a stand-in for a kind that comes from a property.
    std::optional<std::string> kind_from;  ///< In lower case.
    /// Each other field that comes from a property, with the property in lower case.
    std::vector<std::pair<std::string_view, std::string>> fields_from;
    /// The properties that wire a switch or a portal, or "".
    std::string targets_from, to_from, to_x_from, to_y_from, to_map_from;
    bool is_decoration = false;
    std::optional<Cover> covers;
    mutable std::atomic<bool> matched = false;

    /// Those that it takes a value from.
    std::vector<std::string> sources() const;
};

}  // namespace editor

struct detail::LegendData {
    std::string file;
    std::deque<editor::Rule> rules;     ///< They never move, since symbols point at their flags.
    std::set<std::string> spent_kinds;  ///< Those that rules name outright, in lower case.
    std::optional<Goal> goal;
    std::optional<Place> start;
    std::optional<Place> exit;
    std::optional<double> cell_size;
    TextLegend text;
    std::vector<std::pair<std::string, Meaning>> meanings;  ///< Of its symbols.
    std::optional<bool> joins_levels;
    editor::Patterns skipped_levels;
    std::optional<bool> empty_is_wall;
    bool refuses_unmatched = false;
};

namespace editor {

using detail::LegendData;

/// A thing where it lies, with the properties that are supplied for it.
struct Subject {
    const Level& level;
    const Layer& layer;
    const Thing& thing;
    const Object* object = nullptr;
    std::span<const std::string> referred_by{};

    /// Its own or, if it has none, its layer's.
    std::span<const std::string> classes() const {
        return thing.classes.empty() ? layer.self.classes : thing.classes;
    }
    /// Of a property whose name is given in lower case.
    std::vector<std::string> values(const std::string& name) const;
    /// Throws `Error` if there are several.
    std::string only_value(const std::string& name, std::string_view field) const;
};

/// A name that a thing goes by, with the test of a rule that picks it by that.
struct Name {
    std::string what, text, test;
};

std::vector<Name> names_of(const Subject& subject);

/// What a thing was taken for.
struct Match {
    Meaning meaning{};
    const Rule* rule = nullptr;
    bool is_matched = false;   ///< By a rule or a built-in name.
    bool is_by_layer = false;  ///< That looked at nothing but its layer.
    /// If nothing matched: the first rule whose tests it passed, and the property that it lacked for that.
    const Rule* missed_rule = nullptr;
    std::string missed_property{};

    bool is_placed() const { return is_matched && (rule == nullptr || !rule->is_decoration); }
    bool is(Role role) const { return is_placed() && meaning.role == role; }
    bool is_thing() const { return is_placed() && meaning.role != Role::wall && meaning.role != Role::floor; }
    bool is_plain_floor() const {
        return meaning.role == Role::floor && Tread::Patch(meaning.ground).mask == 0;
    }
    /// Plain floor changes nothing but which cells are empty.
    bool matters() const { return is_placed() && !is_plain_floor(); }
};

/// By the first rule that matches or, if the legend has none, by the built-in classes and layer names. Throws
/// `Error`.
Match match_of(const LegendData& legend, const Subject& subject);

/// The first rule that matches, or null.
const Rule* rule_for(const LegendData& legend, const Subject& subject);
bool passes_tests(const Rule& rule, const Subject& subject);
bool any_matches(const Patterns& patterns, std::span<const std::string> texts);

/// The role that a class has with no legend.
std::optional<Role> built_in_role(std::string_view class_name);

/// The property that gives a thing its kind with no legend, or "".
std::string built_in_kind_property(const Thing& thing);

/// The layer's name, or that of a group around it, if it says that the layer holds walls.
std::optional<std::string> wall_layer_name(const Layer& layer);

/// The wall layers that use several IntGrid values, none with a built-in class: some may not be walls.
std::set<std::string> unclear_wall_layers(const Drawing& drawing);

}  // namespace editor
}  // namespace keymaze
