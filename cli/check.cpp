#include <algorithm>
#include <map>

#include "annotations.hpp"
#include "batch.hpp"
#include "commands.hpp"
#include "html_report.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

constexpr std::string_view red = "31", green = "32", yellow = "33", cyan = "36";

/// Past this, whether a level can be finished is printed ahead of the rest.
constexpr std::chrono::milliseconds slow_check{500};

constexpr std::array<std::string_view, 1> annotators{"github"};

std::string painted(std::string_view text, std::string_view colour, bool use_colour) {
    return use_colour ? concat("\x1b[1;", colour, 'm', text, "\x1b[0m") : std::string(text);
}

/// The status depends on the verdicts first and the findings second, so that a missing finding cannot let a
/// broken level pass. Only a legend's `severity` for soft-locks can excuse a soft-lock.
ExitStatus status_of(const Maze& maze, const Report& report, bool strict) {
    const Severity least = strict ? Severity::warning : Severity::error;
    const auto& severities = reading_of(maze).severities;
    const auto stated = severities.find("soft-lock");
    const bool softlocks_fail = stated == severities.end() || stated->second >= least;
    if (report.finishable == false || (report.softlock && softlocks_fail)) return ExitStatus::fault_found;

    const auto is_fault = [&](const Finding& finding) {
        return finding.type != "limit" && finding.severity >= least;
    };
    if (std::ranges::any_of(report.findings, is_fault)) return ExitStatus::fault_found;
    const bool met_limit =
        !report.is_decided || std::ranges::count(report.findings, "limit", &Finding::type) > 0;
    return met_limit ? ExitStatus::limit : ExitStatus::done;
}

std::string verdict(const Report& report, bool use_colour) {
    if (!report.finishable) return painted("undecided", yellow, use_colour);
    if (!*report.finishable) return painted("cannot be finished", red, use_colour);
    const std::string can =
        report.steps ? "can be finished in " + counted(*report.steps, "step") : "can be finished";
    if (report.softlock) return painted(can + ", but a player can get stuck", red, use_colour);
    if (!report.is_decided) return painted(can + ", but the check is incomplete", yellow, use_colour);
    return painted(can + ", and no player can get stuck", green, use_colour);
}

/// What has been printed of a level while its check went on.
enum class Told : std::uint8_t { nothing, can_finish, cannot_finish, verdicts };

/// Each line begins with the file's name, so that it makes sense alone in a log.
std::string line_about(const Case& which, std::string_view words, bool annotates) {
    return concat(annotates ? "keymaze: " : "", title_of(which), ": ", words, '\n');
}

std::string verdict_line(const Case& which, std::string_view words, bool annotates) {
    const bool wants_keys = which.maze.goal() == Goal::keys || which.maze.goal() == Goal::all_keys;
    return line_about(which, concat(words, wants_keys ? " (the goal is the keys, not an exit)" : ""),
                      annotates);
}

/// All of a report that has not been told yet.
std::string report_text(const Case& which, const Report& report, bool use_colour, bool annotates, Told told) {
    const auto line = [&](std::string_view words) { return line_about(which, words, annotates); };
    const bool was_told = told == Told::verdicts;
    std::string text;
    if (told <= Told::can_finish) text = verdict_line(which, verdict(report, use_colour), annotates);
    if (was_told && report.steps) text = line("the shortest route takes " + counted(*report.steps, "step"));
    for (const Finding& finding : report.findings) {
        if (was_told && finding.type != "limit") continue;
        const std::string route = finding.type == "soft-lock"
                                      ? "the route into the trap: " +
                                            (finding.route.empty() ? report.softlock->route : finding.route)
                                      : "";
        if (annotates) {
            text += annotation(which, finding, concat(finding.message, route.empty() ? "" : "; ", route));
            continue;
        }
        const std::string_view colour = std::array{cyan, yellow, red}[static_cast<int>(finding.severity)];
        text += line(concat(
            printable(finding.message), ' ',
            painted(concat('[', name_of(finding.severity), ": ", finding.type, ']'), colour, use_colour)));
        if (!route.empty()) text += line(route);
    }
    return was_told ? text : text + line(reading_line(which.maze));
}

std::string closing_count(const Answers& tally) {
    const std::int64_t levels =
        tally[ExitStatus::done] + tally[ExitStatus::fault_found] + tally[ExitStatus::limit];
    if (levels + tally[ExitStatus::bad_input] < 2) return "";
    std::string text = concat(counted(levels, "level"), ": ", tally[ExitStatus::done], " passed, ",
                              tally[ExitStatus::fault_found], " failed");
    if (tally[ExitStatus::limit] > 0) text += concat(", ", tally[ExitStatus::limit], " met a limit");
    if (tally[ExitStatus::bad_input] > 0)
        text += concat("; ", counted(tally[ExitStatus::bad_input], "file"), " could not be read");
    return text + '\n';
}

ExitStatus run_check(const Arguments& arguments) {
    const bool json = arguments.has("json"), strict = arguments.has("strict"),
               use_colour = wants_colour(Stream::output);
    const std::optional<std::string> annotator = arguments.text("annotate");
    if (annotator && annotator != annotators[0])
        throw Error(concat("unknown annotator '", *annotator, "'; choose ", annotators[0]));
    if (annotator && json)
        throw Error("--annotate and --json both write to standard output; give one of them");
    Answers answers(arguments);
    answers.batch.reading.warn = {};  // `check` reports doubts as findings, not as warnings.
    if (annotator)
        answers.batch.on_error = [&](const Error& error) {
            answers.add(ExitStatus::bad_input,
                        annotation(error.where(), Severity::error, "bad input", error.cause()),
                        concat("keymaze: ", error.what()));
        };
    answers.batch.checks_steps = !arguments.has("no-steps");
    answers.batch.checks_all_traps = arguments.has("all-traps");
    bool may_be_mended = false;
    std::optional<HtmlReport> page;
    if (const auto file = arguments.text("html")) {
        // Guards against `--html *.tmx`, where the user forgot the page's name and a map would be
        // overwritten.
        if (!file->ends_with(".html") && !file->ends_with(".htm") && is_regular_file(path_of(*file)) &&
            file_size(path_of(*file)) > 0)
            throw Error({*file}, "the page would replace this file; end its name in .html");
        page.emplace(answers.batch.checks_steps ? std::optional(limits_for_one_maze(arguments, "report"))
                                                : std::nullopt);
        answers.batch.on_error = [&, tell = answers.batch.on_error](const Error& error) {
            page->add(error);
            tell(error);
        };
    }
    std::map<const void*, Told> told;  // By maze.
    const auto told_of = [&](const Case& which) -> Told& { return told[which.maze.features().data()]; };
    if (!json) {
        answers.batch.on_verdicts = [&](const Case& which, const Report& report) {
            print(report_text(which, report, use_colour, annotator.has_value(),
                              std::exchange(told_of(which), Told::verdicts)));
        };
        answers.batch.on_progress = [&, show = answers.batch.on_progress](const Case& which,
                                                                          const Progress& progress) {
            if (progress.finishable && progress.elapsed >= slow_check && told_of(which) == Told::nothing) {
                told_of(which) = *progress.finishable ? Told::can_finish : Told::cannot_finish;
                const std::string words = *progress.finishable
                                              ? "can be finished; looking for a way to get stuck"
                                              : verdict({.finishable = false}, use_colour);
                print(verdict_line(which, words, annotator.has_value()));
            }
            show(which, progress);
        };
    }
    answers.batch.check([&](const Case& which, const Report& report) {
        const ExitStatus status = status_of(which.maze, report, strict);
        may_be_mended |= status == ExitStatus::fault_found && (report.finishable == false || report.softlock);
        if (page) page->add(which, report, status, verdict(report, /*use_colour=*/false));
        answers.add(status,
                    json ? to_json(which, report) + '\n'
                         : report_text(which, report, use_colour, annotator.has_value(), told_of(which)));
        told.erase(which.maze.features().data());
    });
    const ExitStatus status = answers.finish();
    if (!json && !annotator && may_be_mended)
        print("'keymaze repair' finds the fewest edits that mend a level\n");
    if (!json) print(closing_count(answers));
    if (page) write_file(path_of(*arguments.text("html")), page->page());
    return status;
}

}  // namespace

Command check_command() {
    return {
        .name = "check",
        .operands = "[FILE...]",
        .summary = "say whether each level can be finished, why not, and whether a player can get stuck",
        .description =
            "Exits 1 if a level cannot be finished or has a soft-lock: a legal route after which it no "
            "longer can be. Reads text, Tiled and LDtk files; no file, or -, is standard input.",
        .options = with_maze_options({
            {"strict", "", "exit 1 on warnings too"},
            {"no-steps", "", "give the verdicts alone, which is often far quicker"},
            {"all-traps", "", "list each cell in which a losing move can end"},
            {"json", "", "print a line of JSON a level"},
            {"html", "FILE", "also write one page with each level's verdict, picture and findings"},
            {"annotate", "NAME", "print findings as annotations on the lines of the map", annotators},
            threads_option,
        }),
        .examples = {{"keymaze check levels/*.tmx", "check a game's levels"},
                     {"keymaze check --legend game.toml --strict world.ldtk", "with the game's own classes"}},
        .run = run_check};
}

}  // namespace keymaze::cli
