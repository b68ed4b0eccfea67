#pragma once

#include <span>
#include <vector>

#include "level/maze_data.hpp"

namespace keymaze {

/// The connections of a maze: portals to their destinations, and switches to their gates. Building it takes
/// time linear in the features.
class Links {
public:
    /// The maze must outlive this object.
    explicit Links(const MazeData& maze);

    /// The number of a portal's link, which is less than `link_count()`.
    std::uint32_t link_of(const Feature& portal) const {
        return by_behaviour_[maze_.behaviour_number(portal)].link;
    }
    std::uint32_t link_count() const { return stops_.size(); }
    /// The cells that a link leads to: its landings or, if it has none, all its portals. They are positions
    /// in the grid, in reading order.
    std::span<const std::uint32_t> stops(std::uint32_t link) const { return stops_[link]; }
    /// How many cells a portal leads to.
    std::size_t count_targets(const Feature& portal) const;
    /// The destination of a portal that leads to exactly one cell.
    BitGrid::Index target(const Feature& portal) const;

    /// A *circuit* is one kind of switch and gate. For a switch, this gives the circuits that it works. For a
    /// gate, or an exit or a portal with a gate on it, this gives the gate's one circuit.
    std::span<const std::uint32_t> circuits_of(const Feature& feature) const {
        return by_behaviour_[maze_.behaviour_number(feature)].circuits;
    }
    std::vector<std::string> circuit_names, link_names;

private:
    static constexpr std::uint32_t unlinked = ~0U;

    struct Ties {
        std::uint32_t link = unlinked;
        std::vector<std::uint32_t> circuits;
    };

    const MazeData& maze_;
    std::vector<Ties> by_behaviour_;
    std::vector<std::vector<std::uint32_t>> stops_;
};

/// Throws `Error` for a forced portal that does not lead to exactly one cell.
void require_targets(const MazeData& maze);

}  // namespace keymaze
