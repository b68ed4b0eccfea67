#pragma once

#include "minigrid/relaxation.hpp"

namespace keymaze::minigrid {

/// Finds the best plans from states of one world. It searches an easy relaxation, plays the plan in the
/// world, and takes more seriously whatever was in the way, until the plan wins.
class Planner {
public:
    Planner(const World& world, Watchdog& watchdog)
        : world_(world), watchdog_(watchdog), bound_(world, watchdog) {}

    Plan solve(const Config& config, Pose pose, std::int64_t steps_left);

    /// Stop at the first plan that wins. A result of `solved` then does not mean that the plan is the best.
    bool takes_any_plan = false;
    bool is_plain = false;          ///< For tests: search the level itself, with no bound.
    bool uses_reachability = true;  ///< For tests: without the flood, nothing is proved to be out of reach.

private:
    using RelaxedPlan = keymaze::Plan<Relaxation::Action>;

    Refinement first_refinement() const;
    bool is_satisfied() const { return takes_any_plan && !best_.empty(); }
    void search();
    /// The best plan of a relaxation, unless none beats `best_`.
    std::vector<Action> search(const Refinement& refinement);
    /// Looks for a better plan that wins, without proof.
    void beam_search(std::size_t width);
    /// Keeps the actions if they win.
    bool offer(const std::vector<Action>& actions);
    void refine(Refinement& refinement, const std::vector<Action>& actions) const;

    const World& world_;
    Watchdog& watchdog_;
    Bound bound_;

    Config config_ = world_.first_config;
    Pose pose_ = 0;
    std::vector<Action> best_;  ///< They win.
    std::int64_t cutoff_ = 0;   ///< No plan of so many actions is of use.
};

}  // namespace keymaze::minigrid
