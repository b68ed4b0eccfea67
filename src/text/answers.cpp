#include "keymaze/answer.hpp"

#include "base/strings.hpp"
#include "text/dialect.hpp"

namespace keymaze {
namespace {

std::string opening(const Case& which) {
    return concat(R"({"file":)", json_string(which.file), R"(,"case":)", which.number);
}

std::string number_or_null(std::optional<std::int64_t> number) { return number ? concat(*number) : "null"; }

std::string cell_json(const Maze& maze, Cell cell) {
    const Place place = maze.place(cell);
    return concat(R"({"x":)", place.x, R"(,"y":)", place.y,
                  place.level.empty() ? "" : R"(,"level":)" + json_string(place.level), '}');
}

std::string array_json(const auto& items, const auto& item_json) {
    std::string json;
    for (const auto& item : items) json += (json.empty() ? "" : ",") + item_json(item);
    return '[' + json + ']';
}

}  // namespace

bool is_solved_in_time(const Case& which, const Solution& solution) {
    if (!solution.steps || !which.deadline) return solution.steps.has_value();
    return wording_of(which).must_beat_deadline ? solution.steps < which.deadline
                                                : solution.steps <= which.deadline;
}

std::string answer_line(const Case& which, const Solution& solution) {
    if (solution.status == Status::limit) return std::string(limit_wording);
    Numbers numbers;
    numbers[Slot::case_] = which.number;
    numbers[Slot::steps] = solution.steps;
    numbers[Slot::deadline] = which.deadline;
    const Wording& wording = wording_of(which);
    return (is_solved_in_time(which, solution) ? wording.solved : wording.unsolved).filled(numbers);
}

const std::string& route_line(const Case& which, const Solution& solution) {
    return wording_of(which).writes_lurd && solution.pushes ? solution.lurd : solution.route;
}

std::string to_json(const Case& which, const Solution& solution, bool with_route) {
    std::string json = concat(opening(which), R"(,"status":")", name_of(solution.status), R"(","steps":)",
                              number_or_null(solution.steps));
    if (solution.status == Status::limit) json += concat(R"(,"lower_bound":)", solution.lower_bound);
    if (solution.best_steps) json += concat(R"(,"best_steps":)", *solution.best_steps);
    if (which.deadline) {
        const std::string_view in_time = solution.status == Status::limit     ? "null"
                                         : is_solved_in_time(which, solution) ? "true"
                                                                              : "false";
        json += concat(R"(,"deadline":)", *which.deadline, R"(,"in_time":)", in_time);
    }
    if (with_route)
        json += R"(,"route":)" +
                (solution.route.empty() && solution.steps != 0 ? "null" : '"' + solution.route + '"');
    if (with_route && !which.maze.crates().empty())
        json += concat(R"(,"pushes":)", number_or_null(solution.pushes), R"(,"lurd":)",
                       solution.pushes ? '"' + solution.lurd + '"' : "null");
    return json + '}';
}

std::string to_json(const Case& which, const Report& report) {
    const Maze& maze = which.maze;
    const auto finding_json = [&](const Finding& finding) {
        return concat(R"({"type":")", finding.type, R"(","severity":")", name_of(finding.severity),
                      R"(","message":)", json_string(finding.message), R"(,"cells":)",
                      array_json(finding.cells, [&](Cell cell) { return cell_json(maze, cell); }),
                      finding.route.empty() ? "" : R"(,"route":)" + json_string(finding.route), '}');
    };
    const std::string_view finishable = !report.finishable ? "null" : *report.finishable ? "true" : "false";
    const std::string softlock = report.softlock
                                     ? concat(R"({"route":")", report.softlock->route, R"(","door":)",
                                              cell_json(maze, report.softlock->door), R"(,"cell":)",
                                              cell_json(maze, report.softlock->cell), '}')
                                     : "null";
    return concat(opening(which), R"(,"finishable":)", finishable, R"(,"steps":)",
                  number_or_null(report.steps), R"(,"softlock":)", softlock, R"(,"findings":)",
                  array_json(report.findings, finding_json), R"(,"decided":)",
                  report.is_decided ? "true" : "false", R"(,"read":)", reading_json(maze), '}');
}

std::string summary_line(const Repairs& repairs) {
    const std::string size =
        repairs.repairs.empty() ? "" : counted(std::ssize(repairs.repairs[0].edits), "edit");
    switch (repairs.status) {
        case RepairStatus::sound: return "it needs no repair";
        case RepairStatus::repaired: return concat("it can be mended by ", size, ", and no fewer");
        case RepairStatus::none:
            return repairs.lower_bound > max_cells
                       ? "no such edits mend it"
                       : "no repair has at most " + counted(repairs.lower_bound - 1, "edit");
        case RepairStatus::limit: break;
    }
    if (repairs.lower_bound == 0) return "a limit was reached before it was known whether it needs a repair";
    return concat("a limit was reached; a repair takes at least ", counted(repairs.lower_bound, "edit"),
                  size.empty() ? "" : ", and the best that was found has " + size);
}

std::string to_json(const Case& which, const Repairs& repairs) {
    const auto edit_json = [&](const Edit& edit) {
        return concat(R"({"edit":")", name_of(edit.edit), R"(","cell":)", cell_json(which.maze, edit.cell),
                      edit.to ? R"(,"to":)" + cell_json(which.maze, *edit.to) : "",
                      edit.kind ? R"(,"kind":)" + json_string(*edit.kind) : "", '}');
    };
    const auto repair_json = [&](const Repair& one) {
        return concat(R"({"edits":)", array_json(one.edits, edit_json), R"(,"steps":)",
                      number_or_null(one.steps), R"(,"advice":)", json_string(one.advice),
                      one.rows.empty() ? "" : R"(,"rows":)" + array_json(one.rows, json_string), '}');
    };
    return concat(
        opening(which), R"(,"status":")", name_of(repairs.status), R"(","least":)",
        repairs.least ? "true" : "false",
        repairs.status == RepairStatus::limit ? concat(R"(,"lower_bound":)", repairs.lower_bound) : "",
        R"(,"repairs":)", array_json(repairs.repairs, repair_json), '}');
}

std::string to_json(const Case& which, const Measures& measures, const std::vector<Measure>& only) {
    std::string json = opening(which);
    std::vector<std::string_view> unproved;
    for (std::size_t number = 0; number < names<Measure>.size(); ++number) {
        const auto one = static_cast<Measure>(number);
        if (!only.empty() && std::ranges::count(only, one) == 0) continue;
        const std::int64_t value = measures[one];
        json += concat(",\"", name_of(one), "\":",
                       value < 0                  ? "null"
                       : one != Measure::softlock ? concat(value)
                       : value > 0                ? "true"
                                                  : "false");
        if (value == Measures::unproved) unproved.push_back(name_of(one));
    }
    return concat(json, unproved.empty() ? "" : R"(,"unproved":)" + array_json(unproved, json_string), '}');
}

}  // namespace keymaze
