#include <algorithm>
#include <utility>
#include "batch.hpp"
#include "commands.hpp"
#include "options.hpp"

namespace keymaze::cli {
namespace {

/// A spreadsheet would run a field that begins as a formula does, so such a name gets a mark before it.
std::string csv_field(std::string_view text) {
    std::string field = printable(text);
    if (field.find_first_of("=+-@") == 0) field.insert(0, "'");
    if (field.find_first_of(",\"") == std::string::npos) return field;
    for (std::size_t at = 0; (at = field.find('"', at)) != std::string::npos; at += 2)
        field.insert(at, 1, '"');
    return '"' + field + '"';
}

std::string value_text(Measure which, std::int64_t value, bool is_csv) {
    if (value < 0) return is_csv ? "" : value == Measures::unproved ? "?" : "-";
    if (which != Measure::softlock) return concat(value);
    return is_csv ? (value > 0 ? "true" : "false") : (value > 0 ? "yes" : "no");
}

ExitStatus run_measure(const Arguments& arguments) {
    const bool is_json = arguments.has("json"), is_csv = arguments.has("csv");
    if (is_json && is_csv) throw Error("give --json or --csv, not both");
    std::vector<Measure> columns = choices<Measure>(arguments, "only", "measure");
    for (std::size_t one = 0; one < names<Measure>.size() && !arguments.has("only"); ++one)
        columns.push_back(static_cast<Measure>(one));
    const auto row_of = [&](const auto& cell_of, const std::string& subject) {
        std::string row = is_csv ? subject : "";
        for (const Measure one : columns) {
            const std::string cell = cell_of(one);
            row += is_csv ? ',' + cell
                          : std::string(std::max(name_of(one).size(), cell.size()) - cell.size(), ' ') +
                                cell + "  ";
        }
        return row + (is_csv ? "" : subject) + '\n';
    };
    std::string titles = is_json ? ""
                                 : row_of([](Measure one) { return std::string(name_of(one)); },
                                          is_csv ? "file,case" : "level");
    Answers answers(arguments);
    answers.batch.reading.allows_bare_walls = true;
    answers.batch.measure(columns, [&](const Case& which, const Measures& values) {
        const bool is_whole =
            std::ranges::none_of(columns, [&](Measure one) { return values[one] == Measures::unproved; });
        const std::string row =
            is_json ? to_json(which, values, columns) + '\n'
                    : row_of([&](Measure one) { return value_text(one, values[one], is_csv); },
                             is_csv ? concat(csv_field(which.file), ',', which.number) : title_of(which));
        answers.add(is_whole ? ExitStatus::done : ExitStatus::limit, std::exchange(titles, {}) + row);
    });
    return answers.finish();
}

}  // namespace

Command measure_command() {
    return {
        .name = "measure",
        .operands = "[FILE...]",
        .summary = "print numbers that say how each level plays",
        .description =
            "Prints a row a level: steps, open_steps, rounds, reachable, regions, longest, walls_to_open and "
            "softlock. "
            "In the table, - is a value that does not apply, and ? is one that a limit left unproved.",
        .options = with_maze_options({
            {"only", "LIST", "these measures alone, with commas between"},
            {"csv", "", "print comma-separated values"},
            {"json", "", "print a line of JSON a level"},
            threads_option,
        }),
        .examples = {{"keymaze measure examples/escape.txt", "a table"},
                     {"keymaze measure --csv --only steps,longest levels > levels.csv", "for a spreadsheet"}},
        .run = run_measure};
}

}  // namespace keymaze::cli
