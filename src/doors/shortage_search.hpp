#pragma once

#include <functional>
#include <optional>

#include "doors/door_state.hpp"
#include "search/watchdog.hpp"

namespace keymaze {

/// Looks for a set of doors that uses up every key of some *scarce* flags, and does not win.
///
/// Every dead end is such a set: its scarce flags are those of which no key is left, and each door of another
/// flag that can be walked up to has been opened. The search ignores the order of the doors, and lets a door
/// be opened on credit. So each door has just two cases, open or shut for good, and `HallCondition` rules out
/// most of them.
///
/// It offers each set that it finds to `accept`, and ends when that returns true. If it offers none, no dead
/// end has just these scarce flags. Throws `LimitReached`.
void search_for_shortage(const RegionGraph& regions, FlagSet scarce,
                         const std::function<bool(const DoorState&)>& accept, Watchdog& watchdog);

}  // namespace keymaze
