#pragma once

#include "generate/contents.hpp"
#include "generate/families.hpp"

namespace keymaze::contest {

/// One try at a maze that the problem allows. Later tries, from 0, are ever kinder to the walker.
std::optional<Rows> try_maze(const Problem& problem, const Recipe& recipe, Density density, int tries,
                             Random& random);

/// Tries until there is one. Throws `Error`, with the line of the limits, if none turns up.
Rows make_maze(const Problem& problem, const Recipe& recipe, Density density, Random& random);

Error unmet_limits(const Problem& problem, std::string_view where);

/// For `Instance::slack`: mostly just enough, or just too little.
std::int64_t any_slack(Random& random);

}  // namespace keymaze::contest
