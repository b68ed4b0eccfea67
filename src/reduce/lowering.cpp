// Turns the scripts of a task into edges.
#include <bit>
#include <map>
#include <set>

#include "reduce/belts.hpp"
#include "reduce/cases.hpp"
#include "reduce/editing.hpp"
#include "reduce/reduce.hpp"

namespace keymaze {
namespace {

class Lowering {
public:
    explicit Lowering(const Task& source) : source_(source) {}

    /// Nothing if some script does more than edges can.
    std::optional<Task> run() && {
        if (!source_.scripts.each_move.empty() ||
            !std::ranges::all_of(source_.scripts.cells, std::bind_front(&Lowering::may_suit, this)))
            return {};
        note_writes();
        task_ = source_;
        task_.scripts = {};
        task_.nodes.clear();
        source_.for_each_arrival([&](Index cell) { arrivals_.insert(cell); });
        auto earlier = source_.nodes.begin();
        for (const ScriptedCell& cell : source_.scripts.cells) {
            for (; earlier != source_.nodes.end() && earlier->cell <= cell.cell; ++earlier) {
                if (earlier->cell < cell.cell) task_.nodes.push_back(*earlier);
            }
            if (!lower(cell)) return {};
        }
        task_.nodes.insert(task_.nodes.end(), earlier, source_.nodes.end());
        set_mirrors();
        task_.seal();
        return std::move(task_);
    }

private:
    /// All that the scripts do to one variable.
    struct Writes {
        std::set<std::int64_t> constants{};
        bool has_others = false;     ///< Some write is no constant.
        std::int64_t additions = 0;  ///< The most that they can add, or `endless` if that is not known.
    };

    /// The cases of each stage of a cell.
    struct Plan {
        std::vector<ScriptCases> stages{};
        bool may_be_fatal = false;  ///< A step that nothing blocks may be illegal.
    };

    const std::vector<ScriptStage>& stages_of(const ScriptedCell& cell) const {
        return source_.scripts.chains[cell.chain];
    }

    /// A passage is the same in every state, and a slide on edges keeps its direction.
    bool may_suit(const ScriptedCell& cell) const {
        const Passage own = source_.passage(cell.cell);
        const Node* node = source_.node_at(cell.cell);
        const bool can_be_passed =
            own.carries_on() || (node != nullptr && source_.edges_of(*node)[0].destination.sends_to != 0);
        const std::vector<ScriptStage>& stages = stages_of(cell);
        if (belts_.way_of(cell.cell)) return true;
        if (cell.is_bumped && source_.open().test(cell.cell)) return false;
        return std::ranges::all_of(stages, [&](const ScriptStage& stage) {
            const ParsedScript& script = stage.script;
            return stage.is_wall ||
                   ((&stage == stages.data() || stage.passage.is_entered_like(own)) &&
                    script.slippery.is_never_true() && !script.is_a_belt() &&
                    !(script.momentum && own.carries_on()) && !(script.at_rest && can_be_passed));
        });
    }

    void note_writes() {
        std::vector<std::int64_t> counts(source_.scripts.chains.size());
        for (const ScriptedCell& cell : source_.scripts.cells) ++counts[cell.chain];
        for (std::size_t chain = 0; chain < counts.size(); ++chain) {
            const std::vector<ScriptStage>& stages = source_.scripts.chains[chain];
            for (std::size_t stage = 0; stage < stages.size() && counts[chain] > 0; ++stage) {
                for (const Assignment& effect : stages[stage].script.effects)
                    note_write(effect, stage < stages.back().next ? counts[chain] : 0);
            }
        }
    }

    /// `times` is how often it can happen, or 0 if it can happen again and again.
    void note_write(const Assignment& effect, std::int64_t times) {
        Writes& writes = writes_[effect.variable];
        if (effect.value.is_constant()) writes.constants.insert(effect.value.value);
        writes.has_others |= !effect.value.is_constant();
        const std::optional<std::int64_t> added = addition_in(effect);
        const bool is_bounded =
            added && (*added <= 0 || (times > 0 && *added <= source_.variables[effect.variable].most));
        writes.additions =
            is_bounded ? std::min(endless, writes.additions + std::max<std::int64_t>(*added, 0) * times)
                       : endless;
    }

    static std::optional<std::int64_t> addition_in(const Assignment& effect) {
        const Formula& sum = effect.value;
        if ((sum.op != Formula::Op::plus && sum.op != Formula::Op::minus) ||
            sum.operands[0].op != Formula::Op::variable || sum.operands[0].value != effect.variable ||
            !sum.operands[1].is_constant())
            return {};
        return sum.op == Formula::Op::plus ? sum.operands[1].value : -sum.operands[1].value;
    }

    std::optional<ScriptCases> cases_of(const Assignment& effect) {
        // If all that can be added fits, the addition needs no guard, and the variable can pass for a
        // counter.
        const Variable& variable = source_.variables[effect.variable];
        if (const auto added = addition_in(effect);
            added > 0 && variable.first + writes_[effect.variable].additions <= variable.most)
            return ScriptCases{
                {.effects = {{effect.variable, Effect::add, static_cast<std::int32_t>(*added)}}}};
        return splitter_.of(effect);
    }

    std::optional<ScriptCases> cases_of(ParsedScript script, Index cell, bool is_bumped, Plan& plan) {
        ParsedScript::for_each_formula(script, [&](Formula& formula) {
            formula = formula.substituted([&](const Formula& leaf) {
                return leaf.reads_position() ? Formula::number(source_.scripts.coordinate(leaf, cell)) : leaf;
            });
        });
        std::optional<ScriptCases> legal = is_bumped ? ScriptCases(1) : splitter_.where(script.deadly, false);
        for (std::set<VariableId> assigned; const Assignment& effect : script.effects) {
            if (!assigned.insert(effect.variable).second) return {};
            legal = CaseSplitter::both(legal, cases_of(effect));
        }
        const auto stays_in_range = [&](const Assignment& effect) {
            return covers_all_values(cases_of(effect), effect.variable);
        };
        plan.may_be_fatal |=
            !script.deadly.is_never_true() || !std::ranges::all_of(script.effects, stays_in_range);
        return CaseSplitter::both(splitter_.where(script.condition, true), legal);
    }

    bool covers_all_values(const std::optional<ScriptCases>& cases, VariableId variable) const {
        const std::int64_t most = source_.variables[variable].most;
        std::int64_t count = 0;
        for (const ScriptCase& one : cases.value_or(ScriptCases()))
            count += 1 + (one.conditions.empty()
                              ? most
                              : std::min(one.conditions[0].most, most) - one.conditions[0].least);
        return count > most;
    }

    /// Cells of one chain share a plan, unless it depends on where they are.
    const Plan* plan_for(const ScriptedCell& cell) {
        const std::pair key(cell.chain, cell.is_bumped);
        if (plans_.contains(key)) return &plans_[key];
        Plan plan;
        bool reads_position = false;
        for (const ScriptStage& stage : stages_of(cell)) {
            ParsedScript::for_each_formula(
                stage.script, [&](const Formula& formula) { reads_position |= formula.reads_position(); });
            std::optional<ScriptCases> cases =
                stage.is_wall ? ScriptCases() : cases_of(stage.script, cell.cell, cell.is_bumped, plan);
            if (!cases) return nullptr;
            plan.stages.push_back(std::move(*cases));
        }
        return &((reads_position ? last_plan_ : plans_[key]) = std::move(plan));
    }

    /// Whether a cell that turns into plain floor may as well stay as it is: once entered it stays open, and
    /// what it does is done for good. A key or a door that is written as a script is such a cell.
    bool need_not_change(const ScriptedCell& cell, const Plan& plan) {
        const auto is_only_set = [&](VariableId variable) {
            return !writes_[variable].has_others && writes_[variable].constants.size() <= 1;
        };
        const auto stays_true = [&](const Condition& condition) {
            return source_.properties.uses[condition.variable] == Use::rising_counter
                       ? condition.most == Condition::unbounded
                       : writes_.contains(condition.variable) &&
                             writes_[condition.variable].constants.size() == 1 &&
                             is_only_set(condition.variable) &&
                             condition.admits(*writes_[condition.variable].constants.begin());
        };
        const auto lasts = [&](const ScriptCase& one) {
            return one.false_flags == 0 && std::ranges::all_of(one.conditions, stays_true) &&
                   std::ranges::all_of(one.effects, is_only_set, &Effect::variable);
        };
        return plan.stages.size() == 2 && is_plain(plan.stages[1]) && source_.node_at(cell.cell) == nullptr &&
               source_.variables[cell.stage].first == 0 && std::ranges::all_of(plan.stages[0], lasts);
    }

    static bool is_plain(const ScriptCases& cases) {
        return cases.size() == 1 && cases[0].is_unconditional() && cases[0].effects.empty();
    }

    /// A slide ends before an edge that refuses it, which is right for a blocked step but not for a deadly
    /// one.
    bool can_be_slid_into(Index cell) const {
        return std::ranges::any_of(source_.ways(), [&](Direction way) {
            const Index from = cell - source_.open().offset(way);
            return source_.open().test(from) && source_.carries_on(from, way);
        });
    }

    bool lower(const ScriptedCell& cell) {
        Node node{cell.cell};
        if (belts_.way_of(cell.cell)) {
            const std::optional<Index> end = belts_.end_of_ride(cell.cell);
            if (end)
                task_.add_edge(task_.nodes.emplace_back(node),
                               {.destination = {.sends_to = static_cast<std::uint32_t>(*end)}});
            return end.has_value();
        }
        const Plan* plan = plan_for(cell);
        if (plan == nullptr || (plan->may_be_fatal && can_be_slid_into(cell.cell))) return false;
        add_edges(node, cell, *plan);
        if (node.edges.count > 0 || arrivals_.contains(cell.cell)) {
            task_.nodes.push_back(node);
        } else {
            if (!grid_) task_.grid = grid_ = std::make_shared<BitGrid>(source_.open());
            grid_->reset(cell.cell);
            if (!task_.departures.empty()) task_.departure_cells.reset(cell.cell);
        }
        return true;
    }

    /// The edges come in the order and the form in which `Properties` knows a pickup or a toll.
    void add_edges(Node& node, const ScriptedCell& cell, const Plan& plan) {
        const std::vector<ScriptStage>& stages = stages_of(cell);
        const bool changes = stages.size() > 1 && !need_not_change(cell, plan);
        const Node* own = source_.node_at(cell.cell);
        const auto add_stage = [&](std::uint32_t stage, bool asks_for_it) {
            static constexpr Edge plain;
            for (const Edge& base :
                 stage == 0 && own != nullptr ? source_.edges_of(*own) : std::span(&plain, 1)) {
                for (const ScriptCase& one : plan.stages[stage]) {
                    Edge edge = base;
                    if (asks_for_it) task_.add_condition(edge.guard, Condition::equal(cell.stage, stage));
                    if (changes && stages[stage].next != stage)
                        task_.add_effect(
                            edge, {cell.stage, Effect::set, static_cast<std::int32_t>(stages[stage].next)});
                    add_case(edge, one);
                    task_.add_edge(node, edge);
                }
            }
        };
        if (!changes) return add_stage(0, false);
        if (stages.size() == 2 && (own == nullptr || !source_.may_refuse(*own)) &&
            std::ranges::any_of(plan.stages[0], &ScriptCase::is_unconditional)) {
            add_stage(0, true);
            return add_stage(1, false);
        }
        for (std::uint32_t stage = stages.size(); stage-- > 0;) add_stage(stage, true);
    }

    void add_case(Edge& edge, const ScriptCase& one) {
        edge.guard.flags |= one.true_flags;
        for_each_bit(one.false_flags, [&](int flag) {
            if (!mirrors_.contains(flag))
                mirrors_[flag] =
                    task_.add_variable({static_cast<std::int64_t>(task_.first_flags >> flag & 1), 1});
            task_.add_condition(edge.guard, Condition::equal(mirrors_[flag], 0));
        });
        for (const Condition& condition : one.conditions) task_.add_condition(edge.guard, condition);
        for (const Effect& effect : one.effects) task_.add_effect(edge, effect);
    }

    /// A guard cannot ask for a flag to be false, so it asks that of a variable which is set whenever the
    /// flag is raised.
    void set_mirrors() {
        for (const auto& [flag, mirror] : mirrors_) {
            for_each_edge(task_, [&, bit = flag_bit(flag), variable = mirror](Edge& edge) {
                if (edge.raises & bit) task_.add_effect(edge, {variable, Effect::set, 1});
            });
        }
    }

    const Task& source_;
    Task task_;
    std::shared_ptr<BitGrid> grid_;
    CaseSplitter splitter_{source_};
    Belts belts_{source_};
    std::set<Index> arrivals_;
    std::map<VariableId, Writes> writes_;
    std::map<std::pair<std::uint32_t, bool>, Plan> plans_;
    Plan last_plan_;
    std::map<int, VariableId> mirrors_;  ///< By flag.
};

}  // namespace

bool lower_scripts(Task& task) {
    std::optional<Task> lowered = Lowering(task).run();
    if (lowered) task = std::move(*lowered);
    return lowered.has_value();
}

}  // namespace keymaze
