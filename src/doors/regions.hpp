#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "task/areas.hpp"

namespace keymaze {

using PartId = std::uint32_t;

/// A task without its distances: a graph whose *parts* are the areas and the special cells. An arc says that
/// a walker could go from one part to another if every node were open, and if it could stop wherever it
/// liked.
///
/// In a task of keys and doors on an undirected grid, the special cells are the doors and the exits, and the
/// graph is exact.
class Regions {
public:
    struct Part {
        Index cell = 0;              ///< 0 unless it is a special cell.
        const Node* node = nullptr;  ///< The node in that cell, if any.
        FlagSet needs = 0;           ///< As in `NodeProperties`.
        bool is_exit = false;
        /// If it uses up a key: its number among such doors, which all the cells of one door share.
        std::optional<std::uint32_t> door{};
    };

    /// Whether a side of a cell that can be crossed one way counts as open both ways.
    enum class Ledges : std::uint8_t { heeded, ignored };

    /// Linear in the special cells. The task must outlive this.
    explicit Regions(const Task& its_task, Ledges ledges = Ledges::heeded);

    const Task& task;
    /// The special cells in reading order, then the areas, then the hubs. The last are the nodes that a
    /// walker can be put on, once more, since to be put on a node is not to enter it.
    std::vector<Part> parts;
    std::vector<PartId> starts;
    std::vector<int> door_flags;  ///< By door: the flag of its keys.
    FlagSet wanted = 0;           ///< The flags that the goal or every exit asks for.

    std::span<const PartId> neighbours(PartId part) const { return neighbours_[part]; }
    /// The flag of each simple key in a part.
    std::span<const std::uint8_t> keys_in(PartId part) const { return keys_[part]; }
    std::span<const PartId> cells_of(std::uint32_t door) const { return cells_[door]; }
    /// Whether all the cells of a door can be entered once one is: they hang together, and none is an exit.
    bool is_compact(std::uint32_t door) const { return is_compact_[door]; }
    /// Nothing for a wall, or for an area that holds nothing and touches nothing.
    std::optional<PartId> part_of(Index cell) const;
    std::optional<AreaId> area_of(PartId part) const {
        return part - first_area_ < areas_.count() ? std::optional(part - first_area_) : std::nullopt;
    }

private:
    void add_special_cells();
    bool can_cross(Index from, Direction way) const;
    void add_arcs_from(PartId part, Index cell);
    PartId part_for_arrival(Index cell);
    void list_cells_of_doors();

    const Areas& areas_ = *task.areas();
    Ledges ledges_;
    CellRanks special_cells_{task.open()};
    PartId first_area_ = 0, first_hub_ = 0;
    std::map<Index, PartId> arrivals_;
    std::vector<std::pair<PartId, PartId>> arcs_;

    std::vector<bool> is_compact_;
    Grouped<PartId> neighbours_, cells_;
    Grouped<std::uint8_t> keys_;
};

}  // namespace keymaze
