#include "verify/abstract_search.hpp"

#include "search/a_star.hpp"

namespace keymaze {
namespace {

/// A space with no estimate, whose states a function expands.
template <class Expand>
struct AbstractSpace {
    using Action = AbstractTransition;

    PackedState first;
    Expand expand;

    std::vector<std::uint64_t> first_state() const { return first; }
    static Steps estimate(State) { return 0; }
};

template <class Expand>
std::optional<AbstractPath> cheapest_path(const PackedState& first, Expand expand, Watchdog& watchdog) {
    AbstractSpace<Expand> space{first, expand};
    Plan<AbstractTransition> plan{.cost = BucketQueue<AbstractTransition>::never, .is_reported = false};
    AStar(space, watchdog, plan).advance();
    return plan.is_found() ? std::optional(std::move(plan.actions)) : std::nullopt;
}

}  // namespace

/// The cheapest lost state is the first lost state to leave the queue, so no state that costs more is ever
/// judged.
std::optional<AbstractPath> cheapest_loss(Abstraction& abstraction, MacroMoves& macros,
                                          const std::function<bool(State)>& is_lost, std::uint64_t work,
                                          Watchdog& watchdog) {
    const PackedState first = abstraction.projected(abstraction.task.first_state());
    PackedState next = first;
    const auto expand = [&](const Expansion& from, auto& search) {
        if (is_lost(from.state)) return search.finish({}, from.cost);
        abstraction.for_each_transition(macros, from.state, next,
                                        [&](AbstractTransition transition, Steps cost, bool wins, bool) {
                                            if (!wins) search.reach(transition, next, from.cost + cost, 0);
                                        });
    };
    std::optional<AbstractPath> path;
    within_limits(
        [&] { watchdog.within_budget(work, [&] { path = cheapest_path(first, expand, watchdog); }); });
    if (path) path->pop_back();
    return path;
}

std::optional<AbstractPath> nearest_must_win(Abstraction& abstraction, const CellComponents& components,
                                             MacroMoves& macros, State state, Watchdog& watchdog) {
    const PackedState first = abstraction.projected(state);
    PackedState next = first;
    const auto expand = [&](const Expansion& from, auto& search) {
        abstraction.for_each_transition(macros, from.state, next,
                                        [&](AbstractTransition transition, Steps, bool wins, bool is_must) {
                                            if (wins) return search.finish(transition, from.cost + !is_must);
                                            components.gather(next);
                                            search.reach(transition, next, from.cost + !is_must, 0);
                                        });
    };
    return cheapest_path(first, expand, watchdog);
}

}  // namespace keymaze
