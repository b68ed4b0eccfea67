#include "explain/correction_set.hpp"

#include "search/minimal_subset.hpp"
#include "search/tuning.hpp"

namespace keymaze {

bool CorrectionSet::passes_without(const ConstraintSet& gone) {
    watchdog_.spend(10 * maze_.open.end());
    const MazeData maze = without(maze_, gone);
    bool passes = false;
    is_sure_ &= watchdog_.within_budget(tuning::work_for_a_side_question(maze.open.end()),
                                        [&] { passes = test_(Rules(maze)); });
    return passes;
}

ConstraintSet CorrectionSet::culprits(std::span<const Constraint* const> suspects) {
    return minimal_subset(suspects, [&](const ConstraintSet& gone) { return passes_without(gone); });
}

Constraint CorrectionSet::narrowed(const Constraint& culprit, ConstraintSet all) {
    Constraint part{culprit.sort};
    std::ranges::replace(all, &culprit, &part);
    const auto passes = [&](const std::vector<Cell>& cells) {
        part.cells = cells;
        return passes_without(all);
    };
    const std::vector<Cell> least = minimal_subset<Cell>(culprit.cells, passes);
    if (culprit.sort != Constraint::Sort::forced_portals && culprit.sort != Constraint::Sort::shut_exits)
        return {culprit.sort, least};
    // A wide portal or exit changes as a whole, so all of its cells are to blame.
    part.cells = culprit.cells;
    std::erase_if(part.cells, [&](Cell cell) {
        return std::ranges::none_of(
            least, [&](Cell one) { return maze_.feature_at(one)->object == maze_.feature_at(cell)->object; });
    });
    return part;
}

}  // namespace keymaze
