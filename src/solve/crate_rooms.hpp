#pragma once

#include <map>

#include "task/task.hpp"

namespace keymaze {

/// Grows zones of crates into *rooms*, which have one way in, since a visit to such a zone can be postponed.
/// A room takes in the plain cells that no crate can get to, and any small zones beside them. The *doorstep*
/// is the cell just outside it. `zone_at` has the number of the zone of each cell that is in one.
void grow_into_rooms(const Task& task, std::map<Index, std::size_t>& zone_at);

}  // namespace keymaze
