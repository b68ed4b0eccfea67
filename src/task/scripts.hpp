#pragma once

#include <functional>
#include <vector>

#include "script/parsed_script.hpp"
#include "task/edge.hpp"
#include "task/passage.hpp"

namespace keymaze {

/// What a scripted cell is like for a while. In its first stage the cell also has its own passage and its
/// node. In any later one it has neither, except that it is still left as its own passage says.
struct ScriptStage {
    ParsedScript script{};
    Passage passage{};
    bool is_wall = false;
    std::uint32_t next = 0;    ///< The stage that it is in once it has been entered.
    std::uint32_t filled = 0;  ///< The stage that it is in once a crate has filled it, if one can.
};

struct ScriptedCell {
    std::uint32_t cell;
    std::uint32_t chain;     ///< Its list of stages.
    VariableId stage = 0;    ///< Holds the stage that it is in, if it has several.
    bool is_bumped = false;  ///< In its first stage it is a wall that can be bumped.
};

/// What a task does that its edges do not say. The leaves of its formulas are variables, flags, x and y.
///
/// Edges are all that the bounds and the proofs understand. So `lower_scripts` turns scripts into edges where
/// it can, and a task that keeps any is searched state by state.
struct Scripts {
    std::vector<std::vector<ScriptStage>> chains;
    std::vector<ScriptedCell> cells;  ///< In reading order.
    std::vector<Assignment> each_move;
    bool may_wait = false;
    /// The value of the leaf `x` or `y` in a cell.
    std::function<std::int64_t(const Formula& leaf, Index cell)> coordinate;
    Range coordinates;  ///< Holds every such value.

    bool is_empty() const { return cells.empty() && each_move.empty() && !may_wait; }

    /// Calls `visit` with each list of effects. `scripts` may be const or not.
    static void for_each_list_of_effects(auto& scripts, const auto& visit) {
        visit(scripts.each_move);
        for (auto& chain : scripts.chains) {
            for (auto& stage : chain) visit(stage.script.effects);
        }
    }
};

}  // namespace keymaze
