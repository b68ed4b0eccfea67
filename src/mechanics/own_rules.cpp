// Rules of one's own: each variable of the maze is one of the task, and each script is handed on with its
// names bound.
#include "base/strings.hpp"
#include "mechanics/builder.hpp"

namespace keymaze {
namespace {

using Op = Formula::Op;

constexpr std::int64_t any_number = std::int64_t{1} << 60;

/// The count from which on more keys of a kind make no difference to a formula. `is_a_test` if only its truth
/// matters.
std::int64_t keys_that_matter(const Formula& formula, const std::string& kind, bool is_a_test) {
    const auto is_the_count = [&](const Formula& part) { return part.op == Op::has && part.kind == kind; };
    if (formula.operands.empty()) return !is_the_count(formula) ? 0 : is_a_test ? 1 : any_number;
    const Formula &left = formula.operands.front(), &right = formula.operands.back();
    if (formula.op >= Op::less && is_the_count(left) && right.is_constant())
        return std::max<std::int64_t>(1, right.value + (formula.op != Op::less));
    if (formula.op >= Op::less && is_the_count(right) && left.is_constant())
        return std::max<std::int64_t>(1, left.value + (formula.op != Op::at_most));
    const bool has_tests =
        formula.op == Op::not_ || (is_a_test && (formula.op == Op::and_ || formula.op == Op::or_));
    return std::max(keys_that_matter(left, kind, has_tests),
                    formula.op == Op::not_ ? 0 : keys_that_matter(right, kind, has_tests));
}

class OwnRuleCompiler {
public:
    explicit OwnRuleCompiler(TaskBuilder& builder) : builder_(builder) {}

    void run() {
        for (const auto [max, start] : own_.ranges) task_.add_variable({start, max});
        for (VariableId own = 0; own < own_.ranges.size(); ++own)
            note_digits(first_variable_ + own, [&] { return own_.names.variables[own]; });
        Scripts& scripts = task_.scripts;
        scripts.may_wait = own_.settings.wait;
        scripts.each_move = own_.each_move;
        for (Assignment& effect : scripts.each_move) bind(effect.value);
        for (const std::vector<RuleStage>& chain : own_.chains) {
            std::vector<ScriptStage>& stages = scripts.chains.emplace_back();
            for (const RuleStage& stage : chain) stages.push_back(compiled(stage));
        }
        Scripts::for_each_list_of_effects(scripts, [&](std::vector<Assignment>& effects) {
            for (Assignment& effect : effects) effect.variable += first_variable_;
        });
        scripts.cells.reserve(own_.cells.size());
        for (const OwnRules::Use use : own_.cells) add_cell(use);
        set_coordinates();
    }

private:
    void note_digits(VariableId variable, const auto& name) {
        for (std::int32_t digit = 1; builder_.lists_facts() && digit <= task_.variables[variable].most;
             digit *= 2) {
            Edge edge;
            task_.add_effect(edge, {variable, Effect::add, digit});
            builder_.note_fact(Fact::digit, [&] { return concat(name(), " & ", digit); }, edge);
        }
    }

    void bind(Formula& formula) const {
        formula = formula.substituted([&](const Formula& leaf) {
            if (leaf.op == Op::variable) return Formula{Op::variable, first_variable_ + leaf.value};
            if (leaf.op != Op::has && leaf.op != Op::on) return leaf;
            const auto& known = leaf.op == Op::has ? builder_.keys_in_hand : builder_.switches_on;
            return known.contains(leaf.kind) ? known.at(leaf.kind) : Formula();
        });
    }

    ScriptStage compiled(const RuleStage& stage) const {
        ScriptStage result{stage.script, {}, stage.is_wall, stage.next, stage.filled};
        ParsedScript::for_each_formula(result.script, [&](Formula& formula) { bind(formula); });
        unsigned entries = 0;
        for (const Direction way : directions) entries |= unsigned{!stage.tread.may_enter(way)} << way;
        result.passage.set_cost(stage.tread.cost());
        result.passage.bar(entries, 0);
        result.passage.set_carries_on(stage.tread.is_slippery());
        return result;
    }

    void add_cell(OwnRules::Use use) {
        ScriptedCell cell{use.cell, use.script, 0, /*is_bumped=*/!maze_.open.test(use.cell)};
        if (const std::vector<ScriptStage>& stages = task_.scripts.chains[use.script]; stages.size() > 1) {
            cell.stage = task_.add_variable(
                {std::ranges::count(task_.starts, use.cell) * stages[0].next, std::ssize(stages) - 1});
            note_digits(cell.stage,
                        [&] { return "changes at " + describe(maze_.place(maze_.open.cell(use.cell))); });
            if (cell.is_bumped && !std::ranges::all_of(std::span(stages).subspan(1), &ScriptStage::is_wall))
                open_up(use.cell);
        }
        // A wall has a script only for what it does to crates. A node with no edge keeps a walker from
        // bumping it.
        const Feature* thing = cell.is_bumped ? maze_.feature_at(maze_.open.cell(use.cell)) : nullptr;
        if (cell.is_bumped && (thing == nullptr || !maze_.behaviour(*thing).solid))
            builder_.node(use.cell).edges.count = 0;
        task_.scripts.cells.push_back(cell);
    }

    /// For a solid switch or a wall that may become floor.
    void open_up(Index cell) {
        if (!grid_) task_.grid = grid_ = std::make_shared<BitGrid>(maze_.open);
        grid_->set(cell);
    }

    void set_coordinates() {
        Scripts& scripts = task_.scripts;
        scripts.coordinate = [&maze = maze_](const Formula& leaf, Index index) {
            const Cell cell = maze.open.cell(index);
            const Area* area = maze.area_at(cell);
            return leaf.op == Op::x ? cell.x + (area != nullptr ? area->origin.x - area->corner.x : 0)
                                    : cell.y + (area != nullptr ? area->origin.y - area->corner.y : 0);
        };
        const std::int64_t side = std::max(maze_.open.width(), maze_.open.height());
        scripts.coordinates = {0, side};
        for (const Area& area : maze_.areas)
            scripts.coordinates = scripts.coordinates.hull(
                {std::min(area.origin.x, area.origin.y), std::max(area.origin.x, area.origin.y) + side});
    }

    TaskBuilder& builder_;
    const MazeData& maze_ = builder_.maze;
    const OwnRules& own_ = *maze_.own;
    Task& task_ = builder_.task;
    const VariableId first_variable_ = task_.variables.size();
    std::shared_ptr<BitGrid> grid_;
};

}  // namespace

std::int64_t TaskBuilder::keys_told_apart(const std::string& kind) const {
    std::int64_t most = 0;
    const std::string name = maze.own ? lower_case(kind) : "";
    if (maze.own)
        maze.own->for_each_formula([&](const Formula& formula, bool is_a_test) {
            most = std::max(most, keys_that_matter(formula, name, is_a_test));
        });
    return most;
}

void compile_own_rules(TaskBuilder& builder) {
    if (builder.maze.is_scripted()) OwnRuleCompiler(builder).run();
}

}  // namespace keymaze
