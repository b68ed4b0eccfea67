#pragma once

#include <optional>
#include <vector>

#include "grid/cell_waves.hpp"
#include "grid/rectangle_search.hpp"
#include "grid/tile_waves.hpp"

#include "search/watchdog.hpp"
#include "solve/result.hpp"
#include "task/task.hpp"

namespace keymaze {

/// Whether a task has one walker, plain steps, and nothing but keys and doors of one flag, which are kept.
bool is_one_key_task(const Task& task);
void pose_one_key_problem(const Task& task, OneKeyProblem& problem);

/// The kernels for one kind of key, which take time linear in the cells. Which kernel runs depends on the
/// maze alone, so routes are the same on every machine.
class OneKeySolver {
public:
    /// Overrides for tests, so that small mazes reach each kernel and the hand-over.
    struct Tuning {
        std::optional<std::uint64_t> rectangle_budget{};
        std::optional<std::uint64_t> steps_a_tile{};
        bool use_lattice = true;
        std::size_t work_between_checks = 2048;
    };

    explicit OneKeySolver(const Kernels& kernels) : tiles_(kernels), cells_(kernels) {}

    /// The problem that `solve` takes. It is kept here so that its lists keep their memory.
    OneKeyProblem problem;

    /// Throws `LimitReached`.
    void solve(Watchdog& watchdog, Result& result);

    Tuning tuning;

private:
    /// The steps to a waypoint from the start without the key, and from the nearest exit with it.
    using Legs = std::array<std::uint32_t, 2>;

    /// False if the rectangles give up.
    bool cross_rectangles(std::uint64_t budget, Watchdog& watchdog, Result& result);
    void launch(auto& waves, bool want_route);
    /// False if the waves give up, which they do once `is_worthwhile()` says no.
    bool meet_at_waypoints(auto& waves, const auto& is_worthwhile, Watchdog& watchdog, Result& result);
    /// Retires each wave that can no longer lead to a route of fewer than `best` steps.
    void retire_useless_waves(auto& waves, std::int64_t best);

    RectangleSearch rectangles_;
    TileWaves tiles_;
    CellWaves cells_;
    std::vector<WaveSource> sources_;
    std::vector<Legs> legs_;
    std::vector<std::array<Cell, 2>> crossings_;  ///< Beside `legs_`, if a route is wanted.
};

}  // namespace keymaze
