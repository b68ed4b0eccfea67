#pragma once

#include "minigrid/world.hpp"

namespace keymaze::minigrid {

/// For each thing, whether it is proved to be out of reach: an object that the agent can never pick up, or a
/// door that it can never pass.
///
/// The proof is a flood fill from the agent in which no object is in the way, and a locked door opens as soon
/// as a key of its colour has been reached, in a box or not. It assumes that objects move only in the agent's
/// hand, that only a key unlocks a door, and that lava and the goal end the episode. Linear in the cells.
std::vector<bool> things_out_of_reach(const World& world, const Config& config, Pose pose);

}  // namespace keymaze::minigrid
