#pragma once

#include <optional>

#include "doors/region_graph.hpp"
#include "graph/place_graph.hpp"

namespace keymaze {

/// The regions of a task that is one of keys and doors once its distances are forgotten. Ice, ledges, portals
/// and crumbling cells may lie anywhere, as long as they only lead about within a region. A lock may also ask
/// for a number of kept keys.
///
/// Nothing unless that is proved: each node that joins two regions is a door, each other is an exit, a key or
/// a single-use cell, each key lies within one region, and each move out of a region can be made backwards.
/// The task must outlive the result.
std::optional<RegionGraph> regions_of_places(const Task& task, const PlaceGraph& places);

}  // namespace keymaze
