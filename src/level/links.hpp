#pragma once

#include <span>
#include <vector>

#include "level/maze_data.hpp"

namespace keymaze {

/// What is tied to what: portals to where they lead, and switches to gates. Linear in the features.
class Links {
public:
    /// The maze must outlive this.
    explicit Links(const MazeData& maze);

    /// A portal's link, from 0 to `link_count()`.
    std::uint32_t link_of(const Feature& portal) const {
        return by_behaviour_[maze_.behaviour_number(portal)].link;
    }
    std::uint32_t link_count() const { return stops_.size(); }
    /// A link's landings or, if it has none, all its portals, in reading order and as places in the grid.
    std::span<const std::uint32_t> stops(std::uint32_t link) const { return stops_[link]; }
    /// How many cells a portal leads to.
    std::size_t count_targets(const Feature& portal) const;
    /// Of a portal that leads to one.
    BitGrid::Index target(const Feature& portal) const;

    /// A circuit is a kind of switch and gate. These are those that a switch works, or the one of a gate,
    /// which may lie on an exit or a portal.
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
