#include <algorithm>

#include "analysis/checker.hpp"
#include "analysis/door_analysis.hpp"
#include "analysis/state_analysis.hpp"
#include "base/strings.hpp"
#include "solve/engine.hpp"

namespace keymaze {
namespace {

/// No legend can make a level pass that cannot be finished: one of its errors always stays.
void heed(const Reading& reading, Report& report) {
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

void note_limit(Report& report, LimitReached limit, std::string_view unknown) {
    report.out_of_memory = limit.by_memory;
    const auto first_warning = std::ranges::find_if(
        report.findings, [](const Finding& finding) { return finding.severity != Severity::error; });
    report.findings.insert(first_warning, {"limit", Severity::warning,
                                           concat("the ", limit.by_memory ? "memory" : "time",
                                                  " limit was reached before it was known ", unknown)});
}

Finding unexplained_failure(const Rules& rules) {
    Finding finding{"dead-end", Severity::error, "no route meets the goal"};
    for (const Feature& feature : rules.maze.features) {
        const Effect effect = rules.effect(feature);
        if (effect.ends || (effect.gives & rules.wanted)) finding.cells.push_back(feature.cell);
    }
    return finding;
}

template <class Analysis>
Report verdicts_by(const Rules& rules, Watchdog& watchdog) {
    const auto hidden = watchdog.hide_bounds();
    Analysis analysis(rules, watchdog);
    Report report;
    const std::optional<LimitReached> limit = within_limits([&] {
        watchdog.progress.finishable = report.finishable = analysis.can_finish();
        if (std::optional<Trap> trap = *report.finishable ? analysis.find_trap() : std::nullopt)
            report.softlock = {std::move(trap->route).text(), trap->end, trap->end};
    });
    report.is_decided = !limit;
    analysis.explain(report);
    // The verdict stands on its own. It must reach the user even if no explanation was found for it.
    if (report.finishable == false &&
        std::ranges::count(report.findings, Severity::error, &Finding::severity) == 0)
        report.findings.push_back(unexplained_failure(rules));
    heed(rules.maze.reading, report);
    std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
    if (limit)
        note_limit(
            report, *limit,
            report.finishable ? "whether a player can get stuck" : "whether the level can be finished");
    return report;
}

}  // namespace

Report check_level(const Maze& maze, const Limits& limits, Solver& solver,
                   const std::function<bool(const Report&)>& on_verdicts) {
    const Rules rules(maze.data(), solver.engine().trusted);
    Watchdog watchdog(limits);
    Report report = rules.traits.has(DoorAnalysis::needs) ? verdicts_by<DoorAnalysis>(rules, watchdog)
                                                          : verdicts_by<StateAnalysis>(rules, watchdog);
    if (!report.is_decided || !*report.finishable || !on_verdicts(report)) return report;
    watchdog.progress = {.finishable = true};
    const Solution solution = solver.engine().solve(rules, /*want_route=*/false, Method::automatic, watchdog);
    assert(solution.status != Status::unsolvable);
    report.steps = solution.steps;
    if (solution.status == Status::limit)
        note_limit(report, {solution.out_of_memory}, "how few steps the level takes");
    return report;
}

bool can_finish(const Maze& maze) {
    const Rules rules(maze.data());
    const Limits no_limits;
    Watchdog watchdog(no_limits);
    return rules.traits.has(DoorAnalysis::needs) ? DoorAnalysis(rules, watchdog).can_finish()
                                                 : StateAnalysis(rules, watchdog).can_finish();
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
