#include "solve/plain_search.hpp"

#include "search/a_star.hpp"

namespace keymaze {
namespace {

class MoveSpace {
public:
    using Action = Move;

    /// `ends` says whether a move, with the state after it, is the last of a plan.
    MoveSpace(const Task& task, std::function<bool(const Outcome&, State)> ends, Watchdog& watchdog)
        : task_(task), ends_(std::move(ends)), watchdog_(watchdog) {}

    PackedState first_state() const { return task_.first_state(); }
    static Steps estimate(State) { return 0; }

    void expand(const Expansion& from, AStar<MoveSpace>& search) {
        task_.for_each_move(from.state, [&](Move move) {
            watchdog_.spend(80 + 4 * next_.size());
            std::ranges::copy(from.state, next_.begin());
            const std::optional<Outcome> outcome = task_.play(next_, move);
            if (!outcome || from.cost + outcome->cost >= search.cutoff()) return;
            if (ends_(*outcome, next_)) return search.finish(move, from.cost + outcome->cost);
            if (!outcome->wins) search.reach(move, next_, from.cost + outcome->cost, 0);
        });
    }

    std::optional<Route> cheapest_route() {
        Plan<Move> plan;
        AStar(*this, watchdog_, plan).advance();
        if (!plan.is_found()) return {};
        Route route(task_.walkers());
        next_ = task_.first_state();
        for (const Move move : plan.actions) route.add(move, task_.play(next_, move).value().cost);
        return route;
    }

private:
    const Task& task_;
    std::function<bool(const Outcome&, State)> ends_;
    Watchdog& watchdog_;
    PackedState next_ = task_.first_state();
};

}  // namespace

std::optional<Route> cheapest_win(const Task& task, Watchdog& watchdog) {
    return MoveSpace(
               task, [](const Outcome& outcome, State) { return outcome.wins; }, watchdog)
        .cheapest_route();
}

std::optional<Route> cheapest_route_to(const Task& task, const std::function<bool(State)>& is_wanted,
                                       Watchdog& watchdog) {
    return MoveSpace(
               task, [&](const Outcome& outcome, State state) { return !outcome.wins && is_wanted(state); },
               watchdog)
        .cheapest_route();
}

}  // namespace keymaze
