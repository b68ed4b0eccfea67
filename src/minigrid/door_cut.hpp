#pragma once

#include "minigrid/world.hpp"

namespace keymaze::minigrid {

/// A lower bound on the closed doors that must still be opened to reach the witnesses.
///
/// The level is a graph of rooms and doors. If a witness is cut off from the agent, the closed doors around
/// the witness's side form a cut, and one of them must be opened. The bound counts 1, treats those doors as
/// open, and repeats. No door is in two cuts, so the sum is admissible. This is dual ascent for the Steiner
/// tree problem.
class DoorCut {
public:
    explicit DoorCut(const World& world);

    /// Doors that are witnesses, and locks that will be unlocked, are left out, because `Bound` counts their
    /// toggles.
    int at(const Config& config) const;

private:
    /// A set of rooms and doors, one bit each. If the level has more than 64 of them, the bound is 0.
    using Nodes = std::uint64_t;

    /// The nodes next to a place. The agent must be in one of them to face the place or stand beside it.
    Nodes around(Place place) const;

    const World& world_;
    std::vector<Nodes> node_at_;  ///< By place.
    std::vector<Nodes> neighbours_;
    Nodes goals_ = 0;
};

}  // namespace keymaze::minigrid
