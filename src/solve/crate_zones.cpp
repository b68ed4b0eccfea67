#include "solve/crate_zones.hpp"

#include <map>
#include <numeric>
#include <set>

#include "solve/crate_rooms.hpp"
#include "solve/scripted_macros.hpp"
#include "task/crate_reach.hpp"

namespace keymaze {
namespace {

bool walkers_may_slide(const Task& task) {
    const auto carries = [](const ScriptStage& stage) {
        return stage.passage.carries_on() || stage.script.is_a_belt() ||
               !stage.script.slippery.is_never_true();
    };
    return task.worst_passage.carries_on() ||
           std::ranges::any_of(task.scripts.chains,
                               [&](const auto& stages) { return std::ranges::any_of(stages, carries); });
}

/// The cells of each crate, and of each circuit's plates.
std::vector<std::vector<Index>> groups_of_cells(const Task& task) {
    std::vector<std::vector<Index>> groups;
    groups.reserve(task.crates.pieces.size());
    for (const Crates::Piece& piece : task.crates.pieces)
        groups.push_back(task.crate_reach().flood(piece.drawn_at, piece.slides));
    std::map<std::uint32_t, std::vector<Index>> circuits;
    for (const auto [cell, circuit] : task.crates.plates) {
        circuits[circuit].push_back(cell);
        for (const Direction way : task.ways()) {
            if (const Index beside = cell + task.open().offset(way); task.open().test(beside))
                circuits[circuit].push_back(beside);
        }
    }
    for (auto& [circuit, cells] : circuits) groups.push_back(std::move(cells));
    return groups;
}

/// Whether a move into the cell ends there, and how it is left does not depend on crates.
bool suits_a_zone(const Task& task, Index cell) {
    const Node* node = task.node_at(cell);
    const ScriptedCell* scripted = task.script_at(cell);
    const bool is_pressed =
        scripted != nullptr && scripted->is_bumped && (node == nullptr || node->edges.count > 0);
    const bool may_be_filled = scripted != nullptr && task.scripts.chains[scripted->chain][0].filled != 0;
    return !is_pressed && !(may_be_filled && task.passage(cell).bars_a_step()) &&
           task.departure_at(cell) == nullptr &&
           (node == nullptr ||
            std::ranges::none_of(task.edges_of(*node), &Destination::ends_the_move, &Edge::destination));
}

}  // namespace

std::vector<BitGrid> crate_zones(const Task& task) {
    if (task.crates.pieces.size() < 2 || !ScriptedMacros::allows_walks(task) || walkers_may_slide(task) ||
        task.crate_reach().may_restore())
        return {};
    const std::vector<std::vector<Index>> groups = groups_of_cells(task);
    std::vector<std::size_t> leaders(groups.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::size_t group) {
        while (leaders[group] != group) group = leaders[group] = leaders[leaders[group]];
        return group;
    };
    std::map<Index, std::size_t> owners;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const Index cell : groups[group])
            leaders[leader_of(group)] = leader_of(owners.try_emplace(cell, group).first->second);
    }

    std::set<std::size_t> with_crates;
    for (std::size_t piece = 0; piece < task.crates.pieces.size(); ++piece)
        with_crates.insert(leader_of(piece));
    bool is_sound =
        with_crates.size() > 1 &&
        std::ranges::all_of(owners, [&](const auto& entry) { return suits_a_zone(task, entry.first); }) &&
        std::ranges::all_of(task.crates.targets,
                            [&](Crates::Spot target) { return owners.contains(target.cell); });
    int arrivals = 0;  // The first is the start.
    task.for_each_arrival([&](Index cell) { is_sound &= arrivals++ == 0 || !owners.contains(cell); });
    if (!is_sound) return {};

    for (auto& [cell, group] : owners) group = leader_of(group);
    grow_into_rooms(task, owners);
    std::map<std::size_t, BitGrid> by_leader;
    for (const auto& [cell, leader] : owners)
        by_leader.try_emplace(leader, task.open().width(), task.open().height()).first->second.set(cell);
    std::vector<BitGrid> zones;
    zones.reserve(by_leader.size());
    for (auto& [leader, zone] : by_leader) zones.push_back(std::move(zone));
    return zones;
}

}  // namespace keymaze
