#include "solve/plain_search.hpp"

#include "search/a_star.hpp"
#include "solve/scripted_macros.hpp"
#include "task/crate_reach.hpp"

namespace keymaze {
namespace {

class MoveSpace {
public:
    using Action = ScriptedMacros::Action;
    /// Whether an action that wins or not, with the state after it, is the last of a plan.
    using Test = std::function<bool(bool wins, State)>;

    MoveSpace(const Task& task, Test ends, Watchdog& watchdog)
        : task_(task), ends_(std::move(ends)), watchdog_(watchdog) {}

    /// States for which this is true are not followed.
    std::function<bool(State)> is_lost;

    PackedState first_state() const { return task_.first_state(); }
    static Steps estimate(State) { return 0; }

    void expand(const Expansion& from, AStar<MoveSpace>& search) {
        if (is_lost && is_lost(from.state)) return;
        macros_.for_each(from.state, [&](Action action, Steps cost, bool wins, State after) {
            if (from.cost + cost >= search.cutoff()) return;
            if (ends_(wins, after)) return search.finish(action, from.cost + cost);
            if (!wins) search.reach(action, after, from.cost + cost, 0);
        });
    }

    std::optional<Route> cheapest_route() {
        Plan<Action> plan{.cost = ScriptedMacros::too_much,
                          .is_reported = false,
                          .unit = task_.crates.counts_pushes ? ScriptedMacros::push_cost : 1};
        AStar(*this, watchdog_, plan).advance();
        return plan.is_found() ? std::optional(macros_.route_of(task_.first_state(), plan.actions))
                               : std::nullopt;
    }

private:
    const Task& task_;
    Test ends_;
    Watchdog& watchdog_;
    ScriptedMacros macros_{task_, watchdog_};
};

/// Whether too few crates are left that could be placed. It does not hold where crates can be put back.
bool has_too_many_dead_crates(const Task& task, State state) {
    const Crates& crates = task.crates;
    const auto live = std::ranges::count_if(crates.pieces, [&](const Crates::Piece& piece) {
        return task.crate_reach().can_be_placed(piece, task.value(state, piece.cell));
    });
    return live < (crates.must_all_go ? std::ssize(crates.pieces) : std::ssize(crates.targets));
}

}  // namespace

std::optional<Route> cheapest_win(const Task& task, Watchdog& watchdog) {
    MoveSpace space(task, [](bool wins, State) { return wins; }, watchdog);
    if (task.crates.placed && !task.crate_reach().may_restore() && watchdog.fires(Technique::dead_cells))
        space.is_lost = [&](State state) { return has_too_many_dead_crates(task, state); };
    return space.cheapest_route();
}

std::optional<Route> cheapest_route_to(const Task& task, const std::function<bool(State)>& is_wanted,
                                       Watchdog& watchdog) {
    return MoveSpace(
               task, [&](bool wins, State state) { return !wins && is_wanted(state); }, watchdog)
        .cheapest_route();
}

}  // namespace keymaze
