// The reasons behind a verdict on a maze with any mechanics. `optimism` is that of the game's first state.
#pragma once

#include "keymaze/check.hpp"
#include "rules/optimism.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// What a search of a changed maze is worth, when it only serves to word a finding.
inline std::uint64_t work_for_a_what_if(const MazeData& maze) { return 50'000'000 + 200 * maze.open.end(); }

/// `soft-lock`: what the last move did, and what it put out of reach.
Finding explain_trap(const Game& game, const Optimism& optimism, const Softlock& trap);

/// Errors for what makes a level fail, and warnings of what is amiss in
/// any case. At a limit they only say less.
void explain_hindrances(const Game& game, const Optimism& optimism, bool fails, Watchdog& watchdog,
                        std::vector<Finding>& findings);

}  // namespace keymaze
