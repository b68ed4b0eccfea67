#include "reduce/cases.hpp"

#include <ranges>

#include "search/tuning.hpp"

namespace keymaze {
namespace {

using Op = Formula::Op;

bool is_same_leaf(const Formula& one, const Formula& other) {
    return one.op == other.op && one.value == other.value;
}

std::vector<Formula> distinct_leaves(const Formula& formula) {
    std::vector<Formula> leaves;
    formula.for_each_leaf([&](const Formula& leaf) {
        if (std::ranges::none_of(leaves, std::bind_front(is_same_leaf, leaf))) leaves.push_back(leaf);
    });
    return leaves;
}

/// False if the two contradict each other.
bool add_to(ScriptCase& one, const ScriptCase& other) {
    one.true_flags |= other.true_flags;
    one.false_flags |= other.false_flags;
    one.effects.insert(one.effects.end(), other.effects.begin(), other.effects.end());
    for (const Condition& condition : other.conditions) {
        const auto same = std::ranges::find(one.conditions, condition.variable, &Condition::variable);
        Condition& joint = same != one.conditions.end() ? *same : one.conditions.emplace_back(condition);
        joint = {joint.variable, std::max(joint.least, condition.least),
                 std::min(joint.most, condition.most)};
        if (joint.least > joint.most) return false;
    }
    return (one.true_flags & one.false_flags) == 0;
}

std::optional<ScriptCases> either(std::optional<ScriptCases> first,
                                  const std::optional<ScriptCases>& second) {
    if (!first || !second || first->size() + second->size() > tuning::most_script_cases) return {};
    first->insert(first->end(), second->begin(), second->end());
    return std::ranges::any_of(*first, &ScriptCase::is_unconditional) ? ScriptCases(1) : first;
}

}  // namespace

std::optional<ScriptCases> CaseSplitter::both(const std::optional<ScriptCases>& first,
                                              const std::optional<ScriptCases>& second) {
    if (!first || !second || first->size() * second->size() > tuning::most_script_cases) return {};
    ScriptCases joint;
    for (const ScriptCase& one : *first) {
        for (const ScriptCase& other : *second) {
            if (!add_to(joint.emplace_back(one), other)) joint.pop_back();
        }
    }
    return joint;
}

ScriptCase CaseSplitter::within(const Formula& leaf, Range range) const {
    if (range == Range{0, most_of(leaf)}) return {};
    if (leaf.op == Formula::Op::flag) {
        const FlagSet flag = flag_bit(static_cast<int>(leaf.value));
        return range.least == 1 ? ScriptCase{.true_flags = flag} : ScriptCase{.false_flags = flag};
    }
    // A counter is known by guards that have no upper end.
    return {.conditions = {{static_cast<VariableId>(leaf.value), range.least,
                            range.most == most_of(leaf) ? Condition::unbounded : range.most}}};
}

std::optional<std::vector<std::int64_t>> CaseSplitter::tabulate(const Formula& formula, const Formula& leaf) {
    std::int64_t leaves = 0;
    formula.for_each_leaf([&](const Formula&) { ++leaves; });
    work_ += (most_of(leaf) + 10) * (leaves + 1);
    if (work_ > tuning::work_to_split_scripts) return {};
    std::vector<std::int64_t> values(most_of(leaf) + 1);
    for (std::int64_t value = 0; value < std::ssize(values); ++value)
        values[value] = formula.evaluate([&](const Formula&) { return value; });
    return values;
}

ScriptCases CaseSplitter::runs_of(const Formula& leaf, const auto& passes) const {
    ScriptCases cases;
    for (std::int64_t value = 0; value <= most_of(leaf) && cases.size() <= tuning::most_script_cases;
         ++value) {
        const std::int64_t first = value;
        while (value <= most_of(leaf) && passes(value)) ++value;
        if (value > first) cases.push_back(within(leaf, {first, value - 1}));
    }
    return cases;
}

/// Shannon's expansion.
std::optional<ScriptCases> CaseSplitter::by_each_value(const Formula& formula, const Formula& leaf,
                                                       bool truth) {
    std::optional<ScriptCases> cases = ScriptCases();
    for (std::int64_t value = 0; value <= most_of(leaf) && cases; ++value) {
        const Formula rest = formula.substituted([&](const Formula& one) {
            work_ += 20;
            return is_same_leaf(one, leaf) ? Formula::number(value) : one;
        });
        if (work_ > tuning::work_to_split_scripts) return {};
        cases = either(std::move(cases), both(ScriptCases{within(leaf, {value, value})}, where(rest, truth)));
    }
    return cases;
}

std::optional<ScriptCases> CaseSplitter::where(const Formula& formula, bool truth) {
    if (formula.is_constant()) return ScriptCases((formula.value != 0) == truth);
    const std::vector<Formula> leaves = distinct_leaves(formula);
    if (leaves.size() == 1) {
        const auto values = tabulate(formula, leaves[0]);
        if (!values) return {};
        return either(ScriptCases(), runs_of(leaves[0], [&](std::int64_t value) {
                          return ((*values)[value] != 0) == truth;
                      }));
    }
    if (leaves.size() > tuning::most_script_cases) return {};
    if (formula.op == Op::not_) return where(formula.operands[0], !truth);
    if (formula.op != Op::and_ && formula.op != Op::or_) return by_each_value(formula, leaves[0], truth);
    std::optional<ScriptCases> left = where(formula.operands[0], truth),
                               right = where(formula.operands[1], truth);
    return (formula.op == Op::and_) == truth ? both(left, right) : either(std::move(left), right);
}

std::optional<ScriptCases> CaseSplitter::of(const Assignment& assignment) {
    const Formula own{Formula::Op::variable, assignment.variable};
    const std::int64_t most = most_of(own);
    const auto is_legal = [&](std::int64_t value) { return value >= 0 && value <= most; };
    const auto effect = [&](Effect::Operation operation, std::int64_t value) {
        return Effect{assignment.variable, operation, static_cast<std::int32_t>(value)};
    };
    if (assignment.value.is_constant())
        return ScriptCases(is_legal(assignment.value.value),
                           {.effects = {effect(Effect::set, assignment.value.value)}});
    if (!std::ranges::all_of(distinct_leaves(assignment.value), std::bind_front(is_same_leaf, own)))
        return {};
    const auto table = tabulate(assignment.value, own);
    if (!table) return {};
    const std::vector<std::int64_t>& values = *table;
    if (values == std::vector<std::int64_t>{1, 0}) return ScriptCases{{.effects = {effect(Effect::flip, 0)}}};

    // Each run of values adds the same, or else gives the same.
    ScriptCases cases;
    for (std::int64_t first = 0, last = 0; first <= most; first = ++last) {
        if (!is_legal(values[first])) continue;
        const bool adds = first < most ? values[first + 1] == values[first] + 1
                                       : first > 0 && values[first - 1] == values[first] - 1;
        while (last < most && is_legal(values[last + 1]) && values[last + 1] == values[last] + adds) ++last;
        if (cases.size() == tuning::most_script_cases) return {};
        cases.push_back(within(own, {first, last}));
        if (!adds || values[first] != first)
            cases.back().effects.push_back(adds ? effect(Effect::add, values[first] - first)
                                                : effect(Effect::set, values[first]));
    }
    return cases;
}

}  // namespace keymaze
