#pragma once

#include "grid/one_key_problem.hpp"
#include "mechanics/rules.hpp"

namespace keymaze {

/// Whether a maze has nothing but walls, starts, exits, and keys of which one opens a lock.
bool has_only_keys_and_doors(const Rules& rules);

/// Whether it has also one walker and at most one kind of key, kept. The kernels take such a maze as it is,
/// since to build its task would take a good part of their time.
bool is_one_key_maze(const Rules& rules);

/// Fills `problem` from such a maze.
void pose_one_key_problem(const Rules& rules, OneKeyProblem& problem);

}  // namespace keymaze
