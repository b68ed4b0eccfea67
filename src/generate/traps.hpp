#pragma once

#include "generate/families.hpp"

namespace keymaze::contest {

/// Generates a maze of a trap family, which is built to break a common shortcut. Throws `Error`.
Plot lay_trap(const Recipe& recipe, int width, int height, Random& random);

/// An error which says that the recipe's size cannot hold `cells` things, and names a size that can.
Error too_small(const Recipe& recipe, std::int64_t cells);

}  // namespace keymaze::contest
