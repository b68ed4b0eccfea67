#pragma once

#include "generate/families.hpp"
#include "text/symbols.hpp"

namespace keymaze::contest {

/// The lines of a labyrinth in the `posts` dialect, with a start and an exit. Every cell can be reached.
Rows maze_of_posts(const Recipe& recipe, const Symbols& symbols, Random& random);

}  // namespace keymaze::contest
