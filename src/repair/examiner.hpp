#pragma once

#include "engine/engine.hpp"
#include "repair/edits.hpp"

namespace keymaze::mending {

/// What a repair must achieve, beyond a level that can be finished.
struct Demands {
    bool has_no_trap = true;
    std::optional<StepRange> steps{};
};

/// Why a level fails its demands.
struct Fault {
    /// An edit changes nothing of the proof unless it touches one of these cells or a neighbour of one. So
    /// each repair has an edit that does. Unset if that cannot be said, since crates and scripts act at a
    /// distance.
    std::optional<BitGrid> cells{};
};

/// Checks edited levels in full. Its functions throw `LimitReached`.
class Examiner {
public:
    Examiner(const Demands& its_demands, Engine& engine, Watchdog& watchdog)
        : demands(its_demands), engine_(engine), watchdog_(watchdog) {}

    const Demands demands;

    /// Nothing if the level meets the demands. The cells are worked out only if they are asked for.
    std::optional<Fault> fault_of(const Maze& maze, bool wants_cells);
    bool can_finish(const Maze& maze);
    /// Of a level that can be finished.
    Solution solve(const Maze& maze, bool wants_route);

private:
    Engine& engine_;
    Watchdog& watchdog_;
};

}  // namespace keymaze::mending
