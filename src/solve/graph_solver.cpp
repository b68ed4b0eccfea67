#include "solve/graph_solver.hpp"

#include <memory>
#include <set>
#include "doors/door_search.hpp"
#include "solve/tour_solver.hpp"

namespace keymaze {

void GraphSolver::solve(const Task& task, Watchdog& watchdog, Result& result) {
    const auto memory = watchdog.memory_scope();
    best_.cost = best_.none;
    best_.actions.clear();
    best_.is_reported = !result.is_relaxed;
    contraction.work = {};
    std::optional<MacroGraph> by_macros;
    const std::optional<LimitReached> limit = within_limits([&] {
        if (Contraction::suits(task) && watchdog.fires(Technique::grid_contraction))
            return search(task, contraction.contract(task, watchdog), result, watchdog);
        search_by_macros(task, by_macros, result, watchdog);
    });

    result.work.cells += by_macros ? by_macros->cells_taken() : contraction.work.cells;
    result.work.tiles += contraction.work.tiles;

    const auto unwatched = watchdog.look_away();
    if (limit && best_.is_found()) flood_.reset(*task_.graph, watchdog);
    if (best_.is_found() && result.wants_route) result.route = route(by_macros);
    if (limit) throw LimitReached(*limit);
    if (best_.is_found()) result.steps = best_.cost;
}

void GraphSolver::search_by_macros(const Task& task, std::optional<MacroGraph>& by_macros, Result& result,
                                   Watchdog& watchdog) {
    const auto search_it = [&] { search(task, by_macros->graph(), result, watchdog); };
    by_macros.emplace(
        task, watchdog,
        watchdog.is_on(Technique::presolve) ? MacroGraph::Mode::trial : MacroGraph::Mode::final);
    if (const std::optional<std::uint64_t> postponed = by_macros->postponed_cells()) {
        watchdog.fires(Technique::presolve);
        const std::optional<Steps> best_before = watchdog.progress.best_steps;
        if (watchdog.within_budget(tuning::trial_work_a_cell * *postponed, search_it)) return;
        // A plan is a list of vertices, so it means nothing on another graph.
        best_.cost = best_.none;
        best_.actions.clear();
        watchdog.progress.best_steps = best_before;
        by_macros.emplace(task, watchdog);
    }
    search_it();
}

void GraphSolver::search(const Task& task, const Graph& graph, Result& result, Watchdog& watchdog) {
    // The next search reuses this one's memory. The heuristic must let go of the watchdog however the search
    // ends.
    const auto memory = watchdog.memory_scope();
    const auto release = [](Heuristic* heuristic) { heuristic->release(); };
    const std::unique_ptr<Heuristic, decltype(release)> releaser(&heuristic_, release);

    task_.reset(task, graph, watchdog);
    if (!task_.is_feasible) return;
    flood_.reset(graph, watchdog);
    heuristic_.reset(task_, flood_, watchdog);
    successors_.reset(task_, heuristic_, flood_, watchdog);
    EventSpace space(task_, heuristic_, successors_, watchdog);

    // Until a route is known, each state floods the whole graph.
    const std::uint64_t states = std::min<std::uint64_t>(short_search, (1 << 22) / (graph.arcs.size() + 1));
    if (!AStar(space, watchdog, best_).advance(states)) search_at_length(space, result, watchdog);
}

/// With keys and doors each event is a step forwards, so a beam soon ends. With switches it may wander for
/// long.
void GraphSolver::search_by_beam(EventSpace& space, std::uint64_t turn, Watchdog& watchdog) {
    if (!watchdog.fires(Technique::beam_search)) return;
    const auto search = [&] { AStar(space, watchdog, best_).beam_search(1 + turn / 256); };
    if (task_.is_simple) return search();
    const std::uint64_t work = tuning::beam_work_a_state * std::max<std::uint64_t>(turn, 256);
    if (!watchdog.within_budget(work, search)) flood_.reset(*task_.graph, watchdog);
}

/// A* takes turns with its helpers. Each helper gets a small share of the work so far, so none can slow it by
/// much.
void GraphSolver::search_at_length(EventSpace& space, Result& result, Watchdog& watchdog) {
    Steps bound = 0;
    const auto ends_early = [&](Effort spent) {
        return result.may_be_beaten = best_.is_found() && best_.cost > bound && result.effort <= spent;
    };
    const auto is_answered = [&] { return best_.cost <= bound || ends_early(Effort::good_route); };
    search_by_beam(space, 0, watchdog);
    if (ends_early(Effort::any_route)) return;

    std::optional<RequiredStops> stops;
    if (task_.walker_count() == 1 && watchdog.is_on(Technique::plan_by_tour))
        stops.emplace(task_, flood_, watchdog);
    const auto try_a_tour = [&](std::uint64_t work_so_far) {
        if (!stops || stops->size() - stops->optional_count() < fewest_tour_stops ||
            stops->size() > tuning::most_tour_stops ||
            (stops->has_precedences() && work_so_far < tuning::work_before_an_ordered_tour &&
             short_search > 0))
            return;
        watchdog.fires(Technique::plan_by_tour);
        bound = plan_by_tour(task_, *stops, successors_, flood_, result.effort, best_, watchdog);
        stops.reset();
    };
    try_a_tour(0);
    if (is_answered()) return;
    heuristic_.strengthen(best_.cost, flood_, watchdog);
    successors_.keep_walks(/*floods_first=*/2 * short_search);

    // Where keys are used up, a beam may run into dead ends, and there may be no route at all. The sets of
    // opened doors are far fewer than the states, and a search of them settles both cases.
    std::optional<Regions> regions;
    std::optional<DoorSearch> doors;
    if (!best_.is_found() && !task_.stocks.empty() && DoorSearch::suits(*task_.source) &&
        watchdog.fires(Technique::plan_by_doors))
        doors.emplace(regions.emplace(*task_.source), watchdog);

    std::optional<AStar<EventSpace>> search;
    std::uint64_t work_before = watchdog.work_done();
    for (std::uint64_t turn = 2 * short_search + 1;; turn += turn / 2 + 1) {
        const std::uint64_t work = watchdog.work_done() - work_before;
        std::optional<DoorOrder> order;
        if (doors && !best_.is_found() && watchdog.within_budget(work, [&] { order = doors->find_win(); })) {
            if (!order) return;
            follow_doors(*regions, *order);
            doors.reset();
        }
        // A test that gives no state to the short search wants the expensive bounds at once.
        const std::uint64_t work_for_landmarks = short_search == 0 ? endless : 3 * work / 2;
        if (heuristic_.improve_landmarks(work_for_landmarks, best_.cost, flood_, watchdog) || !search) {
            successors_.forget();
            search.emplace(space, watchdog, best_);
            work_before = watchdog.work_done() - work;
        }
        try_a_tour(work);
        search_by_beam(space, turn, watchdog);
        if (best_.is_reported && best_.is_found()) watchdog.progress.best_steps = best_.cost;
        if (is_answered() || search->advance(turn)) return;
        if (!best_.is_found() && !doors && result.proves_no_route && result.proves_no_route(work)) return;
    }
}

/// Makes a first plan from an order of doors that is known to win. The plan opens the next door whenever it
/// can, and otherwise fetches the nearest key.
void GraphSolver::follow_doors(const Regions& regions, const DoorOrder& doors) {
    std::vector<std::size_t> turns(regions.door_flags.size(), doors.size());
    for (std::size_t turn = 0; turn < doors.size(); ++turn) turns[doors[turn]] = turn;
    const auto turn_of = [&](VertexId vertex) {
        return turns[*regions.parts[*regions.part_of(task_.graph->places[vertex].node->cell)].door];
    };
    // The order may have doors that the task has left out or made floor.
    std::set<std::size_t> to_come;
    for (VertexId vertex = 0; vertex < task_.graph->terminal_count; ++vertex) {
        if (task_.labels[vertex].is_door() && task_.labels[vertex].marker != GraphTask::no_marker &&
            turn_of(vertex) < doors.size())
            to_come.insert(turn_of(vertex));
    }
    PackedState state = task_.first_state();
    Plan<MacroAction> plan{.cost = 0, .is_reported = best_.is_reported};
    for (;;) {
        const auto rank = [&](const SuccessorGenerator::Option& option) {
            const GraphTask::Label& label = task_.labels[option.action.vertex];
            const bool is_next = label.is_door() && label.marker != GraphTask::no_marker &&
                                 !to_come.empty() && turn_of(option.action.vertex) == *to_come.begin();
            return std::pair(label.ends ? 0 : is_next ? 1 : label.is_door() ? 3 : 2, option.steps);
        };
        const auto options = successors_.options(state, plan.cost, endless, /*skip_repeats=*/false);
        const auto best = std::ranges::min_element(options, {}, rank);
        if (best == options.end() || rank(*best).first == 3) {
            if (to_come.empty()) return;
            to_come.erase(to_come.begin());
            continue;
        }
        if (rank(*best).first == 1) to_come.erase(to_come.begin());
        plan.actions.push_back(best->action);
        plan.cost = best->steps;
        if (task_.apply(state, best->action.walker, best->action.vertex)) break;
    }
    best_ = std::move(plan);
}

Route GraphSolver::route(std::optional<MacroGraph>& by_macros) {
    Route route(task_.walker_count());
    PackedState state = task_.first_state();
    for (const MacroAction action : best_.actions) {
        for (const auto [from, arc] : successors_.walk(state, action)) {
            by_macros ? by_macros->follow(from, *arc, action.walker, route)
                      : route.add_path(action.walker, contraction.path(from, *arc));
        }
        task_.apply(state, action.walker, action.vertex);
    }
    return route;
}

}  // namespace keymaze
