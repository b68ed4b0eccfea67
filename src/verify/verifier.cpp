#include "verify/verifier.hpp"

#include "doors/regions.hpp"
#include "doors/regions_of_places.hpp"
#include "graph/cell_components.hpp"
#include "reduce/reduce.hpp"
#include "verify/trap_search.hpp"

namespace keymaze {

Verifier::Verifier(Task task, Planner& planner, Watchdog& watchdog)
    : task_(std::move(task)), planner_(planner), watchdog_(watchdog) {
    reduce_by_relevance(task_, watchdog);
}

/// If no effect shuts a way and every move can be undone, a walker can always go back to its start, and is
/// never worse off there than it was at first. The relaxed search is then exact.
bool Verifier::can_lose_nothing() {
    const Task& task = reduced();
    if (task.meets_goal(task.first_state())) return true;
    if (!task.properties.is_monotone || !watchdog_.is_on(Technique::monotone_proof)) return false;
    if (!DoorSearch::suits(task)) {
        const MoveTable moves(task);
        if (!CellComponents(moves, CellComponents::Pickups::are_floor, watchdog_).can_all_be_undone())
            return false;
    }
    return watchdog_.fires(Technique::monotone_proof);
}

bool Verifier::can_finish() {
    if (!reach_.emplace(task_, task_.first_state(), watchdog_).can_win()) return false;
    if (task_.is_scripted()) {
        reduce_scripts(reduced_.emplace(task_), watchdog_);
        if (reduced_->is_scripted()) return has_scripted_route();
        const RelaxedReach reach(*reduced_, reduced_->first_state(), watchdog_);
        if (!reach.can_win()) return false;
        reduce(*reduced_, reach, watchdog_);
    } else if (!needs_no_reduction(task_)) {
        reduce(reduced_.emplace(task_), *reach_, watchdog_);
    }
    loses_nothing_ = can_lose_nothing();
    if (loses_nothing_) return true;
    if (DoorSearch::suits(reduced()) && watchdog_.fires(Technique::door_search))
        return doors_.emplace(regions_.emplace(Regions(reduced())), watchdog_).find_win().has_value();
    return has_route();
}

bool Verifier::has_scripted_route() {
    loses_nothing_ = reduced().meets_goal(reduced().first_state());
    return loses_nothing_ || scripted_.emplace(reduced(), planner_, watchdog_).can_finish();
}

SymbolicCheck& Verifier::symbolic() {
    return symbolic_ ? *symbolic_ : symbolic_.emplace(reduced(), watchdog_);
}

bool Verifier::has_only_doors_between_places() {
    if (std::exchange(has_tried_places_, true) || !watchdog_.is_on(Technique::door_search) ||
        !watchdog_.is_on(Technique::regions_of_places))
        return false;
    std::optional<RegionGraph> regions = regions_of_places(reduced(), symbolic().places);
    if (!regions) return false;
    doors_.emplace(regions_.emplace(std::move(*regions)), watchdog_);
    return watchdog_.fires(Technique::regions_of_places);
}

/// The planner mostly finds a route at once. The diagrams are for the levels in which it gets lost, and for
/// those that have no route.
bool Verifier::has_route() {
    for (std::uint64_t work = tuning::first_turn(task_.open().end());; work *= 4) {
        Result result{.effort = Effort::any_route};
        const bool is_alone = symbolic_ && !symbolic_->may_succeed();
        if (watchdog_.within_budget(is_alone ? endless : work,
                                    [&] { planner_.solve(reduced(), watchdog_, result); }))
            return result.steps.has_value();
        if (has_only_doors_between_places()) return doors_->find_win().has_value();
        if (WinningSet* set = symbolic().winning_set(2 * work)) return set->can_win(reduced().first_state());
    }
}

std::optional<Route> Verifier::find_trap() {
    if (loses_nothing_) return {};
    if (scripted_) return scripted_->find_trap();
    if (doors_ || has_only_doors_between_places()) return find_trap_by_doors(*regions_, *doors_, watchdog_);
    const auto can_win = [&](State state) {
        Task rest = reduced();
        rest.start_from(state);
        return Verifier(std::move(rest), planner_, watchdog_).can_finish();
    };
    return find_trap_by_states(symbolic(), can_win, watchdog_);
}

std::optional<KeyShortage> Verifier::key_shortage() const {
    return doors_ && !has_tried_places_ && !task_.is_scripted()
               ? std::optional(find_key_shortage(*regions_, *doors_))
               : std::nullopt;
}

}  // namespace keymaze
