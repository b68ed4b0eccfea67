#include "overlays/rounds.hpp"

#include <algorithm>

#include "doors/door_search.hpp"
#include "doors/region_flood.hpp"
#include "doors/regions.hpp"
#include "mechanics/compile.hpp"
#include "reduce/reduce.hpp"
#include "search/state_table.hpp"

namespace keymaze {
namespace {

/// Of the parts that kept keys would reach, those that some way of spending keys reaches. Nothing if that
/// takes more work than a picture is worth.
std::optional<std::vector<bool>> reached_by_spending(const Regions& regions, const RegionFlood& keeping) {
    using Doors = std::vector<std::uint64_t>;
    constexpr std::size_t most_work = 5'000'000;
    std::vector<PartId> unseen;
    for (PartId part = 0; part < regions.parts.size(); ++part) {
        if (keeping.contains(part)) unseen.push_back(part);
    }
    std::vector<bool> reached(regions.parts.size());
    Doors opened(regions.door_flags.size() / 64 + 1);
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    StateTable<bool> tried(opened.size(), watchdog);
    std::vector<StateId> stack{tried.insert(opened).first};
    RegionFlood reach(regions);
    for (std::size_t work = 0; !stack.empty() && !unseen.empty();) {
        std::ranges::copy(tried.state(stack.back()), opened.begin());
        stack.pop_back();
        reach.explore(opened);
        work += reach.work() + unseen.size() + reach.shut_parts().size() * (opened.size() + 16);
        if (work > most_work) return {};
        std::erase_if(unseen, [&](PartId part) { return reached[part] = reach.contains(part); });
        for (const PartId gate : reach.shut_parts()) {
            const Regions::Part& part = regions.parts[gate];
            if (!part.door || part.is_exit || reach.keys_in_hand(regions.door_flags[*part.door]) <= 0)
                continue;
            Doors more = opened;
            more[*part.door / 64] |= std::uint64_t{1} << *part.door % 64;
            if (const auto [id, is_new] = tried.insert(more); is_new) stack.push_back(id);
        }
    }
    return reached;
}

Wave empty_wave(const MazeData& maze) { return {maze.open.width(), maze.open.height()}; }

Rounds relaxed_rounds(const MazeData& maze, const Task& task) {
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    const RelaxedReach reach(task, task.first_state(), watchdog, /*keeps_rounds=*/true);
    Rounds rounds{.by_cell = empty_wave(maze), .is_exact = false};
    for (Index cell = 0; cell < maze.open.end(); ++cell) {
        if (reach.enters(cell)) rounds.by_cell[maze.open.cell(cell)] = reach.round_of(cell);
    }
    for (const std::vector<const Node*>& nodes : reach.opened_by_round()) {
        std::vector<const Feature*>& opened = rounds.opened.emplace_back();
        for (const Node* node : nodes) opened.push_back(maze.feature_at(maze.open.cell(node->cell)));
        std::erase(opened, nullptr);
    }
    return rounds;
}

Rounds rounds_by_doors(const MazeData& maze, const Task& task) {
    const Regions regions(task);
    RegionFlood keeping(regions);
    keeping.explore_door_by_door();
    const auto spending = reached_by_spending(regions, keeping);
    Rounds rounds{.by_cell = empty_wave(maze), .is_exact = spending.has_value()};
    for (Index cell = 0; cell < maze.open.end(); ++cell) {
        const std::optional<PartId> part = regions.part_of(cell);
        if (!part || !(spending ? (*spending)[*part] : keeping.contains(*part))) continue;
        const std::uint32_t round = keeping.round_of(*part);
        rounds.by_cell[maze.open.cell(cell)] = static_cast<int>(round);
        rounds.opened.resize(std::max<std::size_t>(rounds.opened.size(), round));
        const bool is_lock = regions.parts[*part].needs != 0 || regions.parts[*part].door;
        if (is_lock && std::ranges::any_of(regions.neighbours(*part),
                                           [&](PartId next) { return keeping.round_of(next) < round; }))
            rounds.opened[round - 1].push_back(maze.feature_at(maze.open.cell(cell)));
    }
    return rounds;
}

}  // namespace

Rounds find_rounds(const Rules& rules) {
    Task task = compile(rules);
    if (task.is_scripted()) return relaxed_rounds(rules.maze, task);
    drop_irrelevant(task);
    return DoorSearch::suits(task) ? rounds_by_doors(rules.maze, task) : relaxed_rounds(rules.maze, task);
}

}  // namespace keymaze
