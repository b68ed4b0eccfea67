#include "level/links.hpp"

#include <map>

#include "level/fields.hpp"

namespace keymaze {

Links::Links(const MazeData& maze) : maze_(maze), by_behaviour_(maze.behaviours.size() + 1) {
    std::map<std::string, std::uint32_t> links, circuits;
    std::vector<std::vector<std::uint32_t>> landings;
    const Feature* last = nullptr;
    std::vector<std::uint32_t>* last_list = nullptr;
    for (const Feature& feature : maze.features) {
        if (last != nullptr && feature.object == last->object && feature.role == last->role) {
            last_list->push_back(maze.open.index(feature.cell));
            continue;
        }
        Ties& ties = by_behaviour_[maze.behaviour_number(feature)];
        const Behaviour& behaviour = maze.behaviour(feature);
        if ((is_switch(feature.role, behaviour) || has_gate(feature.role, behaviour)) &&
            ties.circuits.empty()) {
            std::vector<std::string> kinds = behaviour.targets;
            if (!is_way_out(feature.role) && (kinds.empty() || !behaviour.link.empty()))
                kinds.push_back(behaviour.link);
            for (const std::string& kind : kinds) {
                const auto [known, is_new] = circuits.try_emplace(kind, circuits.size());
                if (is_new) circuit_names.push_back(kind);
                if (std::ranges::count(ties.circuits, known->second) == 0)
                    ties.circuits.push_back(known->second);
            }
        }
        if (!has_link(feature.role)) continue;
        if (ties.link == unlinked) {
            ties.link =
                behaviour.to ? stops_.size() : links.try_emplace(behaviour.link, stops_.size()).first->second;
            stops_.resize(std::max<std::size_t>(stops_.size(), ties.link + 1));
            landings.resize(stops_.size());
            link_names.resize(stops_.size(), behaviour.link);
            if (behaviour.to) landings[ties.link].push_back(maze.open.index(*behaviour.to));
        }
        last = &feature;
        last_list = &(feature.role == Role::landing ? landings : stops_)[ties.link];
        last_list->push_back(maze.open.index(feature.cell));
    }
    for (std::size_t link = 0; link < stops_.size(); ++link) {
        if (!landings[link].empty()) stops_[link] = std::move(landings[link]);
    }
}

std::size_t Links::count_targets(const Feature& portal) const {
    const auto all = stops(link_of(portal));
    return all.size() - std::ranges::binary_search(all, maze_.open.index(portal.cell));
}

BitGrid::Index Links::target(const Feature& portal) const {
    assert(count_targets(portal) == 1);
    const auto all = stops(link_of(portal));
    return all[all[0] == maze_.open.index(portal.cell)];
}

void require_targets(const MazeData& maze) {
    std::optional<Links> links;
    for (const Feature& feature : maze.features) {
        const Behaviour& behaviour = maze.behaviour(feature);
        if (behaviour.to && !(maze.open.contains(*behaviour.to) && maze.open.test(*behaviour.to)))
            throw Error(concat(describe(maze, feature), " leads into the wall at ",
                               describe(maze.place(*behaviour.to))));
        if (feature.role != Role::portal || !behaviour.forced) continue;
        if (!links) links.emplace(maze);
        const std::size_t count = links->count_targets(feature);
        if (count == 1) continue;
        throw Error(concat(describe(maze, feature),
                           " is forced, so it must lead to one cell, but it leads to ",
                           count == 0 ? "none; give its link a landing or a second portal"
                                      : concat(count, "; give its link one landing, or set forced = false")));
    }
}

}  // namespace keymaze
