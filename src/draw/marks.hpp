// What the mechanics add to a picture, independently of the medium.
#pragma once

#include "draw/scene.hpp"

namespace keymaze::drawing {

/// A key's worth, or the keys that a lock needs, such as "3" or "all". It is "" for the usual amount of 1.
std::string amount_of(const Maze& maze, const Feature& feature);

Colour ground_colour(Tread tread);
/// The moves that a one-way cell allows. These are its entries if those are restricted, and otherwise its
/// exits.
std::vector<Direction> ways_through(Tread tread);

struct Wire {
    const Feature *lever, *gate;
    std::uint32_t circuit;
};

/// A wire from each gate to its nearest switch, and from each switch to its nearest gate. If there would be
/// too many to follow, there are none, and only the letters pair switches with gates.
std::vector<Wire> wires_of(const Scene& scene);

}  // namespace keymaze::drawing
