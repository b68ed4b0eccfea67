#pragma once

#include <functional>
#include <vector>

#include "graph/macro_moves.hpp"

namespace keymaze {

/// Macro-moves from the first state of a task.
struct MacroPath {
    std::vector<GuardedMove> moves;
    PackedState state;  ///< After them, unless they have won.
    bool has_won = false;
};

/// What a search makes of a state.
enum class Finds : std::uint8_t { goal, way_on, no_way_on };
enum class Wins : std::uint8_t { are_goals, are_avoided };

/// Adds to a path the cheapest way on to a goal, of which there must be one. This is Dijkstra's search. A
/// state is judged only as it leaves the queue, so none is judged that costs more than the goal. Throws
/// `LimitReached`, and then leaves the path alone.
void extend_to_goal(MacroPath& path, MacroMoves& macros, Wins wins, const std::function<Finds(State)>& judge,
                    Watchdog& watchdog);

}  // namespace keymaze
