#pragma once

#include "minigrid/world.hpp"

namespace keymaze::minigrid {

/// For each thing, whether it is proved to be out of reach: an object that the agent can never pick up, or a
/// door that the agent can never pass.
///
/// The proof is a relaxed reachability analysis. A flood fill spreads from the agent, ignores objects, and
/// passes a locked door once it has reached a key of the door's colour, even a key in a box. This is sound as
/// long as objects move only in the agent's hand, only a key unlocks a door, and lava and the goal end the
/// episode. It takes time linear in the cells.
std::vector<bool> things_out_of_reach(const World& world, const Config& config, Pose pose);

}  // namespace keymaze::minigrid
