#pragma once

#include <functional>

#include "generate/problem.hpp"

namespace keymaze::contest {

/// A way in which a problem's rules can matter. In most random mazes they do not.
struct Mutant {
    std::string name;
    /// Whether a maze has it, given its solution with a route.
    std::function<bool(const Rows&, const Maze&, const Solution&)> is_killed_by;
};

/// Mostly, each is one rule changed as a reader might mistake it, and a maze has it if that changes the
/// answer. They refer to the problem.
std::vector<Mutant> mutants_of(const Problem& problem);

}  // namespace keymaze::contest
