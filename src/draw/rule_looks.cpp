#include "draw/rule_looks.hpp"

#include "base/strings.hpp"

namespace keymaze::drawing {
namespace {

std::string text_of_rule(const RuleStage& rule) {
    constexpr std::size_t longest = 70;
    const Script& script = rule.source;
    std::string text;
    const auto add = [&](bool is_so, const auto&... words) {
        if (is_so) text += concat(text.empty() ? "" : ", ", words...);
    };
    add(script.condition.has_value(), "needs ", script.condition.value_or(""));
    add(!rule.script.deadly.is_never_true(), "deadly", rule.script.at_rest ? " to stop on" : "",
        rule.script.deadly.is_constant() ? "" : " while " + *script.deadly);
    add(script.effects.has_value(), "does ", script.effects.value_or(""));
    add(script.slippery.has_value(), "ice while ", script.slippery.value_or(""));
    add(script.sends.has_value(), "sends ", script.sends.value_or(""));
    add(rule.script.momentum, "keeps momentum");
    add(script.becomes.has_value(), "becomes ", script.becomes.value_or(""));
    if (script.crates)
        add(true, std::array{"stops crates", "lets crates pass", "sinks crates",
                             "a crate fills it"}[static_cast<int>(*script.crates)]);
    add(rule.script.restores, "puts the crates back");
    if (script.name && !text.empty()) text = concat(*script.name, ": ", text);
    if (text.size() <= longest) return printable(text);
    std::size_t end = longest;
    while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
    return printable(text.substr(0, end)) + "...";
}

}  // namespace

std::vector<Direction> RuleLook::belt_ways() const {
    std::vector<Direction> ways;
    std::ranges::copy_if(eight_directions, std::back_inserter(ways),
                         [&](Direction way) { return std::ranges::count(rule->script.sends, way) > 0; });
    return ways;
}

Colour RuleLook::colour_over(Colour ground) const {
    if (takes_crates())
        return rule->source.crates == CrateFate::fill ? water_colour : mix(water_colour, ink, 0.45);
    if (rule->is_wall) return wall_colour;
    if (is_always_deadly()) return lava_colour;
    if (may_be_slippery()) return mix(ice_colour, floor_colour, 0.3);
    if (ground != floor_colour) return ground;
    return may_be_deadly()               ? mix(lava_colour, floor_colour, 0.7)
           : rule->script.is_a_belt()    ? belt_colour
           : changes() && !has_effects() ? crumbling_colour
                                         : ground;
}

std::map<const RuleStage*, RuleLook> rule_looks_of(const MazeData& maze, std::size_t first_colour) {
    std::map<const RuleStage*, RuleLook> all;
    if (!maze.own) return all;
    for (const std::vector<RuleStage>& chain : maze.own->chains) {
        for (const RuleStage& rule : chain) {
            all[&rule].rule = &rule;
            all[&rule].text = text_of_rule(rule);
        }
    }
    // Conditions and effects have marks of different shapes, so a red coat and a red door may both be R.
    for (const bool are_conditions : {true, false}) {
        const auto belongs = [&](const RuleLook& one) {
            return one.has_a_condition() ? are_conditions : one.has_effects() && !are_conditions;
        };
        std::map<std::string, std::size_t> numbers;  // By text.
        std::vector<std::string> names;
        for (const std::vector<RuleStage>& chain : maze.own->chains) {
            for (const RuleStage& rule : chain) {
                const Script& script = rule.source;
                if (belongs(all[&rule]) && numbers.try_emplace(all[&rule].text, names.size()).second)
                    names.push_back(
                        script.name.value_or(script.condition.value_or(script.effects.value_or(""))));
            }
        }
        const std::vector<Look> looks = looks_of(names, first_colour);
        for (auto& [rule, look] : all) {
            if (belongs(look)) look.look = looks[numbers[look.text]];
        }
    }
    return all;
}

}  // namespace keymaze::drawing
