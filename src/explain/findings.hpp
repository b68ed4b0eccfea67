#pragma once

#include <string>
#include <vector>

#include "explain/wording.hpp"
#include "keymaze/check.hpp"
#include "verify/verifier.hpp"

namespace keymaze {

/// Adds the findings behind the verdicts of a report: errors for what makes the level fail, and warnings of
/// what is amiss in any case. At a limit it only says less. The verifier must have been asked whether the
/// level can be finished.
void explain(const Rules& rules, const Verifier& verifier, Planner& planner, Watchdog& watchdog,
             Report& report);

/// `soft-lock`: what the last move of a trap did, and what that put out of reach. `reach` is from the first
/// state.
Finding explain_trap(const Rules& rules, const Task& task, const RelaxedReach& reach,
                     const std::string& route);

/// `useless-door`, `useless-switch` and `useless-portal`.
void find_useless_things(const Rules& rules, const Task& task, std::vector<Finding>& findings);

}  // namespace keymaze
