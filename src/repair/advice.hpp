#pragma once

#include <span>

#include "repair/edits.hpp"

namespace keymaze::mending {

/// Such as "move the iron key from (3, 5) to the area of the start, such as (7, 2); the level then takes 34
/// steps". It speaks of an area only if `any_cell_will_do`.
std::string advice_for(const Maze& maze, const Repair& repair, bool any_cell_will_do);

}  // namespace keymaze::mending
