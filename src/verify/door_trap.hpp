#pragma once

#include <optional>
#include <vector>

#include "doors/door_search.hpp"

namespace keymaze {

/// For a task that can be won: a route whose last move spends the key that spoils it, if there is one. If to
/// find that very move takes too long, the route may go on through a few more doors. Throws `LimitReached`.
std::optional<Route> find_trap_by_doors(const RegionGraph& regions, DoorSearch& search, Watchdog& watchdog);

/// Where the keys run out for a sensible player, who always opens the door that is nearest to the goal.
struct KeyShortage {
    Index stuck_at;
    std::vector<Index> opened;  ///< The doors that the same keys were spent on before.
};

/// For a task that cannot be won, but could be if no key were used up.
KeyShortage find_key_shortage(const RegionGraph& regions, const DoorSearch& search);

}  // namespace keymaze
