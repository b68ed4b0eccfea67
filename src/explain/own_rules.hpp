// What the findings say of the rules of a maze's own. They quote its conditions and effects as they were
// written.
#pragma once

#include "explain/wording.hpp"
#include "mechanics/what_if.hpp"
#include "replay/playthrough.hpp"
#include "task/relaxed_reach.hpp"

namespace keymaze {

/// Such as "the lava at (1, 2), (5, 2) and 3 more". The cells must have scripts that are alike.
std::string describe_scripted(const MazeData& maze, std::span<const Cell> cells);

/// Why a constraint of one of the sorts that scripts have stands in the way. The message is only the cause.
Finding script_obstacle(const MazeData& maze, const Constraint& obstacle);

/// A condition that a walker comes to and that can no longer be met, though it could at first, with what
/// would have met it. The message is only the cause. `before` is from the first state of the task, and
/// `after` from where the game is.
std::optional<Finding> lost_condition(const MazeData& maze, const Task& task, const Playthrough& game,
                                      const RelaxedReach& before, const RelaxedReach& after);

/// `unread-variable` and `never-true`. The task must be as it was compiled, and `reach` from its first state.
void warn_of_idle_rules(const MazeData& maze, const Task& task, const RelaxedReach& reach,
                        std::vector<Finding>& findings);

}  // namespace keymaze
