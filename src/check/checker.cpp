#include "check/checker.hpp"

#include <algorithm>

#include "check/findings.hpp"
#include "check/trap_route.hpp"
#include "solve/doors/door_search.hpp"

namespace keymaze {
namespace {

/// The shortest of the routes into a few of the traps that take the fewest doors.
std::optional<Softlock> softlock_of(const Maze& maze, const Regions& regions, DoorSearch& search,
                                    Watchdog& watchdog) {
    constexpr std::size_t traps_to_compare = 16;
    std::optional<Softlock> shortest;
    for (const std::vector<std::uint32_t>& doors : search.find_traps(traps_to_compare)) {
        Softlock softlock = walk_into_trap(maze, regions, doors, watchdog);
        if (!shortest || softlock.route.size() < shortest->route.size()) shortest = std::move(softlock);
    }
    return shortest;
}

Finding softlock_finding(const Maze& maze, const Softlock& softlock) {
    const std::string door = describe(maze.data(), *maze.feature_at(softlock.door));
    return {"soft-lock",
            Severity::error,
            "a player who spends a key on " + door + " can be left with no way to finish",
            {softlock.door}};
}

Finding limit_finding(std::string_view unknown, bool by_memory) {
    return {
        "limit", Severity::warning,
        concat("the ", by_memory ? "memory" : "time", " limit was reached before it was known ", unknown)};
}

}  // namespace

CheckResult check(const Maze& maze, const Limits& limits, Engine& engine) {
    Watchdog watchdog(limits);
    CheckResult result;
    Report& report = result.report;
    const Regions regions(maze.data());
    Reach reach(regions);
    reach.explore_keeping_keys();

    // A kept key only ever adds to what can be reached, so without spent ones nobody can get stuck.
    if (regions.door_kinds.empty() || !reach.can_finish()) report.finishable = reach.can_finish();
    std::string_view unknown = "whether the level can be finished";
    const auto give_up = [&](bool by_memory) {
        result.out_of_memory = by_memory;
        report.findings.push_back(limit_finding(unknown, by_memory));
    };
    try {
        if (!report.finishable) {
            DoorSearch search(regions, watchdog);
            report.finishable = search.can_finish();
            unknown = "whether a player can get stuck";
            if (*report.finishable) report.softlock = softlock_of(maze, regions, search, watchdog);
        }
        unknown = "how few steps the level takes";
        if (*report.finishable) {
            const Solution solution = engine.solve(maze, /*want_route=*/false, Method::automatic, watchdog);
            report.steps = solution.steps;
            if (solution.status == Status::limit) give_up(solution.out_of_memory);
        }
    } catch (const LimitReached& limit) {
        give_up(limit.by_memory);
    } catch (const std::bad_alloc&) {
        give_up(/*by_memory=*/true);
    }

    if (report.softlock) report.findings.push_back(softlock_finding(maze, *report.softlock));
    explain_reach(regions, reach, report.findings);
    count_spent_keys(regions, /*ran_out=*/report.finishable == false && reach.can_finish(), report.findings);
    find_useless_doors(regions, report.findings);
    std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
    return result;
}

Report check(const Maze& maze, const Limits& limits) {
    Engine engine;
    return check(maze, limits, engine).report;
}

}  // namespace keymaze
