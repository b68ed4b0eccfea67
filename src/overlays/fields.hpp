// A number for every cell of a maze, for pictures and for policies. Each is linear in the cells.
#pragma once

#include <array>

#include "keymaze/solve.hpp"
#include "level/overlays.hpp"
#include "mechanics/rules.hpp"

namespace keymaze {

/// The least steps from a start to each cell, and from each cell to the goal, without a key and with one.
/// Both need a maze for which `is_one_key_maze` holds.
std::array<Wave, 2> steps_from_start(const Rules& rules);
std::array<Wave, 2> steps_to_goal(const Rules& rules);

/// The steps from the start in the few states that tell most, or the waves of a named method that fits.
std::vector<Panel> distance_panels(const Rules& rules, Method method);

}  // namespace keymaze
