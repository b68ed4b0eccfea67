#pragma once

#include "keymaze/check.hpp"

namespace keymaze {

/// `check`. If the verdicts are known, `on_verdicts` hears them before the least steps are sought, and says
/// whether to.
Report check_level(const Maze& maze, const Limits& limits, Solver& solver,
                   const std::function<bool(const Report&)>& on_verdicts);

/// Whether any route meets the goal. It seeks neither the best route nor a cause. Throws `Error` at a limit.
bool can_finish(const Maze& maze, const Limits& limits);

}  // namespace keymaze
