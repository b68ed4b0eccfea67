// The library behind one function, from a request in JSON to its answer. web/src/index.ts makes the requests.
#include <emscripten.h>

#include "board.hpp"
#include "keymaze/array.hpp"
#include "keymaze/generate.hpp"
#include "keymaze/words.hpp"

// clang-format off
EM_JS(void, keymaze_progress, (double seconds, double lower_bound, double best_steps, int finishable), {
    Module.onProgress?.({seconds, lowerBound: lower_bound, bestSteps: best_steps < 0 ? null : best_steps,
                         finishable: finishable < 0 ? null : finishable > 0});
})
// clang-format on

namespace keymaze::web {
namespace {

std::map<int, Case> cases;
int last_handle = 0;
Solver solver;

std::optional<std::string> text(const Json& request, const char* field) {
    return request.contains(field) ? std::optional(request[field].get<std::string>()) : std::nullopt;
}

template <class Enum>
Enum choice(const Json& request, const char* field) {
    return from_name<Enum>(text(request, field).value_or(std::string(names<Enum>[0])), field);
}

template <class Enum>
std::vector<Enum> choices(const Json& request, const char* field) {
    std::vector<Enum> all;
    for (const Json& word : request.value(field, Json::array()))
        all.push_back(from_name<Enum>(word.get<std::string>(), field));
    return all;
}

std::optional<StepRange> step_range(const Json& request) {
    if (!request.contains("steps")) return {};
    return StepRange{request["steps"].at(0), request["steps"].at(1)};
}

ReadOptions read_options(const Json& request) {
    ReadOptions options{.spend_keys = request.value("spendKeys", false), .level = text(request, "level")};
    options.project = text(request, "project");
    options.keeps_symbols = true;
    if (const auto legend = text(request, "legend")) options.legend = Legend::parse(*legend, "legend");
    if (request.contains("goal")) options.goal = choice<Goal>(request, "goal");
    if (request.contains("count")) options.count = choice<Count>(request, "count");
    const auto format = text(request, "format");
    return format ? with_format(*format, options) : options;
}

Limits limits_of(const Json& request) {
    constexpr double most_megabytes = 1024;  // Half of what the module may grow to.
    Limits limits{
        .memory_bytes = static_cast<std::uint64_t>(
            std::clamp(request.value("memoryLimit", most_megabytes), 0.0, most_megabytes) * (1 << 20))};
    if (request.contains("timeLimit"))
        limits.time = std::chrono::duration<double>(request["timeLimit"].get<double>());
    limits.progress = [](const Progress& progress) {
        keymaze_progress(progress.elapsed.count(), static_cast<double>(progress.lower_bound),
                         static_cast<double>(progress.best_steps.value_or(-1)),
                         progress.finishable ? *progress.finishable : -1);
    };
    return limits;
}

Json fault_of(const Error& error) {
    const auto& [file, line, column] = error.where();
    return {{"error", error.what()}, {"file", file}, {"line", line}, {"column", column}};
}

/// Keeps the maze for later calls.
Json facts_of(const Case& which) {
    cases.emplace(++last_handle, which);
    return {{"handle", last_handle},
            {"name", which.maze.name()},
            {"line", which.line},
            {"width", which.maze.width()},
            {"height", which.maze.height()},
            {"goal", name_of(which.maze.goal())},
            {"count", name_of(which.maze.settings().count)},
            {"crates", which.maze.crates().size()},
            {"reading", reading_line(which.maze)},
            {"format", which.format ? Json(name_of(*which.format)) : Json()},
            {"deadline", which.deadline ? Json(*which.deadline) : Json()},
            {"unsolvedAnswer", answer_line(which, {})}};
}

Json read(const Json& request) {
    std::vector<Case> found;
    MazeReader reader(open_file(request.at("file").get<std::string>()), read_options(request));
    while (std::optional<Case> which = reader.next()) found.push_back(std::move(*which));
    Json mazes = Json::array();
    for (const Case& which : found) mazes.push_back(facts_of(which));
    return mazes;
}

/// Each maze of a file, or the fault in it.
Json read_past_faults(const std::filesystem::path& file, const ReadOptions& options) {
    Json mazes = Json::array();
    std::optional<MazeReader> reader;
    for (;;) {
        try {
            if (!reader) reader.emplace(open_file(file), options);
            const std::optional<Case> which = reader->next();
            if (!which) return mazes;
            mazes.push_back(facts_of(*which));
        } catch (const Error& error) {
            mazes.push_back(fault_of(error));
            if (!reader || !reader->skip_bad_maze()) return mazes;
        }
    }
}

Json read_each(const Json& request) {
    const ReadOptions options = read_options(request);
    Json files = Json::array();
    for (const std::filesystem::path name : request.at("names").get<std::vector<std::string>>()) {
        for (const std::filesystem::path& level :
             is_directory(name) ? levels_in(name, options) : std::vector{name}) {
            const std::filesystem::path file = level.lexically_normal();
            files.push_back({{"file", file.string()}, {"mazes", read_past_faults(file, options)}});
        }
    }
    return files;
}

Json solution_of(const Case& which, const Solution& solution) {
    const bool is_limit = solution.status == Status::limit;
    const auto number = [](std::optional<std::int64_t> value) { return value ? Json(*value) : Json(); };
    Json fields = {
        {"status", name_of(solution.status)},
        {"steps", number(solution.steps)},
        {"route", solution.steps || !solution.route.empty() ? Json(solution.route) : Json()},
        {"lowerBound", is_limit ? Json(solution.lower_bound) : Json()},
        {"bestSteps", number(solution.best_steps)},
        {"answer", answer_line(which, solution)},
        {"inTime", which.deadline && !is_limit ? Json(is_solved_in_time(which, solution)) : Json()}};
    if (solution.pushes) fields.update({{"pushes", *solution.pushes}, {"lurd", solution.lurd}});
    return fields;
}

Json report_of(const Case& which, const Report& report) {
    Json json = Json::parse(to_json(which, report));
    for (std::size_t i = 0; i < report.findings.size(); ++i) {
        Json& indices = json["findings"][i]["indices"] = Json::array();
        for (const Cell cell : report.findings[i].cells)
            indices.push_back(cell.y * which.maze.width() + cell.x);
    }
    return json;
}

Json repairs_of(const Case& which, const Json& request) {
    const Repairs found = repair(
        which.maze, {choices<EditSort>(request, "edits"),
                     request.contains("most") ? std::optional(request["most"].get<int>()) : std::nullopt,
                     step_range(request), limits_of(request)});
    Json repairs = Json::parse(to_json(which, found))["repairs"];
    for (std::size_t i = 0; i < found.repairs.size(); ++i) {
        Json& indices = repairs[i]["indices"] = Json::array();
        for (const Edit& edit : found.repairs[i].edits) {
            indices.push_back(edit.cell.y * which.maze.width() + edit.cell.x);
            if (edit.to) indices.push_back(edit.to->y * which.maze.width() + edit.to->x);
        }
    }
    return {{"status", name_of(found.status)},
            {"least", found.least},
            {"summary", summary_line(found)},
            {"lowerBound", found.status == RepairStatus::limit ? Json(found.lower_bound) : Json()},
            {"repairs", repairs}};
}

Json measures_of(const Case& which, const Json& request) {
    const std::vector<Measure> only = choices<Measure>(request, "only");
    Json values = Json::parse(to_json(which, measure(which.maze, {only, limits_of(request)}, solver), only));
    values.erase("file");
    values.erase("case");
    return values;
}

Json distance_field_of(const Maze& maze) {
    // As JSON, each number takes some 25 bytes of the module's memory.
    constexpr std::int64_t most_numbers = 1 << 24;
    const std::vector<std::string> facts = field_facts(maze);
    const std::int64_t layers = std::max(2, 1 << facts.size());
    if (layers * maze.width() * maze.height() > most_numbers)
        throw Error("the distance field would have more than 2^24 numbers");
    Json field = {{"facts", facts}};
    field["layers"] = distance_field(maze);
    return field;
}

Json answer_of_maze(std::string_view call, const Case& which, const Json& request) {
    const Maze& maze = which.maze;
    const Limits limits = limits_of(request);
    if (call == "solve")
        return solution_of(which, solver.solve(maze, {true, choice<Method>(request, "method"), limits}));
    if (call == "solveAfter")
        return solution_of(which, solve_after(maze, request.at("route").get<std::string>(), limits));
    if (call == "check") {
        const Report report =
            request.value("steps", true) ? check(maze, limits, solver) : verdicts(maze, limits);
        return report_of(which,
                         request.value("allTraps", false) ? with_all_traps(maze, report, limits) : report);
    }
    if (call == "repair") return repairs_of(which, request);
    if (call == "measure") return measures_of(which, request);
    if (call == "draw")
        return draw(maze, Medium::svg,
                    {.show = choice<View>(request, "show"),
                     .method = choice<Method>(request, "method"),
                     .limits = limits});
    if (call == "replay") return replay_of(maze, request.at("route").get<std::string>());
    if (call == "distanceField") return distance_field_of(maze);
    if (call == "board") return board_of(maze);
    Json all = Json::array();
    for (const auto& [title, steps] : waves_of(maze, choice<Method>(request, "method")))
        all.push_back({{"title", title}, {"steps", steps}});
    return all;
}

Json answer(const Json& request) {
    const std::string call = request.at("call");
    if (call == "read") return read(request);
    if (call == "readEach") return read_each(request);
    if (call == "free") return cases.erase(request.at("handle").get<int>());
    if (call == "formats") return std::vector(format_names().begin(), format_names().end());
    if (call == "legend") return built_in_legend(request.at("format").get<std::string>());
    if (call == "starterLegend") {
        std::vector<Source> sources;
        for (const Json& file : request.at("files")) sources.push_back(open_file(file.get<std::string>()));
        return starter_legend(sources, read_options(request));
    }
    if (call == "symbols") {
        const Legend legend = Legend::parse(request.at("legend").get<std::string>(), "legend");
        Json symbols = Json::array();
        for (const auto& [symbol, meaning] : legend.symbols())
            symbols.push_back({{"symbol", symbol}, {"look", look_of(meaning)}});
        return symbols;
    }
    if (call == "generate") {
        const ReadOptions problem = read_options(request);
        return generate(
            {.format = problem.format.value_or(Format::escape),
             .family = request.value("family", "random"),
             .rows = request.at("rows"),
             .columns = request.at("columns"),
             .keys = request.contains("keys") ? std::optional(request["keys"].get<int>()) : std::nullopt,
             .seed = request.value("seed", std::uint64_t{1}),
             .solvable = request.value("solvable", false),
             .legend = problem.legend,
             .limits = limits_of(request),
             .steps = step_range(request)});
    }
    const auto which = cases.find(request.at("handle"));
    if (which == cases.end()) throw Error("the maze has been disposed of");
    return answer_of_maze(call, which->second, request);
}

}  // namespace
}  // namespace keymaze::web

/// The text lasts until the next call.
extern "C" const char* keymaze_call(const char* request) {
    using keymaze::web::Json;
    static std::string reply;
    Json outcome;
    try {
        outcome = {{"value", keymaze::web::answer(Json::parse(request))}};
    } catch (const keymaze::Error& error) {
        outcome = keymaze::web::fault_of(error);
    } catch (const std::bad_alloc&) {
        outcome = {{"error", "there is not enough memory"}};
    } catch (const std::exception& error) {
        outcome = {{"error", error.what()}};
    }
    reply = outcome.dump(-1, ' ', false, Json::error_handler_t::replace);
    return reply.c_str();
}
