#pragma once

#include <optional>
#include <unordered_map>

#include "task/task.hpp"

namespace keymaze {

/// A *belt* is a cell with no node whose script does nothing but to send every walker the same way. If the
/// ride from there meets nothing that depends on the state, the belt is as good as a forced portal to where
/// the ride ends.
class Belts {
public:
    /// The task must outlive this.
    explicit Belts(const Task& task) : task_(task) {}

    std::optional<Direction> way_of(Index cell) const;
    /// For a belt. Nothing if the ride meets a node or another script, or never ends. All calls together are
    /// linear in the cells that rides cross.
    std::optional<Index> end_of_ride(Index cell);

private:
    const Task& task_;
    std::unordered_map<Index, Index> ends_;  ///< By belt. It is 0 while the ride is being followed.
};

}  // namespace keymaze
