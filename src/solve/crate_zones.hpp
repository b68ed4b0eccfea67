#pragma once

#include <vector>

#include "task/task.hpp"

namespace keymaze {

/// Cuts out the *zones* of a task: sets of cells that some crates can never leave and no others can enter. A
/// zone also has all the plates of each circuit that it has one of, with the cells beside them. There is none
/// unless at least two have crates, and each move touches one zone at most: so there must be one walker, who
/// never slides and is never put into a zone, and nothing that happens on every move or puts crates back.
std::vector<BitGrid> crate_zones(const Task& task);

}  // namespace keymaze
