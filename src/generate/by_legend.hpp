#pragma once

#include "generate/families.hpp"

namespace keymaze::contest {

/// Generates a maze in a legend's symbols; `recipe.format` is ignored. The terrains and `dungeon` use all the
/// legend's mechanics, and each family after `dungeon` uses only the mechanic that it is named for. Throws
/// `Error` if the legend or the size does not suit the family.
Rows make_maze(const Recipe& recipe, const TextLegend& legend, Random& random);

}  // namespace keymaze::contest
