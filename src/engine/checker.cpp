#include <algorithm>

#include "base/strings.hpp"
#include "engine/checker.hpp"
#include "engine/engine.hpp"
#include "explain/findings.hpp"
#include "mechanics/compile.hpp"
#include "reduce/reduce.hpp"
#include "replay/playthrough.hpp"
#include "verify/state_graph.hpp"

namespace keymaze {
namespace {

/// No legend can make a level pass that cannot be finished: one of its errors always stays.
void apply_severities(const Reading& reading, Report& report) {
    std::vector<Finding> findings;
    for (Finding finding : report.findings) {
        const auto stated = reading.severities.find(finding.type);
        if (stated != reading.severities.end() && !stated->second) continue;
        if (stated != reading.severities.end()) finding.severity = *stated->second;
        findings.push_back(std::move(finding));
    }
    const auto cause = std::ranges::find(report.findings, Severity::error, &Finding::severity);
    if (report.finishable == false && cause != report.findings.end() &&
        std::ranges::count(findings, Severity::error, &Finding::severity) == 0) {
        std::erase_if(findings, [&](const Finding& finding) { return finding.message == cause->message; });
        findings.push_back(*cause);
    }
    report.findings = std::move(findings);
    report.findings.insert(report.findings.end(), reading.doubts.begin(), reading.doubts.end());
}

void note_limit(Report& report, LimitReached limit, std::string_view question) {
    report.out_of_memory = limit.by_memory;
    const auto first_warning = std::ranges::find_if(
        report.findings, [](const Finding& finding) { return finding.severity != Severity::error; });
    report.findings.insert(first_warning, {"limit", Severity::warning,
                                           concat("the ", limit.by_memory ? "memory" : "time",
                                                  " limit was reached before it was known ", question)});
}

Finding unexplained_failure(const Rules& rules) {
    const bool has_targets = asks_for_crates(rules.maze.goal) && !rules.maze.targets.empty();
    Finding finding{"dead-end", Severity::error,
                    has_targets
                        ? "no order of pushes meets the goal, though each target can be reached by a crate"
                        : "no route meets the goal"};
    for (const Target& target :
         std::span(rules.maze.targets).first(has_targets ? rules.maze.targets.size() : 0))
        finding.cells.push_back(target.cell);
    for (const Feature& feature : rules.maze.features) {
        const Purpose purpose = rules.purpose(feature);
        if (purpose.ends || (purpose.gives & rules.wanted)) finding.cells.push_back(feature.cell);
    }
    return finding;
}

Softlock softlock_of(const Rules& rules, Route route) {
    Playthrough game(rules);
    int walker = 0;
    game.play(route.text(), [&](const Step& step) { walker = step.walker; });
    return {std::move(route).text(), game.cell_of(walker), game.cell_of(walker)};
}

Report verdicts_by(const Rules& rules, Verifier& verifier, Planner& planner, Watchdog& watchdog) {
    const auto hidden = watchdog.hide_bounds();

    Report report;
    const std::optional<LimitReached> limit = within_limits([&] {
        watchdog.progress.finishable = report.finishable = verifier.can_finish();
        if (std::optional<Route> trap = *report.finishable ? verifier.find_trap() : std::nullopt)
            report.softlock = softlock_of(rules, std::move(*trap));
    });
    report.is_decided = !limit;
    explain(rules, verifier, planner, watchdog, report);
    // The verdict stands on its own. It must reach the user even if no explanation was found for it.
    if (report.finishable == false &&
        std::ranges::count(report.findings, Severity::error, &Finding::severity) == 0)
        report.findings.push_back(unexplained_failure(rules));
    apply_severities(rules.maze.reading, report);
    std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
    if (limit)
        note_limit(
            report, *limit,
            report.finishable ? "whether a player can get stuck" : "whether the level can be finished");
    return report;
}

void compare_with_par(const Reading& reading, Report& report) {
    if (!reading.par || !report.steps || std::abs(*reading.par - *report.steps) == reading.par_slack) return;
    const auto stated = reading.severities.find("par");
    const std::optional<Severity> severity =
        stated != reading.severities.end() ? stated->second : Severity::warning;
    if (!severity) return;
    report.findings.push_back(
        {"par", *severity,
         concat("the map's par is ", *reading.par, ", but the shortest route takes ",
                counted(*report.steps, "step"),
                reading.par_slack == 0 ? "" : concat(", and the two are to differ by ", reading.par_slack))});
    std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
}

}  // namespace

Report check_level(const Maze& maze, const Limits& limits, Solver& solver,
                   const std::function<bool(const Report&)>& on_verdicts) {
    const Rules rules(maze.data());
    Engine& engine = solver.engine();
    Watchdog watchdog(limits, &engine.techniques);
    Verifier verifier(compile(rules), engine.planner, watchdog);
    Report report = verdicts_by(rules, verifier, engine.planner, watchdog);
    if (!report.is_decided || !*report.finishable || !on_verdicts(report)) return report;
    report.steps = maze.data().count == Count::pushes && maze.crates().empty() ? 0 : verifier.least_steps();
    if (!report.steps) {
        watchdog.progress = {.finishable = true};
        const Solution solution = engine.solve(verifier.reduced(), /*wants_route=*/false, watchdog);
        assert(solution.status != Status::unsolvable);
        report.steps = solution.steps;
        if (solution.status == Status::limit)
            note_limit(report, {solution.out_of_memory}, "how few steps the level takes");
    }
    compare_with_par(maze.data().reading, report);
    return report;
}

Report with_all_traps(const Maze& maze, Report report, const Limits& limits) {
    const auto known = std::ranges::find(report.findings, "soft-lock", &Finding::type);
    if (known == report.findings.end()) return report;
    const Rules rules(maze.data());
    Watchdog watchdog(limits);
    const auto hidden = watchdog.hide_bounds();
    std::vector<Finding> traps;
    const std::optional<LimitReached> limit = within_limits([&] {
        Task task = compile(rules);
        reduce_by_relevance(task, watchdog);
        const RelaxedReach reach(task, task.first_state(), watchdog);
        for (auto& [index, route] : all_traps(task, watchdog)) {
            watchdog.spend(10 * task.open().end());
            Finding& trap = traps.emplace_back(explain_trap(rules, task, reach, route.text()));
            const Cell cell = task.open().cell(index);
            std::erase(trap.cells, cell);
            trap.cells.insert(trap.cells.begin(), cell);
            trap.severity = known->severity;
            trap.route = std::move(route).text();
        }
    });
    if (!traps.empty()) report.findings.insert(report.findings.erase(known), traps.begin(), traps.end());
    if (limit) note_limit(report, *limit, "where all the traps are");
    return report;
}

bool can_finish(const Maze& maze, const Limits& limits) {
    Watchdog watchdog(limits);
    Planner planner(best_kernels());
    bool has_route = false;
    const auto limit = within_limits(
        [&] { has_route = Verifier(compile(Rules(maze.data())), planner, watchdog).can_finish(); });
    if (limit)
        throw Error(concat("the ", limit->by_memory ? "memory" : "time",
                           " limit was reached before it was known whether a maze has a route"));
    return has_route;
}

Report check(const Maze& maze, const Limits& limits, Solver& solver) {
    return check_level(maze, limits, solver, [](const Report&) { return true; });
}

Report check(const Maze& maze, const Limits& limits) {
    Solver solver;
    return check(maze, limits, solver);
}

Report verdicts(const Maze& maze, const Limits& limits) {
    Solver solver;
    return check_level(maze, limits, solver, [](const Report&) { return false; });
}

}  // namespace keymaze
