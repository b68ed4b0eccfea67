#pragma once

#include <map>

#include "draw/palette.hpp"
#include "level/maze_data.hpp"

namespace keymaze::drawing {

/// How a cell with a script is shown.
struct RuleLook {
    const RuleStage* rule = nullptr;
    Look look{ink, {}};
    std::string text{};  ///< For the key to the picture: the rule as its legend has it.

    bool has_a_condition() const { return rule->source.condition.has_value(); }
    bool has_effects() const { return !rule->script.effects.empty(); }
    bool is_always_deadly() const { return rule->script.deadly.is_always_true() && !rule->script.at_rest; }
    bool may_be_deadly() const { return !rule->script.deadly.is_never_true(); }
    bool may_be_slippery() const { return !rule->script.slippery.is_never_true(); }
    bool takes_crates() const { return rule->source.crates >= CrateFate::sink; }
    bool changes() const { return rule->source.becomes.has_value(); }
    /// The directions in which it sends a walker on.
    std::vector<Direction> belt_ways() const;
    /// The colour of a cell whose ground alone would have `ground`.
    Colour colour_over(Colour ground) const;
};

/// A look for each stage of each script. Stages that read the same share a label.
std::map<const RuleStage*, RuleLook> rule_looks_of(const MazeData& maze, std::size_t first_colour);

}  // namespace keymaze::drawing
