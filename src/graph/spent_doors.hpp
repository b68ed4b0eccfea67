#pragma once

#include "graph/graph_task.hpp"

namespace keymaze {

/// Takes out the spent keys and doors that leave no choice, shuts the doors that are never worth their key,
/// and marks the doors that every route opens. All three are read off the graph's dominator tree.
///
/// Every label must be simple, and each arc must have one that goes back, but for those from a start or into
/// an exit.
void settle_spent_doors(GraphTask& task, Watchdog& watchdog);

}  // namespace keymaze
