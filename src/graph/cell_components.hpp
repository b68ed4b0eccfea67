#pragma once

#include <vector>

#include "search/watchdog.hpp"
#include "task/move_table.hpp"

namespace keymaze {

/// The strongly connected components of the fixed moves. Where a walker stands within its component changes
/// what a route costs, but never whether there is one.
class CellComponents {
public:
    enum class Pickups : std::uint8_t { are_guarded, are_floor };

    /// Linear in the cells, if slides are short. `Pickups::are_floor` needs a task with no slides.
    CellComponents(const MoveTable& moves, Pickups pickups, Watchdog& watchdog);

    /// By cell: the first cell of its component. Each hub has an entry too, after those of the cells.
    std::vector<std::uint32_t> of;

    /// Moves each walker to the first cell of its component.
    void gather(MutableState state) const {
        for (int walker = 0; walker < task_.walkers(); ++walker)
            task_.set_position(state, walker, of[task_.position(state, walker)]);
    }

    /// Whether each move from one component into another can be undone by a move back, unless it meets the
    /// goal.
    bool can_all_be_undone() const;

private:
    static constexpr std::uint32_t unset = 0;

    bool is_pickup(Index cell) const {
        const Node* node = task_.node_at(cell);
        return node != nullptr && task_.properties_of(*node).sort == NodeProperties::pickup;
    }

    /// Calls `visit` with each place that a fixed move leads to.
    void for_each_next(std::uint32_t place, const auto& visit) const;

    const MoveTable& moves_;
    const Task& task_ = moves_.task;
    Pickups pickups_;
    std::uint32_t first_hub_ = moves_.cells.size();
    MemoryAllowance allowance_;
};

}  // namespace keymaze
