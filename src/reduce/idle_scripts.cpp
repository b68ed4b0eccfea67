// Drops the parts of scripts that cannot matter.
#include "reduce/reduce.hpp"

namespace keymaze {

bool drop_idle_assignments(Task& task) {
    Scripts& scripts = task.scripts;
    std::vector<bool> is_read(task.variables.size());
    bool has_grown = true;
    const auto mark = [&](const Formula& formula) {
        formula.for_each_leaf([&](const Formula& leaf) {
            if (leaf.op != Formula::Op::variable || is_read[leaf.value]) return;
            is_read[leaf.value] = has_grown = true;
        });
    };
    const auto matters = [&](const Assignment& effect) {
        const Range values = effect.value.range([&](const Formula& leaf) {
            return leaf.reads_position()
                       ? scripts.coordinates
                       : Range{0, leaf.op == Formula::Op::flag ? 1 : task.variables[leaf.value].most};
        });
        return is_read[effect.variable] || values.least < 0 ||
               values.most > task.variables[effect.variable].most;
    };
    for (const std::vector<ScriptStage>& chain : scripts.chains) {
        for (const ScriptStage& stage : chain) {
            for (const Formula* test :
                 {&stage.script.condition, &stage.script.deadly, &stage.script.slippery})
                mark(*test);
        }
    }
    do {
        has_grown = false;
        Scripts::for_each_list_of_effects(scripts, [&](std::span<const Assignment> effects) {
            for (const Assignment& effect : effects) {
                if (matters(effect)) mark(effect.value);
            }
        });
    } while (has_grown);

    std::size_t dropped = 0;
    Scripts::for_each_list_of_effects(scripts, [&](std::vector<Assignment>& effects) {
        dropped += std::erase_if(effects, std::not_fn(matters));
    });
    // To wait is of use only if something happens meanwhile.
    if (scripts.each_move.empty()) dropped += std::exchange(scripts.may_wait, false);
    if (dropped > 0) task.seal();
    return dropped > 0;
}

bool drop_unreached_scripts(Task& task, const RelaxedReach& reach) {
    const std::vector<Index> refusing = reach.scripts_that_refuse();
    BitGrid arrivals(task.open().width(), task.open().height());
    task.for_each_arrival([&](Index cell) { arrivals.set(cell); });
    const auto is_unreached = [&](const ScriptedCell& one) {
        return !reach.visits(one.cell) && !arrivals.test(one.cell) &&
               !std::ranges::binary_search(refusing, one.cell);
    };
    if (std::ranges::none_of(task.scripts.cells, is_unreached)) return false;

    BitGrid open = task.open(), walled(open.width(), open.height());
    std::vector<bool> is_used(task.scripts.chains.size());
    std::erase_if(task.scripts.cells, [&](const ScriptedCell& one) {
        if (!is_unreached(one)) {
            is_used[one.chain] = true;
            return false;
        }
        open.reset(one.cell);
        walled.set(one.cell);
        if (!task.departures.empty()) task.departure_cells.reset(one.cell);
        return true;
    });
    for (std::size_t chain = 0; chain < is_used.size(); ++chain) {
        if (!is_used[chain]) task.scripts.chains[chain].assign(1, {});
    }
    std::erase_if(task.nodes, [&](const Node& node) { return walled.test(node.cell); });
    task.grid = std::make_shared<BitGrid>(std::move(open));
    task.seal();
    return true;
}

}  // namespace keymaze
