#include "solve/planner.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "reduce/reduce.hpp"
#include "solve/crate_zones.hpp"
#include "solve/decoupled_search.hpp"
#include "solve/dense_search.hpp"
#include "solve/fallback.hpp"
#include "solve/layered_search.hpp"
#include "solve/plain_search.hpp"
#include "solve/sokoban_solver.hpp"
#include "solve/state_space_relaxation.hpp"

namespace keymaze {
namespace {

/// One call of the planner.
struct Query {
    Planner& planner;
    Task& task;
    Watchdog& watchdog;
    Result& result;
    Fallback* fallback = nullptr;
    bool has_tried_layers = false;
};

bool awaits_reduction(const Query& query) {
    return !query.task.is_reduced && !needs_no_reduction(query.task);
}

/// Whether a few copies of the grid may cost less than a flood from each node. The dense search finds out.
bool suits_layers(const Query& query) {
    const Task& task = query.task;
    const Properties& properties = task.properties;
    if (task.walkers() > 1 || task.has_diagonals || query.has_tried_layers || Contraction::suits(task))
        return false;
    const bool has_many_layers = properties.spent != 0 || count_bits(properties.read) > tuning::few_flags;
    const bool has_cheap_floods = properties.guarded_nodes * task.open().end() < tuning::most_flooded_cells;
    return !properties.is_keys_and_doors || properties.has_slides || !has_many_layers || !has_cheap_floods;
}

bool suits_layers_before_reduction(const Query& query) {
    const Task& task = query.task;
    if (!awaits_reduction(query) || task.open().end() < tuning::large_grid ||
        task.properties.single_use_cells > 0 || !suits_layers(query))
        return false;
    std::uint64_t odd_cells = std::ranges::count(task.properties.nodes, false, &NodeProperties::is_simple);
    for (const auto& stops : task.hubs) odd_cells += stops.size();
    for (Index cell = 0; task.passages && cell < task.passages->size() && odd_cells < tuning::many_odd_cells;
         ++cell)
        odd_cells += !task.passage(cell).is_plain();
    return odd_cells >= tuning::many_odd_cells;
}

/// Whether a plain search may well end before a graph could be built: an exit is within a quarter of the side
/// of the grid, or the grid is small and crowded.
bool suits_presolve(const Query& query) {
    const Task& task = query.task;
    const std::uint64_t cells = task.open().end();
    if (!Contraction::suits(task) || task.walkers() > 1 || task.goal ||
        cells < tuning::least_presolved_cells || count_bits(task.properties.read) < 2)
        return false;
    bool is_promising = task.nodes.size() >= tuning::crowded_nodes && cells <= tuning::crowded_cells;
    for (const Node& node : task.nodes) {
        if (!task.properties_of(node).wins) continue;
        if (count_bits(task.properties_of(node).needs) > 1) return false;
        const std::uint64_t steps = manhattan(task.open().cell(node.cell), task.open().cell(task.starts[0]));
        is_promising |= steps * steps <= cells / 16;
    }
    return is_promising;
}

bool is_scripted(const Query& query) { return query.task.is_scripted(); }

bool suits_layered_search(const Query& query) {
    return query.task.crates.is_empty() && query.task.walkers() == 1 &&
           (is_scripted(query) || query.task.has_diagonals) &&
           query.task.properties.single_use_cells <= tuning::few_flags;
}

// Each of these is true if it has settled the query.

/// The next search may do with less memory.
bool unless_out_of_memory(const auto& search) {
    bool is_settled = false;
    const auto limit = within_limits([&] { is_settled = search(); });
    if (limit && !limit->by_memory) throw LimitReached(*limit);
    return is_settled;
}

bool by_layers_within(Query& query, std::uint64_t budget) {
    return unless_out_of_memory(
        [&] { return DenseSearch(query.task, query.watchdog, query.result).solve(budget); });
}

bool by_layers(Query& query) {
    query.has_tried_layers = true;
    return by_layers_within(query, ~std::uint64_t{0});
}

bool by_reducing_scripts(Query& query) {
    reduce_scripts(query.task, query.watchdog);
    return false;
}

/// A task with no scripts can still go to a graph, which is the quicker unless the layers are few.
bool by_layered_search(Query& query) {
    const std::uint64_t most_layers = is_scripted(query) ? endless : tuning::free_layers;
    return unless_out_of_memory(
        [&] { return LayeredSearch(query.task, query.watchdog, query.result).solve(most_layers); });
}

bool by_single_states(Query& query) {
    if (!RelaxedReach(query.task, query.task.first_state(), query.watchdog).can_win()) return true;
    std::optional<Route> route = cheapest_win(query.task, query.watchdog);
    if (route) query.result.steps = route->cost();
    if (query.result.wants_route) query.result.route = std::move(route);
    return true;
}

bool by_sokoban(Query& query) {
    solve_sokoban(query.task, query.watchdog, query.result);
    return true;
}

/// To price every layout of a zone can take far longer than a short route does to find, so a plain search
/// goes first.
bool by_zones(Query& query) {
    std::vector<BitGrid> zones = crate_zones(query.task);
    if (zones.empty()) return false;
    if (query.planner.tries_whole_states &&
        query.watchdog.within_budget(tuning::work_before_decoupling, [&] { by_single_states(query); }))
        return true;
    return unless_out_of_memory([&] {
        DecoupledSearch search(query.task, std::move(zones), query.watchdog);
        query.result.steps = search.solve(query.task.first_state());
        if (query.result.steps && query.result.wants_route) query.result.route = search.route();
        return true;
    });
}

bool by_reduction(Query& query) {
    reduce_by_relevance(query.task, query.watchdog);
    if (needs_no_reduction(query.task)) return false;
    const RelaxedReach reach(query.task, query.task.first_state(), query.watchdog);
    if (reach.can_win()) reduce(query.task, reach, query.watchdog);
    return !reach.can_win();
}

bool by_kernels(Query& query) {
    pose_one_key_problem(query.task, query.planner.one_key.problem);
    query.planner.one_key.solve(query.watchdog, query.result);
    return true;
}

bool by_presolve(Query& query) {
    const std::uint64_t cells = query.task.open().end(), floods = query.task.properties.guarded_nodes * cells;
    return by_layers_within(query, std::max(cells, std::min(floods / 2, tuning::presolved_cells)));
}

bool by_relaxation(Query& query) {
    relax_and_refine(query.task, query.watchdog, query.result, [&](Task& relaxed, Result& result) {
        query.planner.solve(relaxed, query.watchdog, result);
    });
    return true;
}

bool by_graph(Query& query) {
    if (query.fallback != nullptr && query.task.open().end() >= tuning::least_cells_for_greed &&
        query.task.properties.guarded_nodes >= tuning::least_nodes_for_greed)
        query.fallback->try_greedily();
    std::optional<Task> shadowed;
    if (std::ranges::any_of(query.task.properties.nodes, &NodeProperties::writes_arbitrary) &&
        query.watchdog.is_on(Technique::shadow_flags) && add_shadow_flags(shadowed.emplace(query.task)))
        query.watchdog.fires(Technique::shadow_flags);
    query.planner.graph.solve(shadowed ? *shadowed : query.task, query.watchdog, query.result);
    return true;
}

struct Strategy {
    std::string_view name;
    std::optional<Technique> technique;
    bool (*suits)(const Query&);
    bool (*settles)(Query&);
};

/// In the order in which they are tried. Any of them is exact on a task that it suits, and the last suits
/// all.
constexpr Strategy strategies[] = {
    {"sokoban", Technique::sokoban_solver, [](const Query& query) { return is_plain_sokoban(query.task); },
     by_sokoban},
    {"zones", Technique::decoupled_search,
     [](const Query& query) { return query.task.crates.pieces.size() > 1; }, by_zones},
    {"scripts", {}, is_scripted, by_reducing_scripts},
    {"layers", Technique::layered_search, suits_layered_search, by_layered_search},
    {"states", {}, is_scripted, by_single_states},
    {"dense", Technique::dense_search, suits_layers_before_reduction, by_layers},
    {"reduce", {}, awaits_reduction, by_reduction},
    {"one-key", Technique::one_key_kernels, [](const Query& query) { return is_one_key_task(query.task); },
     by_kernels},
    {"presolve", Technique::presolve, suits_presolve, by_presolve},
    {"relax", Technique::state_space_relaxation,
     [](const Query& query) { return !query.result.is_relaxed && can_be_relaxed(query.task); },
     by_relaxation},
    {"dense", Technique::dense_search, suits_layers, by_layers},
    {"graph", {}, [](const Query&) { return true; }, by_graph},
};

}  // namespace

void Planner::solve(Task& task, Watchdog& watchdog, Result& result) {
    if (task.meets_goal(task.first_state())) {
        result.steps = 0;
        if (result.wants_route) result.route.emplace();
        return;
    }

    Query query{*this, task, watchdog, result};
    const auto search = [&] {
        for (const Strategy& strategy : strategies) {
            if (!strategy.suits(query) || (strategy.technique && !watchdog.fires(*strategy.technique)))
                continue;
            result.note_solver(strategy.name);
            if (strategy.settles(query)) return;
        }
    };
    if (result.is_relaxed || result.effort != Effort::least || !task.crates.is_empty()) return search();

    Fallback fallback(task, watchdog);
    query.fallback = &fallback;
    result.proves_no_route = [&](std::uint64_t work) { return fallback.proves_no_route(work); };
    const std::optional<LimitReached> limit = within_limits(search);
    result.proves_no_route = nullptr;
    if (!limit) return;
    if (fallback.route && result.wants_route &&
        (!result.route || fallback.route->cost() < result.route->cost()))
        result.route = std::move(fallback.route);
    throw LimitReached(*limit);
}

}  // namespace keymaze
