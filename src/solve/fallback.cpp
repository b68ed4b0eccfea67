#include "solve/fallback.hpp"

#include "graph/route_builder.hpp"
#include "search/tuning.hpp"

namespace keymaze {

void Fallback::keep(std::optional<Route> found) {
    route = std::move(found);
    if (route) watchdog_.progress.best_steps = route->cost();
}

void Fallback::try_greedily() {
    using Choice = RouteBuilder::Choice;
    const auto search = [&] {
        const MoveTable moves(task_);
        RouteBuilder builder(moves, watchdog_);
        const auto choose = [&](const RouteBuilder::Candidate& move) {
            const bool is_key =
                move.node != nullptr && (task_.properties_of(*move.node).gives & ~flags_of(builder.state()));
            return move.wins || is_key ? Choice::take : move.changes ? Choice::avoid : Choice::pass;
        };
        while (const std::optional<RouteBuilder::Candidate> last = builder.add_leg(choose)) {
            if (last->wins) return keep(builder.route());
        }
    };
    const auto limit = within_limits(
        [&] { watchdog_.within_budget(tuning::greedy_work_a_cell * task_.open().end(), search); });
    if (limit && !limit->by_memory) throw LimitReached(*limit);
}

bool Fallback::proves_no_route(std::uint64_t work) {
    if (watchdog_.progress.best_steps || task_.is_scripted() || work < tuning::first_turn(task_.open().end()))
        return false;
    if (!check_) check_.emplace(task_, watchdog_);
    WinningSet* set = check_->winning_set(work);
    if (set == nullptr) return false;
    if (!set->can_win(task_.first_state())) return true;
    keep(check_->route_to(WinningSet::Aim::win, work));
    return false;
}

}  // namespace keymaze
