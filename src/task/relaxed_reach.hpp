#pragma once

#include <array>
#include <vector>

#include "search/watchdog.hpp"
#include "task/areas.hpp"

namespace keymaze {

/// Relaxed reachability: all that could be reached from a state if nothing were ever lost. Each variable has
/// a range of values that only widens, a guard holds if it holds for any values in the ranges, and the
/// walkers are in every place that they have ever been in.
///
/// So what this does not reach, no route does. For example, in `a@AA>` one spent key opens both doors here,
/// and the exit is reached although the level cannot be finished.
class RelaxedReach {
public:
    /// Linear in the task's areas and special cells, and in the shut nodes once more for each round. Throws
    /// `LimitReached`.
    RelaxedReach(const Task& task, State state, Watchdog& watchdog, bool keeps_rounds = false);

    bool can_win() const { return can_win_; }
    /// Whether a walker might enter the cell, or bump it.
    bool enters(Index cell) const {
        const AreaId area = areas_.at(cell);
        return area != Areas::none ? area_rounds_[area] != unreached : entered_.test(cell);
    }
    /// The same, or else be put in the cell without entering it.
    bool visits(Index cell) const { return enters(cell) || stood_.test(cell); }
    bool enters_area(AreaId area) const { return area_rounds_[area] != unreached; }
    bool may_hold(FlagSet flags, std::span<const Condition> conditions) const;
    Range range_of(VariableId variable) const { return ranges_[variable]; }
    /// The nodes that a walker comes to and that stay shut, in reading order.
    std::vector<const Node*> barriers() const;
    /// The scripted cells that a walker comes to and that refuse it, or might.
    std::vector<Index> scripts_that_refuse() const;
    /// What a formula may come to in a cell, or anywhere if that is 0.
    Range range_of(const Formula& formula, Index cell) const;

    /// Round 0 is what can be reached at once. Each later round begins with the barriers that the pickups of
    /// the round before it open. These two need `keeps_rounds`, and the first a cell that is entered.
    int round_of(Index cell) const;
    const std::vector<std::vector<const Node*>>& opened_by_round() const { return opened_; }

    /// In the watchdog's units.
    std::uint64_t work() const { return work_; }

private:
    static constexpr int unreached = -1;

    /// A move that is to be tried again, since a cell has refused it.
    struct Waiting {
        Index from;
        Direction way;
        const Node* barrier;  ///< Null if it was a script that refused.
    };

    int round() const { return static_cast<int>(opened_.size()); }
    bool may_hold(const Guard& guard) const { return may_hold(guard.flags, task_.conditions_of(guard)); }
    void spend(std::uint64_t work);
    void spread();
    void stand(Index cell);
    void enter(Index cell);
    void note_edges(const Node& node);
    void try_move(Index from, Direction way);
    bool is_shut(const Node& node) const;
    /// Applies the effects of the edges that have become possible. False if there is none.
    bool apply_effects();
    void widen(const Effect& effect);

    // These are for a task that has scripts, and are in relaxed_scripts.cpp.
    void try_scripted_move(Index from, Direction way);
    /// Adds the steps that may follow this one in the same move to `steps_`.
    void try_scripted_step(Index from, Direction way);
    std::span<const ScriptStage> stages_at(Index cell) const;
    Range stage_range(Index cell) const;
    bool may_admit(Index cell, std::uint32_t stage, Direction way) const;
    bool may_be_blocked(Index from, Direction way) const;
    void go_on(Index cell, std::uint32_t stage, const Destination& destination, Direction way);
    void note_stages(Index cell);
    bool apply_scripts();
    /// Crates are in nobody's way here, and at once do all that `CrateReach` says they might.
    void widen_by_crates(State state);

    const Task& task_;
    const std::shared_ptr<const Areas> kept_areas_ = task_.areas();  ///< A reduction may change the task.
    const Areas& areas_ = *kept_areas_;
    Watchdog& watchdog_;
    bool keeps_rounds_, can_win_ = false;
    std::uint64_t work_ = 0;

    FlagSet flags_;
    const FlagSet first_flags_ = flags_;
    std::vector<Range> ranges_;  ///< By variable.
    std::vector<int> area_rounds_;
    BitGrid stood_, entered_;         ///< Of the special cells.
    std::array<BitGrid, 8> slid_on_;  ///< By direction: the cells out of which a slide has been followed.
    std::vector<bool> hub_is_used_;

    std::vector<AreaId> fresh_areas_;
    std::vector<Index> fresh_cells_;
    std::vector<Waiting> waiting_;
    std::vector<const Edge*> unapplied_;  ///< The edges with effects, of the nodes that have been entered.

    std::vector<Areas::Exit> steps_;
    std::vector<std::pair<const Assignment*, Index>> assignments_;  ///< Of the cells that have been entered.
    bool has_new_stages_ = false;

    std::vector<int> cell_rounds_;
    std::vector<std::vector<const Node*>> opened_;
};

}  // namespace keymaze
