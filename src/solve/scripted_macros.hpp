#pragma once

#include <functional>

#include "search/watchdog.hpp"
#include "task/task.hpp"

namespace keymaze {

/// The actions of a search over whole states of a task that has scripts or crates. With crates, an action is
/// a walk over *quiet* cells and then any other move. A quiet cell is plain floor with no crate on it, so
/// such a walk changes nothing, and can be undone.
class ScriptedMacros {
public:
    struct Action {
        std::uint32_t from;  ///< Where the walk ends.
        Move move;
    };
    /// If pushes are counted, each costs this much more, so that a search finds the fewest and then the least
    /// cost.
    static constexpr Steps push_cost = Steps{1} << 38;
    static constexpr Steps too_much = Steps{1} << 62;

    using Visit = std::function<void(Action action, Steps cost, bool wins, State after)>;
    using OnBorder = std::function<void(Index cell, Steps cost)>;

    /// If there is a region, no move leads out of it, and the task must allow walks. All must outlive this.
    ScriptedMacros(const Task& task, Watchdog& watchdog, const BitGrid* region = nullptr);

    /// A walk is one action only if nothing can tell how it goes: there is one walker, and nothing happens on
    /// every move.
    static bool allows_walks(const Task& task) {
        return task.walkers() == 1 && task.scripts.each_move.empty();
    }

    /// `on_border` hears of each cell of the walk, its first too, from which a move could lead out of the
    /// region.
    void for_each(State state, const Visit& visit, const OnBorder& on_border = {});
    /// Plays some actions from a state. If pushes are counted, they are the route's cost.
    Route route_of(State state, std::span<const Action> actions);

private:
    enum class Sort : std::uint8_t { wall, quiet, played, outside };
    static constexpr std::uint32_t unreached = ~0U, has_crate = ~1U;

    bool is_quiet(Index cell) const;
    /// Lists the cells of all walks from a state in `reached_`, with their `distances_`.
    void flood(State state);
    void play(State state, Action action, Steps walked, const Visit& visit);

    const Task& task_;
    Watchdog& watchdog_;
    MemoryAllowance allowance_{watchdog_};
    std::vector<Sort> sorts_;  ///< By cell. Empty if each action is one move.
    std::vector<std::uint32_t> distances_, reached_, crate_cells_;
    PackedState next_;
};

}  // namespace keymaze
