#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "doors/region_graph.hpp"
#include "task/areas.hpp"

namespace keymaze {

/// The regions of a grid. The parts are the special cells in reading order, then the areas, then the hubs.
/// The last are the nodes that a walker can be put on, once more, since to be put on a node is not to enter
/// it.
///
/// An arc says that a walker could go from one part to another if every node were open, and if it could stop
/// wherever it liked. In a task of keys and doors on an undirected grid, the special cells are the doors and
/// the exits, and the graph is exact.
class Regions : public RegionGraph {
public:
    /// Whether a side of a cell that can be crossed one way counts as open both ways.
    enum class Ledges : std::uint8_t { heeded, ignored };

    /// Linear in the special cells. The task must outlive this.
    explicit Regions(const Task& its_task, Ledges ledges = Ledges::heeded);

    /// Nothing for a wall, or for an area that holds nothing and touches nothing.
    std::optional<PartId> part_of(Index cell) const;
    std::optional<AreaId> area_of(PartId part) const {
        return part - first_area_ < areas_.count() ? std::optional(part - first_area_) : std::nullopt;
    }

private:
    bool can_cross(Index from, Direction way) const;
    void add_arcs_from(PartId part, Index cell);
    PartId part_for_arrival(Index cell);

    const Areas& areas_ = *task.areas();
    Ledges ledges_;
    CellRanks special_cells_{task.open()};
    PartId first_area_ = 0, first_hub_ = 0;
    std::map<Index, PartId> arrivals_;
    std::vector<std::pair<PartId, PartId>> arcs_;
};

}  // namespace keymaze
