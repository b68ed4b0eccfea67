#include "draw/marks.hpp"

#include <set>

namespace keymaze::drawing {

std::string amount_of(const Maze& maze, const Feature& feature) {
    const Behaviour& behaviour = maze.behaviour(feature);
    const int amount = feature.role == Role::key ? behaviour.worth : behaviour.needs;
    return amount == 1 ? "" : amount == Behaviour::all ? "all" : concat(amount);
}

Colour ground_colour(Tread tread) {
    if (tread.is_slippery()) return ice_colour;
    if (tread.cost() > 1)
        return mix(floor_colour, mud_colour, std::min(1.0, 0.25 * std::bit_width(tread.cost())));
    return tread.crumbles() || tread.has_ledge() ? crumbling_colour : floor_colour;
}

std::vector<Direction> ways_through(Tread tread) {
    const bool lets_all_in =
        std::ranges::all_of(directions, [&](Direction way) { return tread.may_enter(way); });
    std::vector<Direction> ways;
    std::ranges::copy_if(directions, std::back_inserter(ways), [&](Direction way) {
        return lets_all_in ? tread.may_leave(way) : tread.may_enter(way);
    });
    return ways;
}

std::vector<Wire> wires_of(const Scene& scene) {
    constexpr std::size_t most_ends = 80;
    std::vector<const Feature*> ends;
    for (const Feature& feature : scene.maze.features()) {
        if (scene.is_wired(feature)) ends.push_back(&feature);
        if (ends.size() > most_ends) return {};
    }
    std::vector<Wire> wires;
    std::set<std::pair<std::uint32_t, std::uint32_t>> joined;
    for (const Feature* one : ends) {
        for (const std::uint32_t circuit : scene.links.circuits_of(*one)) {
            const Feature* nearest = nullptr;
            for (const Feature* other : ends) {
                if ((other->role == Role::switch_) == (one->role == Role::switch_) ||
                    std::ranges::count(scene.links.circuits_of(*other), circuit) == 0)
                    continue;
                if (nearest == nullptr ||
                    manhattan(one->cell, other->cell) < manhattan(one->cell, nearest->cell))
                    nearest = other;
            }
            if (nearest == nullptr) continue;
            const Wire wire =
                one->role != Role::switch_ ? Wire{nearest, one, circuit} : Wire{one, nearest, circuit};
            if (joined.emplace(wire.lever->object, wire.gate->object).second) wires.push_back(wire);
        }
    }
    return wires;
}

}  // namespace keymaze::drawing
