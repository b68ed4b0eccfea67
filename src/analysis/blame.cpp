#include "analysis/blame.hpp"

#include "analysis/causes.hpp"
#include "search/minimal_subset.hpp"

namespace keymaze {

bool Blame::passes_without(const Hindrances& gone) {
    watchdog_.spend(10 * maze_.open.end());
    const MazeData maze = without(maze_, gone);
    bool passes = false;
    is_sure_ &= watchdog_.within_budget(work_for_a_what_if(maze), [&] { passes = test_(Rules(maze)); });
    return passes;
}

Hindrances Blame::culprits(std::span<const Hindrance* const> suspects) {
    return minimal_subset(suspects, [&](const Hindrances& gone) { return passes_without(gone); });
}

Hindrance Blame::narrowed(const Hindrance& culprit, Hindrances all) {
    Hindrance part{culprit.sort};
    std::ranges::replace(all, &culprit, &part);
    const auto passes = [&](const std::vector<Cell>& cells) {
        part.cells = cells;
        return passes_without(all);
    };
    const std::vector<Cell> least = minimal_subset<Cell>(culprit.cells, passes);
    if (culprit.sort != Hindrance::Sort::forced_portals && culprit.sort != Hindrance::Sort::shut_exits)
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
