#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "task/grouped.hpp"
#include "task/task.hpp"

namespace keymaze {

using PartId = std::uint32_t;

/// A task without its distances, as the searches over sets of doors see it: a graph whose *parts* are the
/// doors, the exits, and the regions between them.
class RegionGraph {
public:
    struct Part {
        Index cell = 0;              ///< 0 for a region.
        const Node* node = nullptr;  ///< The node in that cell, if any.
        FlagSet needs = 0;           ///< As in `NodeProperties`.
        bool is_exit = false;
        /// If it uses up a key: its number among such doors, which all the cells of one door share.
        std::optional<std::uint32_t> door{};
    };

    /// The task must outlive this. Add the parts, and then call `link`.
    explicit RegionGraph(const Task& its_task);
    void add_cell(Index cell);
    /// Each key is its part and its flag.
    void link(const std::vector<std::pair<PartId, PartId>>& arcs,
              const std::vector<std::pair<PartId, std::uint8_t>>& keys);

    const Task& task;
    std::vector<Part> parts;
    std::vector<PartId> starts;
    std::vector<int> door_flags;  ///< By door: the flag of its keys.
    FlagSet wanted = 0;           ///< The flags that the goal or every exit asks for.

    /// A lock that asks for some number of kept keys has a flag of its own here, which the task does not use.
    /// It is raised once so many keys of the `counted` flag have been picked up.
    struct Threshold {
        int counted, flag;
        std::int64_t least;
    };
    std::vector<Threshold> thresholds;
    /// The flags of the thresholds that are met. `keys` is by flag.
    FlagSet thresholds_met(const auto& keys) const {
        FlagSet met = 0;
        for (const Threshold& one : thresholds) met |= FlagSet{keys[one.counted] >= one.least} << one.flag;
        return met;
    }

    std::span<const PartId> neighbours(PartId part) const { return neighbours_[part]; }
    /// The flag of each simple key in a part.
    std::span<const std::uint8_t> keys_in(PartId part) const { return keys_[part]; }
    std::span<const PartId> cells_of(std::uint32_t door) const { return cells_[door]; }
    const Node& node_of(std::uint32_t door) const { return *parts[cells_of(door)[0]].node; }
    /// Whether all the cells of a door can be entered once one is: they hang together, and none is an exit.
    bool is_compact(std::uint32_t door) const { return is_compact_[door]; }

private:
    static constexpr std::uint32_t unnumbered = ~0U;

    void list_cells_of_doors();

    std::vector<std::uint32_t> door_of_marker_;
    std::vector<bool> is_compact_;
    Grouped<PartId> neighbours_, cells_;
    Grouped<std::uint8_t> keys_;
};

}  // namespace keymaze
