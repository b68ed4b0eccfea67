#pragma once

#include "generate/families.hpp"

namespace keymaze::contest {

/// A maze of any family and contents that the dialect allows. Its sides are at most `longest_side`, not
/// counting an outer wall. With `loose` it may also lack that wall, and have any number of keys, doors and
/// exits.
Rows any_maze(Format format, int longest_side, bool loose, Random& random);

/// A maze of the greatest size that the dialect allows, with as many keys as can still be solved quickly.
Rows largest_maze(Format format, Family family, Random& random);

}  // namespace keymaze::contest
