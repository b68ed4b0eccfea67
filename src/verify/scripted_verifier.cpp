#include "verify/scripted_verifier.hpp"

#include "search/tuning.hpp"
#include "solve/crate_zones.hpp"
#include "solve/plain_search.hpp"
#include "solve/sokoban_solver.hpp"

namespace keymaze {

bool ScriptedVerifier::can_finish() {
    is_sokoban_ = is_plain_sokoban(task_) && watchdog_.fires(Technique::sokoban_solver);
    std::vector<BitGrid> zones = is_sokoban_ || !watchdog_.is_on(Technique::decoupled_search)
                                     ? std::vector<BitGrid>()
                                     : crate_zones(task_);
    if (zones.empty()) return can_win(task_.first_state());

    bool has_route = false;
    if (planner_.tries_whole_states &&
        watchdog_.within_budget(tuning::work_before_decoupling,
                                [&] { has_route = can_win(task_.first_state()); }) &&
        !has_route)
        return false;
    winning_.reset();
    decoupled_.emplace(task_, std::move(zones), watchdog_);
    return has_route || (least_steps = decoupled_->solve(task_.first_state())).has_value();
}

bool ScriptedVerifier::can_win(State state) {
    if (decoupled_) return decoupled_->solve(state).has_value();
    if (!is_sokoban_) return (winning_ ? *winning_ : winning_.emplace(task_, watchdog_)).can_win(state);
    Task rest = task_;
    rest.start_from(state);
    Result result{.effort = Effort::any_route};
    solve_sokoban(rest, watchdog_, result);
    return result.steps.has_value();
}

Route ScriptedVerifier::cut_at_losing_move(const Route& route) {
    std::vector<Move> moves;
    std::vector<PackedState> states{task_.first_state()};
    for (MoveReader reader(route.text(), task_.walkers()); const auto move = reader.next();)
        task_.play(states.emplace_back(PackedState(states.back())), moves.emplace_back(*move));
    // The last move is nearly always the one, so the search by halves begins with the state before it.
    std::size_t winnable = 0, lost = moves.size();
    watchdog_.within_budget(tuning::work_for_a_crate_trap, [&] {
        for (std::size_t tried = lost - 1; tried > winnable; tried = (winnable + lost) / 2)
            (can_win(states[tried]) ? winnable : lost) = tried;
    });
    Route cut(task_.walkers());
    for (const Move move : std::span(moves).first(lost)) cut.add(move, 0);
    return cut;
}

std::optional<Route> ScriptedVerifier::find_near_trap() {
    std::optional<Route> route;
    const auto is_plainly_lost = [&](State state) {
        return !RelaxedReach(task_, state, watchdog_).can_win();
    };
    watchdog_.within_budget(tuning::work_for_a_crate_trap,
                            [&] { route = cheapest_route_to(task_, is_plainly_lost, watchdog_); });
    if (route) return cut_at_losing_move(*route);
    if (decoupled_)
        watchdog_.within_budget(10 * tuning::work_for_a_crate_trap, [&] {
            route = cheapest_route_to(task_, [&](State state) { return !can_win(state); }, watchdog_);
        });
    return route;
}

std::optional<Route> ScriptedVerifier::find_trap() {
    const auto is_lost = [&](State state) { return !can_win(state); };
    if (!task_.crates.pieces.empty() && watchdog_.fires(Technique::relaxed_dead_ends)) {
        // In a small level the cheapest trap of all is soon found.
        std::optional<Route> cheapest;
        if (!decoupled_ && planner_.tries_whole_states &&
            watchdog_.within_budget(tuning::work_for_a_crate_trap,
                                    [&] { cheapest = cheapest_route_to(task_, is_lost, watchdog_); }))
            return cheapest;
        winning_.reset();
        if (std::optional<Route> route = find_near_trap()) return route;
    }
    decoupled_.reset();
    is_sokoban_ = false;
    return cheapest_route_to(task_, is_lost, watchdog_);
}

}  // namespace keymaze
