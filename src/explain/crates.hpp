// What the findings say of crates.
#pragma once

#include "explain/wording.hpp"
#include "mechanics/what_if.hpp"
#include "replay/playthrough.hpp"
#include "task/task.hpp"

namespace keymaze {

/// What plainly keeps the crates from meeting the goal, if anything does: there are too few, or one can reach
/// no target.
std::optional<Finding> unplaceable_crates(const MazeData& maze, const Task& task);

/// The plates that some gates need and that no crate can hold, if that is so.
std::optional<Finding> unheld_plates(const Rules& rules, const Task& task, const Constraint& gates);

/// For a game whose last move was a push: which crate went where, such as "the crate at (1, 2) is pushed to
/// (1, 1)".
Finding describe_push(const MazeData& maze, const Playthrough& game);

/// What the crates could do in the first state of a task and cannot in another, such as "it can reach no
/// target".
std::optional<Finding> lost_by_crates(const Rules& rules, const Task& task, const Playthrough& game,
                                      State state);

/// For a game whose last move was a push: a target, a plate or a hole that the crate could reach before it
/// and cannot now.
std::optional<Finding> lost_by_the_crate(const MazeData& maze, const Task& task, const Playthrough& game);

}  // namespace keymaze
