#include "verify/trap_search.hpp"

#include "graph/macro_search.hpp"
#include "search/tuning.hpp"
#include "task/relaxed_reach.hpp"
#include "verify/dead_ends.hpp"
#include "verify/trap_route.hpp"

namespace keymaze {
namespace {

class TrapSearch {
public:
    TrapSearch(SymbolicCheck& symbolic, const CanWin& can_win, Watchdog& watchdog)
        : symbolic_(symbolic), can_win_(can_win), watchdog_(watchdog) {}

    /// The diagrams are best at showing that there is no trap, and the detector at finding one, so they take
    /// turns.
    std::optional<Route> run() {
        std::optional<std::vector<GuardedMove>> loss;
        bool is_settled = false;
        for (std::uint64_t work = tuning::first_turn(task_.open().end()); !is_settled; work *= 2) {
            if (WinningSet* set = symbolic_.winning_set(4 * work)) {
                if (!set->has_dead_ends()) return {};
                std::optional<Route> route = cheapest_loss([&](State state) { return !set->can_win(state); });
                if (!route) route = symbolic_.route_to(WinningSet::Aim::lose, 4 * work);
                if (route) return route;
            }
            is_settled = watchdog_.within_budget(symbolic_.may_succeed() ? work : endless,
                                                 [&] { loss = dead_ends_.find_loss(); });
        }
        return loss ? std::optional(shortened(macros_.route(*loss))) : std::nullopt;
    }

private:
    /// Nothing if that takes too long, or a limit comes first.
    std::optional<Route> cheapest_loss(const IsSurelyLost& is_lost) {
        MacroPath path{{}, task_.first_state()};
        const auto judge = [&](State state) { return is_lost(state) ? Finds::goal : Finds::way_on; };
        within_limits([&] {
            watchdog_.within_budget(tuning::work_for_the_cheapest_trap(task_.open().end()), [&] {
                extend_to_goal(path, symbolic_.macros(), Wins::are_avoided, judge, watchdog_);
            });
        });
        return path.moves.empty() ? std::nullopt : std::optional(symbolic_.macros().route(path.moves));
    }

    Route shortened(const Route& route) {
        if (std::optional<Route> cheapest =
                cheapest_loss(std::bind_front(&DeadEndDetector::is_lost, &dead_ends_)))
            return *cheapest;
        const auto is_plainly_lost = [&](State state) {
            return !RelaxedReach(task_, state, watchdog_).can_win();
        };
        const auto is_lost = [&](State state) {
            bool may_win = !is_plainly_lost(state);
            watchdog_.within_budget(tuning::work_to_judge_a_state(task_.open().end()),
                                    [&] { may_win = may_win && can_win_(state); });
            return !may_win;
        };
        // A route that goes on until the loss is plain can be shortened with the quicker test alone.
        bool is_plain = false;
        within_limits([&] { is_plain = is_plainly_lost(task_.state_after(route.text())); });
        const IsSurelyLost quick_test = is_plain ? IsSurelyLost(is_plainly_lost) : is_lost;
        const Route direct = without_detours(moves_, cut_at_the_loss(task_, route, quick_test, watchdog_),
                                             quick_test, watchdog_);
        return cut_at_the_loss(task_, direct, is_lost, watchdog_);
    }

    SymbolicCheck& symbolic_;
    const CanWin& can_win_;
    Watchdog& watchdog_;
    const MoveTable& moves_ = symbolic_.moves;
    const Task& task_ = moves_.task;
    const CellComponents& components_ = symbolic_.components;
    MacroMoves macros_{moves_, watchdog_, components_.of, MacroMoves::Crossings::one_a_component,
                       &symbolic_.places.is_idle};
    DeadEndDetector dead_ends_{task_, components_, macros_, watchdog_};
};

}  // namespace

std::optional<Route> find_trap_by_states(SymbolicCheck& symbolic, const CanWin& can_win, Watchdog& watchdog) {
    return TrapSearch(symbolic, can_win, watchdog).run();
}

}  // namespace keymaze
