#include "html_report.hpp"

#include <algorithm>

#include "batch.hpp"

namespace keymaze::cli {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>keymaze check</title>
<style>
:root { color-scheme: light dark; --line: #8884; --error: #b3261e; --warning: #8a5a00; --info: #1d6b3c; }
@media (prefers-color-scheme: dark) { :root { --error: #ff9a90; --warning: #f0c060; --info: #7fd69c; } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; }
td { border-top: 1px solid var(--line); padding: .35rem .8rem .35rem 0; vertical-align: top; }
td:first-child { white-space: nowrap; }
section { border-top: 2px solid var(--line); margin-top: 2.5rem; }
svg { max-width: 100%; max-height: 85vh; height: auto; }
.error { color: var(--error); } .warning { color: var(--warning); } .info { color: var(--info); }
small { opacity: .75; }
</style>
)";

constexpr std::array order{ExitStatus::bad_input, ExitStatus::fault_found, ExitStatus::limit,
                           ExitStatus::done};
// By status.
constexpr std::array<std::string_view, 4> marks{"✓", "✗", "✗", "?"},
    outcomes{"passed", "failed", "unreadable", "undecided"}, tones{"info", "error", "error", "warning"};

std::string html(std::string_view text) { return detail::xml_text(printable(text)); }

std::string badge(ExitStatus status) {
    const auto number = static_cast<int>(status);
    return concat("<b class=", tones[number], '>', marks[number], ' ', outcomes[number], "</b>");
}

/// A page may have many levels, so the search for each is short.
std::string repairs_of(const Maze& maze) {
    constexpr std::int64_t most_cells = 1 << 16;
    if (std::int64_t{maze.width()} * maze.height() > most_cells) return "";
    const Limits limits{std::chrono::milliseconds(500), default_memory_limit()};
    const Repairs repairs = repair(maze, {.limits = limits});
    if (repairs.repairs.empty()) return "";
    std::string items;
    for (const Repair& one : repairs.repairs) items += "<li>" + html(one.advice);
    return concat("<h3>Repairs</h3><p>", html(summary_line(repairs)), "</p><ol>", items, "</ol>",
                  draw(maze, repairs, Medium::svg, {.limits = limits}));
}

}  // namespace

std::string HtmlReport::picture(const Maze& maze, const Report& report) const {
    constexpr std::int64_t most_cells = 1 << 20;
    if (std::int64_t{maze.width()} * maze.height() > most_cells ||
        std::max(maze.width(), maze.height()) > 20'000)
        return "<p>The level is too large for this page; <code>keymaze draw</code> makes a PNG of it.</p>";
    if (report.softlock || report.finishable == false) return draw(maze, report, Medium::svg);
    if (!route_limits_ || !report.steps) return draw(maze, Medium::svg, {.show = View::maze});
    return draw(maze, Medium::svg, {.limits = *route_limits_});
}

void HtmlReport::add(const Case& which, const Report& report, ExitStatus status, std::string_view verdict) {
    std::string findings;
    for (const Finding& finding : report.findings) {
        const std::string_view severity = name_of(finding.severity);
        findings += concat("<li><b class=", severity, '>', severity, "</b> ", html(finding.message),
                           " <small>", html(finding.type), "</small>");
        if (finding.type == "soft-lock")
            findings += concat("<br>The route into the trap: <code>",
                               finding.route.empty() ? report.softlock->route : finding.route, "</code>");
    }
    entries_.push_back(
        {status, html(title_of(which)), html(verdict),
         concat(findings.empty() ? "" : "<ul>" + findings + "</ul>", picture(which.maze, report),
                status == ExitStatus::fault_found ? repairs_of(which.maze) : "", "<p><small>",
                html(reading_line(which.maze)), "</small></p>")});
}

void HtmlReport::add(const Error& error) {
    entries_.push_back({ExitStatus::bad_input, html(error.where().file), html(error.what()), ""});
}

std::string HtmlReport::page() const {
    std::string counts, rows, sections;
    for (int number = 0; const ExitStatus status : order) {
        if (const auto count = std::ranges::count(entries_, status, &Entry::status))
            counts += concat(counts.empty() ? "" : ", ", count, ' ', outcomes[static_cast<int>(status)]);
        for (const Entry& entry : entries_) {
            if (entry.status != status) continue;
            ++number;
            rows += concat("<tr><td>", badge(status), "<td><a href=#level-", number, '>', entry.title,
                           "</a><td>", entry.verdict, '\n');
            sections += concat("<section id=level-", number, "><h2>", entry.title, "</h2><p>", badge(status),
                               ": ", entry.verdict, "</p>", entry.body, "</section>\n");
        }
    }
    return concat(head, "<h1>Levels: ", counts.empty() ? "none" : counts, "</h1>\n<table>\n", rows,
                  "</table>\n", sections, "</html>\n");
}

}  // namespace keymaze::cli
