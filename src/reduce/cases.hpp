// Writes formulas as the guards and effects of edges.
#pragma once

#include <optional>
#include <vector>

#include "task/task.hpp"

namespace keymaze {

/// One edge's worth of a script: what must hold, and what is then done.
struct ScriptCase {
    FlagSet true_flags = 0, false_flags = 0;
    std::vector<Condition> conditions{};  ///< At most one for each variable.
    std::vector<Effect> effects{};

    bool is_unconditional() const { return (true_flags | false_flags) == 0 && conditions.empty(); }
};

/// A script applies where any of its cases does. Where several do, they have the same effects.
using ScriptCases = std::vector<ScriptCase>;

/// Formulas must not read x or y. Each function gives nothing if there would be too many cases, or if it has
/// had too much work.
class CaseSplitter {
public:
    /// The task must outlive this.
    explicit CaseSplitter(const Task& task) : task_(task) {}

    /// In disjunctive normal form: where a formula is true, or else where it is false.
    std::optional<ScriptCases> where(const Formula& formula, bool truth);
    /// Where an assignment is legal. Nothing if it reads another variable than its own.
    std::optional<ScriptCases> of(const Assignment& assignment);
    /// Where both apply, with the effects of both.
    static std::optional<ScriptCases> both(const std::optional<ScriptCases>& first,
                                           const std::optional<ScriptCases>& second);

private:
    std::int64_t most_of(const Formula& leaf) const {
        return leaf.op == Formula::Op::flag ? 1 : task_.variables[leaf.value].most;
    }
    ScriptCase within(const Formula& leaf, Range range) const;
    /// The formula's value for each value of its one leaf.
    std::optional<std::vector<std::int64_t>> tabulate(const Formula& formula, const Formula& leaf);
    /// A case for each run of a leaf's values that passes a test.
    ScriptCases runs_of(const Formula& leaf, const auto& passes) const;
    std::optional<ScriptCases> by_each_value(const Formula& formula, const Formula& leaf, bool truth);

    const Task& task_;
    std::int64_t work_ = 0;
};

}  // namespace keymaze
