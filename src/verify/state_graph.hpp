#pragma once

#include "search/state_table.hpp"
#include "task/task.hpp"

namespace keymaze {

/// The cells in which a legal move can end, and the starts. It stops early once it has found `at_most` of
/// them. Like the next, it assumes nothing of a task, goes through all of its states, and throws
/// `LimitReached`.
std::int64_t count_resting_cells(const Task& task, std::int64_t at_most, Watchdog& watchdog);

/// For each cell in which a move can end that leads from a state that can be won to one that cannot: the
/// cell, and a route of the fewest moves that ends with such a move. The nearest come first.
std::vector<std::pair<Index, Route>> all_traps(const Task& task, Watchdog& watchdog);

}  // namespace keymaze
