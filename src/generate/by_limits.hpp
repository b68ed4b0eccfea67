#pragma once

#include "generate/contents.hpp"
#include "generate/families.hpp"

namespace keymaze::contest {

/// Makes one attempt at a maze within the problem's limits. `tries` counts the earlier attempts: the higher
/// it is, the more the maze is arranged to be solvable.
std::optional<Rows> try_maze(const Problem& problem, const Recipe& recipe, Density density, int tries,
                             Random& random);

/// Repeats `try_maze` until it succeeds. If it never does, throws `Error` at the line of the legend's limits.
Rows make_maze(const Problem& problem, const Recipe& recipe, Density density, Random& random);

Error unmet_limits(const Problem& problem, std::string_view where);

/// A random `Instance::slack`. Most values make the deadline only just met, or only just missed.
std::int64_t any_slack(Random& random);

}  // namespace keymaze::contest
