#include "repair/repair.hpp"

#include "repair/advice.hpp"
#include "repair/edit_search.hpp"
#include "text/kept_symbols.hpp"

namespace keymaze {
namespace {

std::vector<EditSort> sorts_of(const RepairOptions& options) {
    std::vector<EditSort> sorts;
    for (std::size_t number = 0; number < names<EditSort>.size(); ++number) {
        const auto sort = static_cast<EditSort>(number);
        if (options.edits.empty() || std::ranges::count(options.edits, sort) > 0) sorts.push_back(sort);
    }
    return sorts;
}

bool are_traps_errors(const Reading& reading) {
    const auto stated = reading.severities.find("soft-lock");
    return stated == reading.severities.end() || stated->second == Severity::error;
}

}  // namespace

Repairs repair(const Maze& maze, const RepairOptions& options, Engine& engine) {
    using namespace mending;
    constexpr int usual_most = 3, wanted = 3;
    if (options.most.value_or(0) < 0) throw Error("the most edits cannot be negative");
    if (options.steps && options.steps->least > options.steps->most)
        throw Error("the range of steps is empty");
    const std::vector<EditSort> sorts = sorts_of(options);
    const std::int64_t most =
        options.most.value_or(sorts == std::vector{EditSort::open} ? max_cells : usual_most);

    Watchdog watchdog(options.limits, &engine.techniques);
    const auto hidden = watchdog.hide_bounds();
    Examiner examiner({are_traps_errors(maze.data().reading), options.steps}, engine, watchdog);
    Repairs result{.rows = rows_after(maze.data(), {}, maze.data())};
    bool is_sound = false;
    std::optional<LimitReached> limit = within_limits([&] { is_sound = !examiner.fault_of(maze, false); });
    result.status = limit ? RepairStatus::limit : RepairStatus::sound;
    result.least = is_sound;
    result.out_of_memory = limit && limit->by_memory;
    if (is_sound || limit) return result;

    const EditSpace space(maze.data());
    EditSearch search(space, examiner, watchdog, sorts, wanted);
    limit = within_limits([&] { search.run(most); });
    for (const auto& [changes, mended] : search.found) {
        Repair& one = result.repairs.emplace_back(Repair{mended});
        for (const Change& change : changes) one.edits.push_back(space.edit_of(change));
        within_limits([&, &level = mended] { one.steps = examiner.solve(level, false).steps; });
        one.advice = advice_for(maze, one, search.regions_are_exact());
        one.rows = rows_after(maze.data(), one.edits, mended.data());
    }
    std::ranges::stable_sort(result.repairs, [](const Repair& one, const Repair& other) {
        return std::ranges::lexicographical_compare(one.edits, other.edits, {}, &Edit::edit, &Edit::edit);
    });
    result.lower_bound = search.lower_bound;
    result.least = !result.repairs.empty() && std::ssize(result.repairs[0].edits) == search.lower_bound;
    result.status = result.least ? RepairStatus::repaired : limit ? RepairStatus::limit : RepairStatus::none;
    result.out_of_memory = result.status == RepairStatus::limit && limit->by_memory;
    return result;
}

Repairs repair(const Maze& maze, const RepairOptions& options) {
    Engine engine;
    return repair(maze, options, engine);
}

}  // namespace keymaze
