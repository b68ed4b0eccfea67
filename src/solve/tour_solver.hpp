#pragma once

#include "search/a_star.hpp"
#include "solve/required_stops.hpp"
#include "solve/result.hpp"
#include "solve/successors.hpp"

namespace keymaze {

/// Solves the tour of a task's required stops, and plays the task in that order. It improves `best` if it
/// can, and gives a cost that no plan can beat. Where the two meet, the task is solved. Throws
/// `LimitReached`.
Steps plan_by_tour(const GraphTask& task, RequiredStops& stops, SuccessorGenerator& successors, Flood& flood,
                   Effort effort, Plan<MacroAction>& best, Watchdog& watchdog);

}  // namespace keymaze
