#include "explain/barriers.hpp"

#include <algorithm>
#include <optional>

namespace keymaze {

Barriers::Barriers(const Rules& rules, const Task& task, const RelaxedReach& reach)
    : rules_(rules), reach_(reach), regions_(task) {
    // Both graphs give their special cells and their areas the same numbers.
    is_open_but_for_ledges_ =
        task.worst_passage.bars_a_step() ? flood(Regions(task, Regions::Ledges::ignored)) : is_open_;
    std::vector<std::pair<PartId, PartId>> arcs;
    for (PartId part = 0; part < regions_.parts.size(); ++part) {
        for (const PartId next : regions_.neighbours(part)) arcs.emplace_back(next, part);
    }
    predecessors_.assign(regions_.parts.size(), arcs);
}

std::vector<bool> Barriers::flood(const Regions& regions) {
    std::vector<bool> is_reached(regions.parts.size());
    for (std::vector<PartId> stack = regions.starts; !stack.empty();) {
        const PartId part = stack.back();
        stack.pop_back();
        if (is_reached[part]) continue;
        is_reached[part] = true;
        stack.insert(stack.end(), regions.neighbours(part).begin(), regions.neighbours(part).end());
    }
    return is_reached;
}

Barriers::Access Barriers::access_to(const Feature& thing) const {
    const std::optional<PartId> part = regions_.part_of(rules_.maze.open.index(thing.cell));
    if (!part) return rules_.maze.open.test(thing.cell) ? Access::walled_off : Access::in_a_wall;
    // A key that does nothing has no node, so the graph does not tell a step into its cell from a jump onto
    // it.
    const Index cell = rules_.maze.open.index(thing.cell);
    const auto has_a_step_in = [&](Direction way) {
        const Index from = cell - rules_.maze.open.offset(way);
        const std::optional<PartId> beside = regions_.part_of(from);
        return beside && is_open_[*beside] && rules_.maze.open.test(from) && regions_.task.allows(from, way);
    };
    const bool can_be_entered =
        regions_.task.node_at(cell) != nullptr || std::ranges::any_of(regions_.task.ways(), has_a_step_in);
    return is_open_[*part] && can_be_entered ? Access::open
           : is_open_but_for_ledges_[*part]  ? Access::against_a_ledge
                                             : Access::walled_off;
}

const Feature* Barriers::as_barrier(const Regions::Part& part) const {
    const Feature* thing =
        part.node != nullptr ? rules_.maze.feature_at(rules_.maze.open.cell(part.cell)) : nullptr;
    if (thing == nullptr) return nullptr;
    const Purpose purpose = rules_.purpose(*thing);
    const bool is_shut =
        (purpose.lock != 0 || purpose.is_gate) && std::ranges::binary_search(shut_, part.node);
    return is_shut || (purpose.ends &&
                       (reach_.enters(part.cell) || std::ranges::binary_search(shut_, part.node)))
               ? thing
               : nullptr;
}

/// A search backwards from the things, through all that the relaxed search has not reached.
Features Barriers::before(const Features& things) const {
    std::vector<bool> is_seen(regions_.parts.size());
    std::vector<PartId> stack;
    for (const Feature* thing : things)
        stack.push_back(*regions_.part_of(rules_.maze.open.index(thing->cell)));
    Features barriers;
    while (!stack.empty()) {
        const PartId id = stack.back();
        stack.pop_back();
        if (is_seen[id]) continue;
        is_seen[id] = true;
        const Regions::Part& part = regions_.parts[id];
        if (const Feature* barrier = as_barrier(part)) {
            barriers.push_back(barrier);
            continue;
        }
        const std::optional<AreaId> area = regions_.area_of(id);
        if ((area ? reach_.enters_area(*area) : part.cell != 0 && reach_.enters(part.cell)) ||
            std::ranges::count(regions_.starts, id) > 0)
            return {};
        stack.insert(stack.end(), predecessors_[id].begin(), predecessors_[id].end());
    }
    std::ranges::sort(barriers);
    return barriers;
}

}  // namespace keymaze
