#include "reduce/reduce.hpp"
#include "search/tuning.hpp"

namespace keymaze {
namespace {

/// Runs a reduction unless a test has turned it off.
void run(Technique technique, Watchdog& watchdog, const auto& reduction) {
    if (watchdog.is_on(technique) && reduction()) watchdog.fires(technique);
}

}  // namespace

void reduce_scripts(Task& task, Watchdog& watchdog) {
    if (!task.crates.is_empty()) return;
    const auto try_to_lower = [&] {
        watchdog.spend(200 * task.scripts.cells.size());
        run(Technique::idle_scripts, watchdog, [&] { return drop_idle_assignments(task); });
        if (task.is_scripted())
            run(Technique::scripts_to_edges, watchdog, [&] { return lower_scripts(task); });
        return !task.is_scripted();
    };
    if (!try_to_lower()) {
        // A clock stays as long as one cell that reads it can be reached. With many, to look is a waste.
        if (!task.scripts.each_move.empty() && task.scripts.cells.size() > tuning::few_scripted_cells) return;
        run(Technique::idle_scripts, watchdog,
            [&] { return drop_unreached_scripts(task, RelaxedReach(task, task.first_state(), watchdog)); });
        if (!try_to_lower()) return;
    }
    reduce_by_relevance(task, watchdog);
    run(Technique::promote_flags, watchdog, [&] { return promote_flags(task); });
    run(Technique::promote_flags, watchdog, [&] { return flag_spent_counters(task); });
}

void reduce_by_relevance(Task& task, Watchdog& watchdog) {
    if (!needs_no_reduction(task) && !task.is_scripted())
        run(Technique::drop_irrelevant, watchdog, [&] { return drop_irrelevant(task); });
}

void reduce(Task& task, const RelaxedReach& reach, Watchdog& watchdog) {
    task.is_reduced = true;
    // Keys and doors that are out of reach are left alone at first. A maze with an odd cell that cannot
    // matter then becomes the very task that it would be without that cell.
    for (const SimpleNodes simple_nodes : {SimpleNodes::keep, SimpleNodes::drop}) {
        if (needs_no_reduction(task)) return;
        watchdog.spend(100 * task.nodes.size() + (task.passages ? task.open().end() : 0));
        run(Technique::drop_unreachable, watchdog,
            [&] { return drop_unreachable(task, reach, simple_nodes); });
        run(Technique::drop_irrelevant, watchdog, [&] { return drop_irrelevant(task); });
    }
    run(Technique::promote_flags, watchdog, [&] { return promote_flags(task); });
    run(Technique::saturate_counters, watchdog, [&] { return saturate_counters(task); });
}

}  // namespace keymaze
