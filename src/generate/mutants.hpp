#pragma once

#include <functional>

#include "generate/problem.hpp"

namespace keymaze::contest {

/// A plausible mistake about a problem's rules, as in mutation testing. A maze *kills* the mutant if the
/// mistake matters there. Most random mazes kill none, so test sets look for mazes that do.
struct Mutant {
    std::string name;
    /// Whether a maze kills the mutant, given the right solution with its route.
    std::function<bool(const Rows&, const Maze&, const Solution&)> is_killed_by;
};

/// The mutants of a problem. Most of them change one rule, such as "doors are floor", and are killed if that
/// changes the answer. The problem must outlive them.
std::vector<Mutant> mutants_of(const Problem& problem);

}  // namespace keymaze::contest
