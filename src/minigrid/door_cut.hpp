#pragma once

#include "minigrid/world.hpp"

namespace keymaze::minigrid {

/// A lower bound on the closed doors that must still be opened on the way to the witnesses.
///
/// While a witness is cut off from the agent, the closed doors around its side are a cut, of which one must
/// be opened. They then count as open, so no door is in two cuts: a dual ascent for the Steiner tree.
class DoorCut {
public:
    explicit DoorCut(const World& world);

    /// It leaves out the doors that are witnesses or locks to be opened, whose toggles are counted elsewhere.
    int at(const Config& config) const;

private:
    /// Of rooms and doors. If those are too many, the bound is 0.
    using Nodes = std::uint64_t;

    /// Those of which a walker must be in one, to face a place or stand beside it.
    Nodes around(Place place) const;

    const World& world_;
    std::vector<Nodes> node_at_;  ///< By place.
    std::vector<Nodes> neighbours_;
    Nodes goals_ = 0;
};

}  // namespace keymaze::minigrid
