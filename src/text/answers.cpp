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
                      array_json(finding.cells, [&](Cell cell) { return cell_json(maze, cell); }), '}');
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

}  // namespace keymaze
