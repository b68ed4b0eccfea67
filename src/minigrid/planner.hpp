#pragma once

#include "minigrid/relaxation.hpp"

namespace keymaze::minigrid {

/// Finds optimal plans from states of one world, by iterative refinement. It solves a relaxation, and plays
/// the resulting plan by the real rules. If the plan fails, whatever was in the way is modelled more exactly,
/// and the search is repeated.
class Planner {
public:
    Planner(const World& world, Watchdog& watchdog)
        : world_(world), watchdog_(watchdog), bound_(world, watchdog) {}

    Plan solve(const Config& config, Pose pose, std::int64_t steps_left);

    /// Stop at the first plan that wins. The status `solved` then does not mean that the plan is optimal.
    bool takes_any_plan = false;
    bool is_plain = false;          ///< For tests: search the real level, with no relaxation and no bound.
    bool uses_reachability = true;  ///< For tests: if false, `things_out_of_reach` is not used.

private:
    using RelaxedPlan = keymaze::Plan<Relaxation::Action>;

    Refinement first_refinement() const;
    bool is_satisfied() const { return takes_any_plan && !best_.empty(); }
    void search();
    /// An optimal plan of one relaxation, or no actions if no plan is shorter than `best_`.
    std::vector<Action> search(const Refinement& refinement);
    /// Looks for a shorter winning plan, to tighten `cutoff_`. It proves nothing.
    void beam_search(std::size_t width);
    /// Plays the actions by the real rules. If they win in fewer than `cutoff_`, they become `best_`.
    bool offer(const std::vector<Action>& actions);
    void refine(Refinement& refinement, const std::vector<Action>& actions) const;

    const World& world_;
    Watchdog& watchdog_;
    Bound bound_;

    Config config_ = world_.first_config;
    Pose pose_ = 0;
    std::vector<Action> best_;  ///< The shortest winning plan so far.
    std::int64_t cutoff_ = 0;   ///< Only a plan with fewer actions than this is of use.
};

}  // namespace keymaze::minigrid
