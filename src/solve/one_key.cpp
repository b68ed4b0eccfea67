#include "solve/one_key.hpp"

#include <algorithm>
#include <limits>

namespace keymaze {
namespace {

constexpr int from_start = 0, from_exits = 1;
constexpr std::uint32_t unknown = std::numeric_limits<std::uint32_t>::max();
constexpr std::int64_t never = std::int64_t{1} << 40;

/// What each kernel may spend before the next one is likely to finish sooner. 0 passes over it.
struct Budgets {
    std::uint64_t rectangles;    ///< In units of their work.
    std::uint64_t steps_a_tile;  ///< For tile waves, on each tile that they touch.
};

Budgets budgets_for(const BitGrid& open, bool is_lattice) {
    const std::size_t cells = open.stride() * open.height();
    const bool is_fine_grained = estimate_rectangles(open) > cells / 16;
    if (is_fine_grained) return {0, is_lattice ? 0 : TileWaves::usual_steps_a_tile};
    return {64 + cells / 48, TileWaves::usual_steps_a_tile};
}

}  // namespace

bool is_one_key_task(const Task& task) {
    const Properties& properties = task.properties;
    return task.is_plain_keys_and_doors() && task.walkers() == 1 && properties.spent == 0 &&
           count_bits(properties.read | properties.raised) <= 1;
}

void pose_one_key_problem(const Task& task, OneKeyProblem& problem) {
    assert(is_one_key_task(task));
    problem.reset(task.open());
    problem.start = task.open().cell(task.starts[0]);
    for (const Node& node : task.nodes) {
        const NodeProperties& known = task.properties_of(node);
        problem.add(task.open().cell(node.cell), known.gives != 0, known.needs != 0,
                    task.goal ? known.gives != 0 : known.wins);
    }
}

void OneKeySolver::solve(Watchdog& watchdog, Result& result) {
    const BitGrid& open = *problem.open;
    const bool want_route = result.wants_route;

    if (problem.waypoints.empty() || problem.exits.empty()) return;

    const std::optional<Lattice> lattice = tuning.use_lattice ? find_lattice(open) : std::nullopt;
    const Budgets usual = budgets_for(open, lattice.has_value());
    const Budgets budgets{tuning.rectangle_budget.value_or(usual.rectangles),
                          tuning.steps_a_tile.value_or(TileWaves::fits(open) ? usual.steps_a_tile : 0)};
    if (budgets.rectangles > 0 && RectangleSearch::fits(open)) {
        if (cross_rectangles(budgets.rectangles, watchdog, result)) return;
    }
    if (budgets.steps_a_tile > 0) {
        tiles_.reset(open, 2, want_route);
        const auto front_is_broad = [&] { return tiles_.front_is_broad(budgets.steps_a_tile); };
        const bool finished = meet_at_waypoints(tiles_, front_is_broad, watchdog, result);
        result.work.tiles += tiles_.tile_steps();
        if (finished) return;
    }
    cells_.reset(open, 2, lattice, want_route);
    meet_at_waypoints(cells_, [] { return true; }, watchdog, result);
    result.work.cells += cells_.cells_taken();
}

bool OneKeySolver::cross_rectangles(std::uint64_t budget, Watchdog& watchdog, Result& result) {
    using End = RectangleSearch::Outcome;
    constexpr std::uint64_t work_between_checks = 1024, nanoseconds_each = 16;
    rectangles_.reset(problem);
    for (;;) {
        const End outcome = rectangles_.advance(std::min(budget, rectangles_.work() + work_between_checks));
        result.work.rectangles = rectangles_.rectangles_crossed();
        if (outcome == End::solved) {
            result.steps = rectangles_.bound();
            if (result.wants_route) result.route.emplace().add_path(0, rectangles_.route());
        }
        if (outcome != End::unfinished) return true;
        if (rectangles_.work() > budget) return false;
        watchdog.progress.lower_bound = rectangles_.bound();
        watchdog.spend(work_between_checks * nanoseconds_each);
    }
}

void OneKeySolver::launch(auto& waves, bool want_route) {
    for (const Cell cell : problem.shut) waves.shut(from_start, cell);
    legs_.clear();
    for (const auto [cell, is_key] : problem.waypoints) {
        waves.watch(from_start, cell, legs_.size());
        if (is_key) waves.watch(from_exits, cell, legs_.size());
        legs_.push_back({unknown, is_key ? unknown : 0});
    }
    if (want_route) crossings_.resize(legs_.size());
    sources_.assign({{from_start, problem.start}});
    for (const Cell cell : problem.exits) sources_.push_back({from_exits, cell});
    waves.launch(sources_);
}

/// A shortest route is a shortest way to some waypoint without the key, then from there to an exit with it.
bool OneKeySolver::meet_at_waypoints(auto& waves, const auto& is_worthwhile, Watchdog& watchdog,
                                     Result& result) {
    const bool want_route = result.wants_route;
    launch(waves, want_route);
    std::int64_t best = never;
    std::uint32_t best_waypoint = 0;
    do {
        if (!is_worthwhile()) return false;
        // Looking over the waypoints and the queue must not cost more than the search in between.
        const std::size_t count = std::max(tuning.work_between_checks, 4 * (legs_.size() + waves.queued()));
        for (const Arrival& arrival : waves.advance(count)) {
            Legs& legs = legs_[arrival.id];
            if (legs[arrival.layer] != unknown) continue;
            legs[arrival.layer] = arrival.steps;
            if (want_route) crossings_[arrival.id][arrival.layer] = arrival.crossing;
            if (legs[1 - arrival.layer] == unknown || legs[0] + legs[1] >= best) continue;
            best = legs[0] + legs[1];
            best_waypoint = arrival.id;
        }
        retire_useless_waves(waves, best);
        watchdog.progress.lower_bound =
            std::max(watchdog.progress.lower_bound, std::min(best, waves.radius()));
        watchdog.spend(2 * count);
    } while (waves.queued() > 0);

    if (best == never) return true;
    result.steps = best;
    if (!want_route) return true;
    const auto path_back = [&](int layer) {
        return waves.path_back({layer, best_waypoint, legs_[best_waypoint][layer],
                                problem.waypoints[best_waypoint].cell, crossings_[best_waypoint][layer]});
    };
    result.route.emplace().add_path(0, reversed(path_back(from_start)));
    if (problem.waypoints[best_waypoint].is_key) result.route->add_path(0, path_back(from_exits));
    return true;
}

/// A waypoint that a wave has not met is at least as far as the wave has spread, and as its Manhattan
/// distance. A wave is retired only when each waypoint that it has not met is ruled out, so those stay ruled
/// out.
void OneKeySolver::retire_useless_waves(auto& waves, std::int64_t best) {
    const std::array<bool, 2> spreading{waves.is_spreading(from_start), waves.is_spreading(from_exits)};
    std::array<bool, 2> useful{};
    for (std::size_t id = 0; id < legs_.size(); ++id) {
        const Cell cell = problem.waypoints[id].cell;
        const auto at_least = [&](int layer, std::int64_t straight) -> std::int64_t {
            if (legs_[id][layer] != unknown) return legs_[id][layer];
            return spreading[layer] ? std::max(waves.radius(), straight) : never;
        };
        const std::int64_t to_exit = problem.exits.size() == 1 ? manhattan(cell, problem.exits.front()) : 0;
        if (at_least(from_start, manhattan(problem.start, cell)) + at_least(from_exits, to_exit) >= best)
            continue;
        for (const int layer : {from_start, from_exits}) useful[layer] |= legs_[id][layer] == unknown;
    }
    for (const int layer : {from_start, from_exits}) {
        if (spreading[layer] && !useful[layer]) waves.retire(layer);
    }
}

}  // namespace keymaze
