#include "text/text_reader.hpp"

#include <charconv>
#include <limits>
#include <utility>

#include "base/strings.hpp"
#include "text/posts.hpp"
#include "text/sokoban.hpp"

namespace keymaze {
namespace {

constexpr std::string_view gaps = " \t";

/// The numbers on a line, or an empty list if the line holds anything else. A number that is too large is
/// clamped.
std::vector<std::int64_t> numbers_on(std::string_view line) {
    std::vector<std::int64_t> numbers;
    for (std::size_t at = 0; (at = line.find_first_not_of(gaps, at)) != std::string_view::npos;) {
        std::int64_t value = line[at] == '-' ? std::numeric_limits<std::int64_t>::min()
                                             : std::numeric_limits<std::int64_t>::max();
        const auto [end, failure] = std::from_chars(line.data() + at, line.data() + line.size(), value);
        at = end - line.data();
        if (failure == std::errc::invalid_argument ||
            (at < line.size() && gaps.find(line[at]) == std::string_view::npos))
            return {};
        numbers.push_back(value);
    }
    return numbers;
}

bool is_terminator(const std::vector<std::int64_t>& numbers) {
    return numbers.size() == 2 && numbers[0] == 0 && numbers[1] == 0;
}

const Dialect& require_dialect(std::string_view maze_text) {
    if (const Dialect* dialect = detect_dialect(maze_text)) return *dialect;
    throw Error("the maze has no start symbol (@, *, P or S); other symbols need a legend");
}

bool needs_dialect(const TextRules& rules) {
    return rules.dialect == nullptr && !rules.uses_legend_symbols();
}

}  // namespace

TextReader::TextReader(LineInput input, const TextRules& rules, const Kernels& kernels)
    : input_(std::move(input)), rules_(rules), kernels_(&kernels) {
    if (!needs_dialect(rules_)) parser_.emplace(rules_, *kernels_);
    for (std::int64_t left = rules_.legend != nullptr ? rules_.legend->skip : 0; left > 0; --left) {
        Position end;
        if (!input_.line_at(end))
            throw Error(input_.location({}),
                        concat("the file ends within the ", counted(rules_.legend->skip, "line"),
                               " that the legend skips"));
        input_.skip_to(end);
    }
}

bool TextReader::has_more_buffered() {
    return !finished_ && input_.buffered().find_first_not_of(" \t\r\n") != std::string_view::npos;
}

std::optional<Maze> TextReader::next() {
    if (finished_) return {};
    const bool is_laid_out =
        rules_.legend != nullptr && rules_.legend->layout && !rules_.legend->layout->is_json;
    std::optional<Maze> maze = rules_.cells().sort == CellSyntax::Sort::posts     ? read_posts()
                               : rules_.cells().sort == CellSyntax::Sort::sokoban ? read_sokoban()
                               : is_laid_out      ? read_laid_out(*rules_.legend->layout)
                               : mazes_read_ == 0 ? read_first()
                                                  : read_sized();
    finished_ |= !maze;
    ++mazes_read_;
    return maze;
}

std::optional<std::string_view> TextReader::find_line(Position& start, Position& end) {
    for (;;) {
        start = end;
        const auto line = input_.line_at(end);
        if (line && rules_.is_comment(*line)) continue;
        if (!line ||
            (parser_ ? !parser_->is_blank(*line) : line->find_first_not_of(gaps) != std::string_view::npos)) {
            return line;
        }
    }
}

/// Cells of several characters are often numbers themselves. So the first line is a size or a count only if
/// it cannot be a row.
bool TextReader::begins_with_a_size() {
    Position start, end;
    const std::string first(find_line(start, end).value_or(""));
    const std::size_t numbers = numbers_on(first).size();
    if (numbers == 0 || numbers > 2) return false;
    const std::optional<std::string_view> second = find_line(start, end);
    if (second && rules_.cells().sort == CellSyntax::Sort::characters && second->size() == first.size())
        return false;
    return second && (parser_->roles_if_row(first).empty() ||
                      parser_->count_cells(first) != parser_->count_cells(*second));
}

/// Reads the first maze. Any lines above the first line of numbers are a title. If there is no line of
/// numbers, the whole file is one maze.
std::optional<Maze> TextReader::read_first() {
    const bool may_have_header =
        rules_.legend == nullptr || (rules_.legend->header && !rules_.legend->layout &&
                                     (rules_.cells().is_usual() || begins_with_a_size()));
    if (!may_have_header && rules_.cells().sort == CellSyntax::Sort::words) return read_word_rows();
    Position start, end;
    std::vector<std::int64_t> numbers;
    std::int64_t lines_above = 0;
    while (const auto line = find_line(start, end)) {
        if (may_have_header) numbers = numbers_on(*line);
        if (!numbers.empty()) break;
        ++lines_above;
    }
    if (numbers.empty() && lines_above == 0) throw Error({input_.name(), 1, 1}, "the file is empty");
    if (numbers.empty() || (is_terminator(numbers) && lines_above > 0)) return read_bare(start, lines_above);

    const Position first_numbers = start;
    if (numbers.size() == 1) {
        announced_ = numbers[0];
        if (numbers[0] < 0) throw Error(input_.location(start), "the number of mazes is negative");
        const auto line = find_line(start, end);
        numbers = numbers_on(line.value_or(""));
    }
    if (numbers.size() == 2 && !is_terminator(numbers)) {
        at_line(input_.name(), input_.line() + start.lines, [&] { require_size(numbers[1], numbers[0]); });
        if (!parser_) choose_dialect(end, numbers[0]);
        input_.buffered(end.bytes);
        check_titles(first_numbers);
    }
    input_.skip_to(start);
    return read_sized();
}

/// Refuses a title that looks like a maze, since that maze would otherwise be skipped silently.
void TextReader::check_titles(Position end) {
    std::set<Role> roles;  // The roles in the latest run of lines of equal width.
    std::int64_t width = 0;
    for (Position next; next.bytes < end.bytes;) {
        const Position start = next;
        const std::string_view line = *input_.line_at(next);
        if (rules_.is_comment(line)) continue;
        if (const std::int64_t cells = parser_->count_cells(line); std::exchange(width, cells) != cells)
            roles.clear();
        roles.merge(parser_->roles_if_row(line));
        if (roles.contains(Role::start) && (roles.contains(Role::wall) || roles.contains(Role::floor))) {
            throw Error(input_.location(start),
                        concat("this looks like a row of a maze, but it is above the numbers on line ",
                               input_.location(end).line, "; give each maze its size line"));
        }
    }
}

/// Chooses the dialect by the first maze's start symbol, which may be in its last row. If the input can be
/// rewound, the rows are scanned and read again instead of being held in memory.
void TextReader::choose_dialect(Position from, std::int64_t rows) {
    constexpr std::size_t most_held = 8 << 10;
    const Location first_row = input_.location(from);
    std::string starts;
    Position start, end = from;
    const auto note_starts = [&] {
        starts += leading_start_symbol(input_.buffered().substr(from.bytes, end.bytes - from.bytes));
    };
    std::int64_t found = 0;
    // To rewind would bring back the lines that a legend skips.
    const bool may_skip = input_.can_rewind() && input_.line() == 1;
    bool has_skipped = false;
    for (; found < rows && find_line(start, end); ++found) {
        if (end.bytes < most_held || !may_skip) continue;
        has_skipped = true;
        note_starts();
        input_.skip_to(end);
        from = end = {};
    }
    note_starts();
    // Missing rows are reported here only if no dialect was found. Otherwise a fault in an earlier row should
    // be reported first.
    if (found < rows && starts.empty()) throw missing_rows(start, found, rows);
    choose_dialect(starts, first_row);
    if (has_skipped) input_.rewind();
}

void TextReader::choose_dialect(std::string_view maze_text, const Location& where) {
    rules_.dialect = at_line(where.file, where.line, [&] { return &require_dialect(maze_text); });
    parser_.emplace(rules_, *kernels_);
}

Maze TextReader::read_bare(Position end, std::int64_t rows) {
    Position first, second;
    const std::string_view first_row = *find_line(first, second);
    if (!parser_) choose_dialect(input_.buffered().substr(0, end.bytes), input_.location(first));
    maze_line_ = input_.line() + first.lines;
    std::int64_t width = parser_->count_cells(first_row);
    for (std::int64_t row = 1; row < rows && rules_.pads(); ++row)
        width = std::max(width, parser_->count_cells(*find_line(first, second)));
    finished_ = true;
    Maze maze = read_rows(width, rows);
    if (Position start, after; find_line(start, after)) {
        input_.skip_to(after);
        require_end();
    }
    return maze;
}

std::optional<Maze> TextReader::read_sized() {
    Position start, end;
    const auto line = find_line(start, end);
    const std::vector<std::int64_t> size = numbers_on(line.value_or(""));
    if (!line || is_terminator(size)) {
        require_all_announced(start);
        input_.skip_to(end);
        require_end();
        return {};
    }
    if (size.size() != 2) throw Error(input_.location(start), size_fault(*line, size.size()));
    require_announced(start);
    maze_line_ = input_.line() + start.lines;
    input_.skip_to(end);
    return read_rows(size[1], size[0]);
}

std::string TextReader::size_fault(std::string_view line, std::size_t numbers) const {
    std::string cause = "expected a maze's size, as ROWS COLUMNS";
    if (numbers > 2) {
        cause =
            concat("the size line has ", numbers, " numbers, ", numbers == 3 ? "one" : concat(numbers - 2),
                   " too many for ROWS COLUMNS; name the problem with --format, or give a legend's [layout] "
                   "its size_line");
    }
    if (mazes_read_ > 0 && numbers == 0)
        cause += "; does the maze above have more rows than its size line says?";
    if (mazes_read_ == 0 && rules_.uses_legend_symbols() && !parser_->roles_if_row(line).empty())
        cause += "; for a grid of digits, put 'header = false' in the legend";
    return cause;
}

void TextReader::require_all_announced(Position at) const {
    if (announced_ > mazes_read_)
        throw Error(input_.location(at),
                    concat("the file announces ", counted(*announced_, "maze"), " but has ", mazes_read_));
}

void TextReader::require_announced(Position at) const {
    if (announced_ == mazes_read_)
        throw Error(input_.location(at),
                    concat("the file announces ", counted(*announced_, "maze"), " but has more"));
}

Maze TextReader::read_rows(std::int64_t width, std::int64_t height) {
    at_line(input_.name(), maze_line_, [&] { require_size(width, height); });
    parser_->begin(static_cast<int>(width), static_cast<int>(height));
    height_being_read_ = height;
    while (parser_->rows() < height) read_row(height);
    Maze maze = at_line(input_.name(), maze_line_, [&] { return parser_->finish(); });
    height_being_read_.reset();
    return maze;
}

bool TextReader::skip_bad_maze() {
    if (std::exchange(is_past_a_bad_maze_, false)) {
        ++mazes_read_;
        return true;
    }
    if (finished_ || !height_being_read_) return false;
    for (std::int64_t left = *std::exchange(height_being_read_, {}) - parser_->rows(); left > 0; --left) {
        Position start, end;
        const std::optional<std::string_view> line = find_line(start, end);
        if (!line || is_next_size_line(*line)) break;
        input_.skip_to(end);
    }
    ++mazes_read_;
    return has_more_buffered() || !input_.buffered(1).empty();
}

bool TextReader::is_next_size_line(std::string_view line) const {
    if (!rules_.cells().is_usual())
        return numbers_on(line).size() == 2 && parser_->count_cells(line) != parser_->width();
    return numbers_on(line).size() >= 2 && rules_.symbols().find(line.back()) == nullptr;
}

void TextReader::read_row(std::int64_t height) {
    const std::size_t width = parser_->width();
    if (const std::string_view text = input_.buffered(); text.size() > width && !rules_.is_comment(text)) {
        const std::string_view rest = text.substr(width);
        const std::size_t line_end = rest.starts_with('\n') ? 1 : rest.starts_with("\r\n") ? 2 : 0;
        if (line_end > 0 && at_line(input_.name(), input_.line(),
                                    [&] { return parser_->add_plain_row(text.substr(0, width)); })) {
            return input_.skip_to({width + line_end, 1});
        }
    }

    Position start, end;
    std::optional<std::string_view> line = find_line(start, end);
    if (!line || is_next_size_line(*line)) throw missing_rows(start, parser_->rows(), height);
    at_line(input_.name(), input_.line() + start.lines, [&] {
        if (parser_->add_plain_row(*line)) return;
        if (parser_->rows() == 0 && height != parser_->width() && !rules_.pads() &&
            parser_->count_cells(*line) == height) {
            throw Error({.column = std::min<std::int64_t>(height, parser_->width()) + 1},
                        concat("the row has ", counted(height, "cell"), ", but the maze is ", width,
                               " wide; the rows and columns of the size line look swapped"));
        }
        parser_->add_row(*line);
    });
    input_.skip_to(end);
}

void TextReader::require_end() {
    if (Position start, end; find_line(start, end))
        throw Error(input_.location(start), "there is text after the closing zeros");
}

Error TextReader::missing_rows(Position at, std::int64_t found, std::int64_t height) const {
    return {input_.location(at), concat("the maze ends after ", found, " of its ", counted(height, "row"))};
}

Maze parse_rows(const std::vector<std::string>& rows, TextRules& rules) {
    if (rows.empty()) throw Error("the maze has no rows");
    if (rules.cells().sort == CellSyntax::Sort::posts) return parse_posts(rows, rules);
    if (rules.cells().sort == CellSyntax::Sort::sokoban) return parse_sokoban(rows, rules);
    if (needs_dialect(rules)) {
        std::string text;
        for (const std::string& row : rows) (text += row) += '\n';
        if (looks_like_sokoban(text)) {
            const TextLegend legend =
                with_sokoban_symbols(rules.legend != nullptr ? *rules.legend : TextLegend());
            return parse_sokoban(rows, text_rules(nullptr, &legend, rules));
        }
        rules.dialect = &require_dialect(text);
    }
    RowParser parser(rules, best_kernels());
    std::int64_t width = 0;
    for (const std::string& row : std::span(rows).first(rules.pads() ? rows.size() : 1))
        width = std::max(width, parser.count_cells(row));
    require_size(width, std::ssize(rows));
    parser.begin(static_cast<int>(width), static_cast<int>(rows.size()));
    for (const std::string& row : rows) at_line("", parser.rows() + 1, [&] { parser.add_row(row); });
    return parser.finish();
}

Maze from_rows(const std::vector<std::string>& rows, const TextOptions& options) {
    TextRules rules = text_rules(options.format ? &dialect_of(*options.format) : nullptr, nullptr, options);
    return parse_rows(rows, rules);
}

}  // namespace keymaze
