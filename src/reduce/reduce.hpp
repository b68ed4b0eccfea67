// Reductions make a task smaller, and leave it sealed. All but `relax` keep its routes as they are: a route
// of the result is a route of the original, has the same cost, and leads into a dead end just if it does in
// the original.
#pragma once

#include <cstdint>
#include <vector>

#include "task/relaxed_reach.hpp"

namespace keymaze {

/// Drops each assignment of a script that no condition depends on, and that cannot take its variable out of
/// range.
bool drop_idle_assignments(Task& task);

/// Walls up the scripted cells that a relaxed search from the first state has not come to.
bool drop_unreached_scripts(Task& task, const RelaxedReach& reach);

/// Turns all the scripts into edges. False, with no change, if any of them does more than edges can: if it
/// happens on every move, turns a slide or makes one illegal, or changes what a step into its cell is like.
bool lower_scripts(Task& task);

/// Gives each spent counter that has none a flag, which says that it has been added to. The searches for keys
/// and doors know a kind of key by its flag.
bool flag_spent_counters(Task& task);

/// The four above, unless the task has crates. The others are only for a task that has no scripts left after
/// this.
void reduce_scripts(Task& task, Watchdog& watchdog);

/// Drops each flag and variable on which no move and no goal depends, with the effects on it. A node that
/// then does nothing becomes floor, as a switch does that works no gate. False if there was nothing to drop.
bool drop_irrelevant(Task& task);

/// Whether plain keys, doors and exits are left as they are, even where they are out of reach.
enum class SimpleNodes : std::uint8_t { keep, drop };

/// Walls up the cells that a relaxed search from the first state has not reached, drops the edges that it has
/// never taken, and drops the conditions that always held. `reach` may be of a copy of the task.
bool drop_unreachable(Task& task, const RelaxedReach& reach, SimpleNodes simple_nodes);

/// Turns each variable that behaves as a flag into one, while there is room. So a switch that can only be
/// set, and whose gates are all shut at first, is a key to every search.
bool promote_flags(Task& task);

/// Lets a walker pass over a pickup once its counter has had all that the guards can ever ask of it. States
/// that differ only in such pickups are then one.
bool saturate_counters(Task& task);

/// Gives each switch a flag that says that it has been worked, and makes the gates that are shut at first ask
/// for that flag too. No move changes, but the heuristics then see the switch as they see a key. There are
/// more states, so this is only for a search that has heuristics.
bool add_shadow_flags(Task& task);

/// Takes away the conditions on some variables. Every route of the task is still one, and there may be more.
void relax(Task& task, const std::vector<bool>& is_forgotten);

/// Whether the searches for keys and doors do all that `reduce` would, and more quickly.
inline bool needs_no_reduction(const Task& task) { return task.is_plain_keys_and_doors(); }

/// The first step of a reduction. It walls nothing up, so the findings can still be read from its result.
void reduce_by_relevance(Task& task, Watchdog& watchdog);

/// All the other steps, for a task that a relaxed search can win. `reach` is from its first state.
void reduce(Task& task, const RelaxedReach& reach, Watchdog& watchdog);

}  // namespace keymaze
