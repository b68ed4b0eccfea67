#pragma once

#include "generate/families.hpp"
#include "text/symbols.hpp"

namespace keymaze::contest {

/// A Sokoban level in its outer wall, with `recipe.keys` crates. It is made by playing backwards from the
/// solved state, so it can always be finished.
Rows make_sokoban(const Recipe& recipe, const Symbols& symbols, Random& random);

}  // namespace keymaze::contest
