#include "graph/macro_search.hpp"

#include "search/a_star.hpp"

namespace keymaze {
namespace {

struct MacroSpace {
    using Action = GuardedMove;

    MacroMoves& macros;
    const PackedState& first;
    Wins wins;
    const std::function<Finds(State)>& judge;
    PackedState next = first, goal{};

    PackedState first_state() const { return first; }
    static Steps estimate(State) { return 0; }
    void expand(const Expansion& from, AStar<MacroSpace>& search) {
        const Finds found = judge(from.state);
        if (found == Finds::goal) {
            goal.assign(from.state.begin(), from.state.end());
            search.finish({}, from.cost);
        }
        if (found != Finds::way_on) return;
        macros.for_each_successor(from.state, next, [&](GuardedMove last, Steps cost, bool has_won) {
            if (!has_won) search.reach(last, next, from.cost + cost, 0);
            if (has_won && wins == Wins::are_goals) search.finish(last, from.cost + cost);
        });
    }
};

}  // namespace

void extend_to_goal(MacroPath& path, MacroMoves& macros, Wins wins, const std::function<Finds(State)>& judge,
                    Watchdog& watchdog) {
    MacroSpace space{macros, path.state, wins, judge};
    Plan<GuardedMove> plan{.cost = BucketQueue<GuardedMove>::never, .is_reported = false};
    AStar(space, watchdog, plan).guided_search();
    assert(plan.is_found());
    // A goal that is no win is marked by an action that is no move.
    path.has_won = space.goal.empty();
    path.moves.insert(path.moves.end(), plan.actions.begin(), plan.actions.end() - !path.has_won);
    if (!path.has_won) path.state = std::move(space.goal);
}

}  // namespace keymaze
