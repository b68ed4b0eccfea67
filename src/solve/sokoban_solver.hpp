#pragma once

#include "search/watchdog.hpp"
#include "solve/result.hpp"
#include "task/task.hpp"

namespace keymaze {

/// Whether a task is a `sokoban::Puzzle`, and nothing more.
bool is_plain_sokoban(const Task& task);

/// For such a task, whose first state does not meet the goal. Throws `LimitReached`.
void solve_sokoban(const Task& task, Watchdog& watchdog, Result& result);

}  // namespace keymaze
