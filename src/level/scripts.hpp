// The rules that a maze has of its own: its variables, and the scripts of its cells.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "level/tread.hpp"
#include "script/parsed_script.hpp"
#include "script/parser.hpp"

namespace keymaze {

inline constexpr std::size_t max_variables = 1000;

/// What a cell is like until it next `becomes` another.
struct RuleStage {
    std::string
        name{};  ///< Of the rule that it has become. The first stage, which is the cell as drawn, has none.
    Script source{};
    ParsedScript script{};
    bool is_wall = false;
    Tread tread{};           ///< The first stage has the cell's own instead.
    std::uint32_t next = 0;  ///< The stage that it is in once it has been entered.
    /// The stage that it is in once a crate has filled it.
    std::uint32_t filled = 0;
};

struct OwnRules {
    struct Use {
        std::uint32_t cell, script;
    };

    /// With names in lower case, and with the default ground worked into the named rules.
    Settings settings;
    std::vector<Script> scripts;
    std::vector<Use> cells;  ///< In reading order.

    // `parse_own_rules` fills in the rest.
    ScriptNames names;
    std::vector<VariableRange> ranges;           ///< By variable.
    std::vector<std::vector<RuleStage>> chains;  ///< By script.
    std::vector<Assignment> each_move;

    /// Fills in `names` and `ranges` from the settings.
    void number_variables();
    /// The stages of a cell, or null if it has no script.
    const std::vector<RuleStage>* chain_at(BitGrid::Index cell) const;
    /// Calls `visit` with each formula of the maze, and with whether it is a condition.
    void for_each_formula(const std::function<void(const Formula&, bool)>& visit) const;
    /// The names of the kinds of switch that a formula asks about.
    std::set<std::string> circuits_read() const;
    /// Whether an effect might take a variable out of its range. False is proved.
    bool may_overflow(std::span<const Assignment> effects) const;
};

/// The variables that none of the scripts depends on: no condition reads them, nor an effect on another
/// variable, and no effect can take them out of their range.
std::vector<std::uint32_t> unread_variables(const OwnRules& own, std::span<const ParsedScript> scripts);

/// Whether a script does nothing.
bool is_idle(const Script& script);
/// A cell's script where the map has a default one. `patch` is the rest of the cell's own ground.
Script over_default(const Script& usual, Script own, Tread::Patch patch);
/// The script of a cell that two things lie in. The later one's fields stand, but conditions and effects add
/// up.
Script layered(const Script& earlier, Script later, Tread::Patch later_patch);

/// By the direction of entry, where a text such as "R" or "R = D, U = L" sends a walker. Throws `Error`.
decltype(ParsedScript::sends) parse_sends(std::string_view text);

/// Whether the settings have any that `OwnRules` keeps.
bool has_own_rules(const Settings& settings);
/// Throws `Error`.
Settings tidied_own_settings(const Settings& settings);
/// Drops the scripts that do nothing or lie in a wall, and parses the others. Throws `Error`.
void parse_own_rules(detail::MazeData& maze);

}  // namespace keymaze
