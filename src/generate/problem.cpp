#include "generate/problem.hpp"

#include <utility>
#include "text/text_reader.hpp"

namespace keymaze::contest {
namespace {

const Symbols& symbols_of(const TextLegend& legend) {
    if (!legend.symbols || legend.symbols->all().empty())
        throw Error("the legend has no rule with 'symbols'");
    return *legend.symbols;
}

std::optional<char> first_plain(const Symbols& symbols, Role role) {
    std::optional<char> found;
    for (const Symbol& symbol : symbols.all()) {
        // A space at the end of a row is easily lost, so any other symbol is preferred.
        if (symbol.role == role && symbol.has_plain_ground() && found.value_or(' ') == ' ')
            found = symbols.code(symbol);
    }
    const auto any = std::ranges::find(symbols.all(), role, &Symbol::role);
    return found || any == symbols.all().end() ? found : symbols.code(*any);
}

}  // namespace

Problem::Problem(Format format) : Problem(Legend::built_in(name_of(format))) { dialect = format; }

Problem::Problem(const Legend& its_legend)
    : source(its_legend),
      legend(text_legend(source)),
      symbols(symbols_of(legend)),
      constraints(legend.constraints),
      layout(legend.layout.value_or(Layout())),
      floor(first_plain(symbols, Role::floor).value_or(0)),
      wall(first_plain(symbols, Role::wall).value_or(floor)) {
    if (floor == 0) throw Error("the legend has no symbol for floor");
    if (legend.cells.sort == CellSyntax::Sort::posts || legend.cells.sort == CellSyntax::Sort::sokoban)
        layout = {.cases = Layout::Cases::until_end, .size_lines = {}, .blanks = Layout::Blanks::between};
    if (!legend.layout && !legend.header) layout.size_lines.clear();
}

Interval Problem::usable(Interval side) const {
    constexpr std::int64_t usual_side = 30;
    side.least = std::max<std::int64_t>(side.least, ring() + 1);
    if (side.most == max_cells) side.most = std::max(side.least, usual_side);
    return side;
}

Rows Problem::spelt(Rows rows) const {
    for (std::string& row : rows) {
        if (legend.cells.is_usual() && std::ranges::none_of(row, [](char code) { return code & 0x80; }))
            continue;
        for (const char code : std::exchange(row, {}))
            row += concat(row.empty() ? "" : legend.cells.separator(), symbols.decoded(code).text);
    }
    return rows;
}

Maze Problem::maze_of(const Rows& rows, const TextLegend* other) const {
    if (dialect) return from_rows(rows, {dialect});
    TextRules rules{.legend = other != nullptr ? other : &legend};
    return parse_rows(spelt(rows), rules);
}

Case Problem::case_of(const Instance& instance, std::int64_t number) const {
    Case which{
        .maze = maze_of(instance.rows), .number = number, .format = dialect, .wording = legend.wording};
    if (layout.has(Slot::deadline)) {
        const std::int64_t ample = 4 * std::int64_t{which.maze.width()} * which.maze.height();
        which.deadline =
            constraints.deadline.nearest(solve(which.maze).steps.value_or(ample) + instance.slack);
    }
    return which;
}

bool Problem::allows(const Rows& rows) const {
    const std::int64_t height = std::ssize(rows), width = std::ssize(rows.front());
    if (!constraints.rows.allows(height) || !constraints.columns.allows(width) ||
        (layout.has(Slot::side) && width != height))
        return false;
    return violations(rows).empty();
}

const DialectLimits& limits_of(Format format) {
    static const auto all = [] {
        std::vector<DialectLimits> found;
        for (std::size_t number = 0; number < names<Format>.size(); ++number) {
            const Problem problem(static_cast<Format>(number));
            const Dialect& dialect = dialect_of(static_cast<Format>(number));
            const auto allowed = [&](std::string_view symbols) {
                const auto quota =
                    std::ranges::find(problem.constraints.quotas, symbols, &Constraints::Quota::symbols);
                return quota != problem.constraints.quotas.end() ? quota->allowed
                       : symbols.empty()                         ? Interval{0, 0}
                                                                 : Interval();
            };
            found.push_back({problem.most_cases(), static_cast<int>(problem.constraints.rows.most),
                             problem.constraints.walled, allowed(dialect.keys.substr(0, 1)).most == 1,
                             allowed({&dialect.start, 1}), allowed({&dialect.exit, 1}), allowed(dialect.keys),
                             allowed(dialect.doors)});
        }
        return found;
    }();
    return all[static_cast<int>(format)];
}

}  // namespace keymaze::contest
