#include "explain/own_rules.hpp"

#include <map>
#include <set>

namespace keymaze {
namespace {

using Sort = Constraint::Sort;

/// Whether an effect sets a variable of a condition to a value with which the condition may hold.
bool may_help(const OwnRules& own, const Assignment& effect, const Formula& condition) {
    bool is_read = false;
    const Range truth = condition.range([&](const Formula& leaf) -> Range {
        if (leaf.op != Formula::Op::variable)
            return {leaf.reads_position() ? -max_amount : 0, leaf.op == Formula::Op::on ? 1 : max_amount};
        is_read |= leaf.value == effect.variable;
        const bool is_known = leaf.value == effect.variable && effect.value.is_constant();
        return is_known ? Range{effect.value.value, effect.value.value}
                        : Range{0, own.ranges[leaf.value].max};
    });
    return is_read && truth.may_be_true();
}

/// The cells whose effects, as they are drawn, may help to meet a condition.
std::vector<Cell> cells_that_help(const MazeData& maze, const Formula& condition) {
    const OwnRules& own = *maze.own;
    std::vector<bool> helps;
    helps.reserve(own.chains.size());
    for (const std::vector<RuleStage>& chain : own.chains)
        helps.push_back(std::ranges::any_of(chain[0].script.effects, [&](const Assignment& effect) {
            return may_help(own, effect, condition);
        }));
    std::vector<Cell> cells;
    for (const OwnRules::Use use : own.cells) {
        if (helps[use.script]) cells.push_back(maze.open.cell(use.cell));
    }
    return cells;
}

const RuleStage& rule_as_drawn(const MazeData& maze, Cell cell) { return maze.chain_at(cell)->front(); }

/// Such as "the red coat at (1, 2) does coat = 1", for the first script among the cells.
std::string describe_effects(const MazeData& maze, std::vector<Cell> cells) {
    const std::string effects = *rule_as_drawn(maze, cells[0]).source.effects;
    std::erase_if(cells, [&](Cell cell) { return rule_as_drawn(maze, cell).source.effects != effects; });
    return concat(describe_scripted(maze, cells), cells.size() == 1 ? " does " : " do ", effects);
}

std::string describe_ranges(const OwnRules& own, std::span<const Assignment> effects) {
    std::set<std::string> ranges;
    for (const Assignment& effect : effects) {
        if (own.may_overflow({&effect, 1}))
            ranges.insert(concat(own.names.variables[effect.variable], " out of its range of 0 to ",
                                 own.ranges[effect.variable].max));
    }
    return join(ranges, " or ");
}

/// Tells which conditions can never hold, from the values that each variable can have on its own.
class PossibleValues {
public:
    PossibleValues(const Task& task, const RelaxedReach& reach) : task_(task), reach_(reach) {
        std::vector<bool> is_noted(task.scripts.chains.size());
        note(task.scripts.each_move);
        for (const ScriptedCell& cell : task.scripts.cells) {
            if (is_noted[cell.chain] || !reach.enters(cell.cell)) continue;
            is_noted[cell.chain] = true;
            for (const ScriptStage& stage : task.scripts.chains[cell.chain]) note(stage.script.effects);
        }
    }

    /// False is proved.
    bool may_hold(const Formula& condition, Index cell) const {
        if (!reach_.range_of(condition, cell).may_be_true()) return false;
        // A range cannot tell that `coat == 1` fails if coat is only ever 0 or 2, so the values of one
        // variable at a time are tried.
        return std::ranges::all_of(constants_, [&](const auto& entry) {
            const auto holds_with = [&](std::int64_t value) {
                const auto is_it = [&](const Formula& leaf) {
                    return leaf.op == Formula::Op::variable && leaf.value == entry.first;
                };
                return condition
                    .range([&](const Formula& leaf) {
                        return is_it(leaf) ? Range{value, value} : reach_.range_of(leaf, cell);
                    })
                    .may_be_true();
            };
            return computed_.contains(entry.first) || holds_with(task_.variables[entry.first].first) ||
                   std::ranges::any_of(entry.second, holds_with);
        });
    }

private:
    void note(std::span<const Assignment> effects) {
        for (const Assignment& effect : effects)
            effect.value.is_constant() ? void(constants_[effect.variable].insert(effect.value.value))
                                       : void(computed_.insert(effect.variable));
    }

    const Task& task_;
    const RelaxedReach& reach_;
    std::map<VariableId, std::set<std::int64_t>> constants_;
    std::set<VariableId> computed_;
};

void warn_of_conditions(const MazeData& maze, const Task& task, const RelaxedReach& reach,
                        std::vector<Finding>& findings) {
    constexpr std::array fields{std::tuple("if", &Script::condition, &ParsedScript::condition),
                                std::tuple("deadly", &Script::deadly, &ParsedScript::deadly),
                                std::tuple("slippery", &Script::slippery, &ParsedScript::slippery)};
    const PossibleValues values(task, reach);
    std::vector<std::vector<Cell>> cells(task.scripts.chains.size());
    for (const ScriptedCell& cell : task.scripts.cells)
        cells[cell.chain].push_back(maze.open.cell(cell.cell));
    for (std::size_t chain = 0; chain < cells.size(); ++chain) {
        for (std::size_t stage = 0; stage < task.scripts.chains[chain].size(); ++stage) {
            for (const auto& [field, text_of_field, formula_of_field] : fields) {
                const std::optional<std::string>& text = maze.own->chains[chain][stage].source.*text_of_field;
                const Formula& condition = task.scripts.chains[chain][stage].script.*formula_of_field;
                const auto may_hold_in = [&](Cell cell) {
                    return values.may_hold(condition, maze.open.index(cell));
                };
                if (!text || text == "false" ||
                    std::ranges::any_of(
                        std::span(cells[chain]).first(condition.reads_position() ? cells[chain].size() : 1),
                        may_hold_in))
                    continue;
                findings.push_back({"never-true", Severity::warning,
                                    concat(field, " = \"", *text, "\" is never true for ",
                                           describe_scripted(maze, cells[chain])),
                                    cells[chain]});
            }
        }
    }
}

/// A game's legend has variables that some of its levels do not use, so only those are told of that a cell of
/// this level sets.
void warn_of_variables(const MazeData& maze, std::vector<Finding>& findings) {
    const OwnRules& own = *maze.own;
    std::vector<ParsedScript> scripts{{.effects = own.each_move}};
    for (const std::vector<RuleStage>& chain : own.chains)
        std::ranges::transform(chain, std::back_inserter(scripts), &RuleStage::script);
    for (const std::uint32_t variable : unread_variables(own, scripts)) {
        const std::string quoted = concat('\'', own.names.variables[variable], '\'');
        const auto tells_of_it = [&](const Finding& doubt) {
            return doubt.type == "unread-variable" && doubt.message.find(quoted) != std::string::npos;
        };
        if (std::ranges::any_of(maze.reading.doubts, tells_of_it)) continue;
        std::vector<Cell> cells;
        for (const OwnRules::Use use : own.cells) {
            if (std::ranges::count(own.chains[use.script][0].script.effects, variable,
                                   &Assignment::variable) > 0)
                cells.push_back(maze.open.cell(use.cell));
        }
        if (!cells.empty())
            findings.push_back({"unread-variable", Severity::warning,
                                concat(describe_effects(maze, cells),
                                       ", but nothing in this level reads the variable ", quoted),
                                cells});
    }
}

}  // namespace

std::string describe_scripted(const MazeData& maze, std::span<const Cell> cells) {
    if (cells.size() == 1) return describe_cell(maze, cells[0]);
    const Feature* thing = maze.feature_at(cells[0]);
    const std::string noun =
        rule_as_drawn(maze, cells[0])
            .source.name.value_or(concat(name_of(thing != nullptr ? thing->role : Role::floor)));
    return concat("the ", noun, " at ", describe(maze, cells));
}

Finding script_obstacle(const MazeData& maze, const Constraint& obstacle) {
    const OwnRules& own = *maze.own;
    const auto finding = [&](const char* type, const auto&... words) {
        return Finding{type, Severity::error, concat(words...), obstacle.cells};
    };
    if (obstacle.sort == Sort::each_move)
        return finding("out-of-range", "on every way, each_move = \"", own.settings.each_move,
                       "\" would take ", describe_ranges(own, own.each_move));
    const RuleStage& rule = rule_as_drawn(maze, obstacle.cells[0]);
    const std::string subject = describe_scripted(maze, obstacle.cells);
    if (obstacle.sort == Sort::conditions) {
        const std::vector<Cell> helpers = cells_that_help(maze, rule.script.condition);
        return finding("unmet-condition", subject, " needs ", *rule.source.condition,
                       ", and no route has that when it must pass",
                       helpers.empty() ? "" : "; " + describe_effects(maze, helpers));
    }
    if (obstacle.sort == Sort::deadly)
        return finding("deadly", "the way leads over ", subject, ", which is deadly",
                       rule.script.at_rest ? " to stop on" : "",
                       rule.script.deadly.is_constant() ? "" : " while " + *rule.source.deadly);
    if (obstacle.sort == Sort::ranges)
        return finding("out-of-range", "the way leads over ", subject, ", where ", *rule.source.effects,
                       " would take ", describe_ranges(own, rule.script.effects));
    if (obstacle.sort == Sort::belts)
        return finding("wrong-way", "the way leads over ", subject, ", which sends a player elsewhere");
    return finding("crumbles", subject, " would be needed again after it becomes ", *rule.source.becomes);
}

std::optional<Finding> lost_condition(const MazeData& maze, const Task& task, const Playthrough& game,
                                      const RelaxedReach& before, const RelaxedReach& after) {
    for (const Index index : after.scripts_that_refuse()) {
        const Cell cell = maze.open.cell(index);
        const RuleStage& rule = rule_as_drawn(maze, cell);
        const Formula& condition = task.scripts.chains[task.script_at(index)->chain][0].script.condition;
        if (game.new_rule_at(cell) != nullptr || after.range_of(condition, index).may_be_true() ||
            !before.range_of(condition, index).may_be_true())
            continue;
        Finding finding{.message = concat(describe_cell(maze, cell), " needs ", *rule.source.condition),
                        .cells = {cell}};
        const std::vector<Cell> helpers = cells_that_help(maze, rule.script.condition);
        std::vector<Cell> left;
        std::ranges::copy_if(helpers, std::back_inserter(left),
                             [&](Cell one) { return game.new_rule_at(one) == nullptr; });
        const bool is_any_in_reach =
            std::ranges::any_of(left, [&](Cell one) { return after.enters(maze.open.index(one)); });
        if (helpers.empty() || is_any_in_reach) {
            finding.message += ", which can no longer be met";
        } else if (left.empty()) {
            const Script& helper = rule_as_drawn(maze, helpers[0]).source;
            finding.message +=
                concat(", and no ", helper.name.value_or("cell that does " + *helper.effects), " is left");
        } else {
            finding.message += concat(", and ", describe_scripted(maze, left), " cannot be reached");
            finding.cells.insert(finding.cells.end(), left.begin(), left.end());
        }
        return finding;
    }
    return {};
}

void warn_of_idle_rules(const MazeData& maze, const Task& task, const RelaxedReach& reach,
                        std::vector<Finding>& findings) {
    if (!maze.is_scripted()) return;
    warn_of_conditions(maze, task, reach, findings);
    warn_of_variables(maze, findings);
}

}  // namespace keymaze
