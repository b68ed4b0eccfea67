#include "symbolic/symbolic_check.hpp"
#include "graph/macro_search.hpp"

namespace keymaze {

SymbolicCheck::SymbolicCheck(const Task& task, Watchdog& watchdog)
    : moves(task),
      components(moves, CellComponents::Pickups::are_guarded, watchdog),
      places(moves, components, watchdog),
      watchdog_(watchdog),
      may_succeed_(watchdog.is_on(Technique::decision_diagrams) && Encoding::suits(task, places)) {}

bool SymbolicCheck::run(std::uint64_t work, const std::function<void(WinningSet&)>& job) {
    if (!may_succeed_) return false;
    bool is_done = false;
    const std::optional<LimitReached> limit = within_limits([&] {
        watchdog_.within_budget(work, [&] {
            job(set_ ? *set_ : set_.emplace(moves.task, places, watchdog_));
            is_done = watchdog_.fires(Technique::decision_diagrams);
        });
    });
    if (limit && !limit->by_memory) throw LimitReached(*limit);
    if (limit) {
        may_succeed_ = false;
        set_.reset();
    }
    return is_done;
}

MacroMoves& SymbolicCheck::macros() {
    return macros_ ? *macros_
                   : macros_.emplace(moves, watchdog_, components.of, MacroMoves::Crossings::all,
                                     &places.is_idle);
}

std::optional<Route> SymbolicCheck::route_to(WinningSet::Aim aim, std::uint64_t work) {
    if (!run(work, [&](WinningSet& set) { set.take_aim(aim); })) return {};
    const bool loses = aim == WinningSet::Aim::lose;
    const auto has_lost = [&](State state) { return loses && !set_->can_win(state); };
    MacroPath path{{}, moves.task.first_state()};
    while (!path.has_won && !has_lost(path.state)) {
        const std::size_t left = set_->events_left(aim, path.state).value();
        const auto judge = [&](State state) {
            const std::size_t now = set_->events_left(aim, state).value_or(left + 1);
            return now < left || has_lost(state) ? Finds::goal
                   : now == left                 ? Finds::way_on
                                                 : Finds::no_way_on;
        };
        extend_to_goal(path, macros(), loses ? Wins::are_avoided : Wins::are_goals, judge, watchdog_);
    }
    return macros().route(path.moves);
}

}  // namespace keymaze
