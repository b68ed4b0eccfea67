#pragma once

#include <functional>

#include "search/watchdog.hpp"
#include "solve/result.hpp"
#include "task/task.hpp"

namespace keymaze {

/// Whether the task has a single-use cell that `relax_and_refine` can forget.
bool can_be_relaxed(const Task& task);

/// Decremental state-space relaxation (Righini and Salani, 2008). Each single-use cell doubles the states,
/// yet a best route seldom wants to enter one twice. So `solve` is first given a task that forgets them. If
/// its best route enters some of them twice, those are remembered in the next task. Every such task has all
/// the true routes, so once its best route is legal, that is the true best. Throws `LimitReached`.
void relax_and_refine(const Task& task, Watchdog& watchdog, Result& result,
                      const std::function<void(Task&, Result&)>& solve);

}  // namespace keymaze
