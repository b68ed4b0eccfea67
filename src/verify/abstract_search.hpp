// Searches for the best abstract path from a state. Each throws `LimitReached`.
#pragma once

#include <functional>

#include "verify/abstraction.hpp"
#include "verify/cell_components.hpp"

namespace keymaze {

using AbstractPath = std::vector<AbstractTransition>;

/// The cheapest path from the first state into a lost state. Nothing if to find it takes more than `work`, or
/// a limit comes first.
std::optional<AbstractPath> cheapest_loss(Abstraction& abstraction, MacroMoves& macros,
                                          const std::function<bool(State)>& is_lost, std::uint64_t work,
                                          Watchdog& watchdog);

/// A path that wins, with as few transitions as possible that are not must-transitions.
std::optional<AbstractPath> nearest_must_win(Abstraction& abstraction, const CellComponents& components,
                                             MacroMoves& macros, State state, Watchdog& watchdog);

}  // namespace keymaze
