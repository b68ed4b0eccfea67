#include "text/sokoban.hpp"

#include "base/strings.hpp"
#include "text/text_reader.hpp"

namespace keymaze {
namespace {

/// A few run lengths can stand for a great deal, so a level's size is limited before it is written out.
constexpr std::size_t most_sokoban_cells = 1 << 22;
constexpr std::string_view board_symbols = "#@+$*. -_\t0123456789()|", bare_floor = " -_\t";

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

std::string_view trimmed_of(std::string_view text, std::string_view bytes) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(bytes)));
    return text.substr(0, text.find_last_not_of(bytes) + 1);
}

std::string_view without_remark(std::string_view line) {
    line = line.substr(0, line.find(';'));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
}

/// Within a level the test is looser, so that a slip in a row is reported and does not split the level.
bool is_board_row(std::string_view line, bool is_within_a_level) {
    line = without_remark(line);
    if (line.empty()) return false;
    const std::string_view core = trimmed_of(line, bare_floor);
    if (line.find_first_not_of(board_symbols) != std::string_view::npos)
        return is_within_a_level && core.starts_with('#') && core.ends_with('#');
    if (is_digit(line.back()) && line.find_first_of("@+$*|") == std::string_view::npos) return false;
    return is_within_a_level ? line.size() == 1 || core.find_first_of("#@+$*.") != std::string_view::npos
                             : core.find('#') != std::string_view::npos;
}

/// The value of a line such as "Title: The bridge", if the line has that field.
std::optional<std::string_view> noted(std::string_view line, std::string_view field) {
    line = trimmed_of(line, "; \t");
    if (line.size() < field.size() || lower_case(line.substr(0, field.size())) != field) return {};
    return trimmed_of(line.substr(field.size()), " \t");
}

/// What a line above a level would call it, or "". Other notes, such as "Author: ...", call it nothing.
std::string_view title_on(std::string_view line) {
    if (const auto title = noted(line, "title:")) return *title;
    line = trimmed_of(line, "; \t");
    return line.substr(0, line.find_first_of(" 0123456789")).find(':') == std::string_view::npos ? line : "";
}

/// A level's cells, row by row.
class SokobanBoard {
public:
    SokobanBoard(std::span<const std::string> lines, const TextRules& rules) : rules_(rules) {
        for (std::int64_t number = 1; const std::string& line : lines) {
            at_line("", number, [&] { add_rows(without_remark(line), number); });
            ++number;
        }
        if (width_ == 0) throw Error("it has no rows");
    }

    Maze parse(std::string title) {
        wall_in(find_walker());
        RowParser parser(rules_, best_kernels());
        parser.begin(static_cast<int>(width_), static_cast<int>(rows_.size()));
        for (const Row& row : rows_) at_line("", row.line, [&] { parser.add_row(row.cells); });
        return parser.finish(std::move(title));
    }

private:
    struct Row {
        std::int64_t line;
        std::vector<const Symbol*> cells{};
    };

    void add_rows(std::string_view line, std::int64_t number) {
        if (const std::size_t tab = line.find('\t'); tab != std::string_view::npos)
            throw Error({.column = static_cast<std::int64_t>(tab) + 1},
                        "a tab could stand for any number of cells; write spaces instead");
        const std::string text = without_run_lengths(line);
        rows_.push_back({number});
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view character = rest[0] & 0x80 ? first_character(rest) : rest.substr(0, 1);
            rest.remove_prefix(character.size());
            if (character != "|") {
                rows_.back().cells.push_back(&symbol_for(character, line));
            } else if (!rest.empty()) {
                rows_.push_back({number});
            }
            width_ = std::max(width_, rows_.back().cells.size());
            if (std::max<std::size_t>(width_, 1) * rows_.size() > most_sokoban_cells)
                throw Error(concat("it is past the limit of ", most_sokoban_cells, " cells"));
        }
    }

    const Symbol& symbol_for(std::string_view character, std::string_view line) const {
        if (const Symbol* symbol = rules_.symbols().find(character)) return *symbol;
        throw Error({.column = static_cast<std::int64_t>(line.find(character)) + 1},
                    concat("unknown symbol '", character, "' in a Sokoban level"));
    }

    Error error_at_cell(Cell cell, const std::string& cause) const {
        return {{.line = rows_[cell.y].line, .column = cell.x + 1}, cause};
    }

    Cell find_walker() const {
        std::optional<Cell> walker;
        for (Cell cell; cell.y < std::ssize(rows_); ++cell.y) {
            for (cell.x = 0; cell.x < std::ssize(rows_[cell.y].cells); ++cell.x) {
                if (rows_[cell.y].cells[cell.x]->role == Role::start && std::exchange(walker, cell))
                    throw error_at_cell(cell, "it has a second walker; is a blank line missing above?");
            }
        }
        if (!walker) throw Error("it has no walker, which is @, or + on a target");
        return *walker;
    }

    /// Fills the rows out, and makes wall of the floor that the walls shut off from the walker.
    void wall_in(Cell walker) {
        std::vector<bool> is_inside(width_ * rows_.size());
        is_inside[walker.y * width_ + walker.x] = true;
        for (std::vector<Cell> pending{walker}; !pending.empty();) {
            const Cell from = pending.back();
            pending.pop_back();
            for (const Direction way : directions) {
                const Cell to = neighbour(from, way);
                if (to.y < 0 || to.y >= std::ssize(rows_) || to.x < 0 ||
                    to.x >= std::ssize(rows_[to.y].cells))
                    throw error_at_cell(from,
                                        concat("its wall is open at ", describe(Place{from.x, from.y})));
                if (rows_[to.y].cells[to.x]->role == Role::wall || is_inside[to.y * width_ + to.x]) continue;
                is_inside[to.y * width_ + to.x] = true;
                pending.push_back(to);
            }
        }
        // A level that is not open has a wall, so the legend has a symbol for one.
        const Symbol* const wall = &*std::ranges::find(rules_.symbols().all(), Role::wall, &Symbol::role);
        for (std::size_t at = 0; Row & row : rows_) {
            row.cells.resize(width_, wall);
            for (const Symbol*& cell : row.cells) {
                if (!is_inside[at++] && cell->role == Role::floor) cell = wall;
            }
        }
    }

    const TextRules& rules_;
    std::vector<Row> rows_;
    std::size_t width_ = 0;
};

}  // namespace

bool looks_like_sokoban(std::string_view opening) {
    if (opening.find('$') == std::string_view::npos && opening.find('*') == std::string_view::npos)
        return false;
    std::string board;
    for (std::size_t rows = 0; !opening.empty();) {
        const std::size_t end = std::min(opening.find_first_of("\r\n"), opening.size());
        const std::string_view line = opening.substr(0, end);
        opening.remove_prefix(
            std::min(opening.size(), end + (opening.substr(end).starts_with("\r\n") ? 2 : 1)));
        if (!is_board_row(line, rows > 0)) {
            board.clear();
            rows = 0;
            continue;
        }
        std::ranges::copy_if(std::string_view("$*@+"), std::back_inserter(board), [&](char symbol) {
            return board.find(symbol) == std::string::npos &&
                   without_remark(line).find(symbol) != std::string_view::npos;
        });
        rows += 1 + std::ranges::count(line, '|');
        // A star alone is the start of the `keytask` dialect.
        if (rows > 1 && (board.find('$') != std::string::npos ||
                         (board.find('*') != std::string::npos && board.size() > 1)))
            return true;
    }
    return false;
}

bool looks_like_sokoban(LineInput& input) {
    constexpr std::size_t most_bytes_of_notes = 1 << 14;
    const std::string name = lower_case(input.name());
    if (name.ends_with(".xsb") || name.ends_with(".sok")) return true;
    // Whoever feeds a pipe with sized mazes may be waiting for an answer. Those open with a size or a title.
    const std::string_view first = trimmed_of(input.buffered(1).substr(0, most_bytes_of_notes), " \t\r\n");
    const bool may_wait = input.can_rewind() || first.starts_with(';') || first.starts_with("##");
    return looks_like_sokoban(
        input.buffered(may_wait ? most_bytes_of_notes : 1).substr(0, most_bytes_of_notes));
}

TextLegend with_sokoban_symbols(TextLegend legend) {
    const Meaning target{Role::target};
    const std::pair<std::string_view, Meaning> meanings[] = {{"#", {Role::wall}},
                                                             {" -_", {Role::floor}},
                                                             {".", target},
                                                             {"@p", {Role::start}},
                                                             {"$b", {Role::crate}},
                                                             {"+P", {.role = Role::start, .on = {target}}},
                                                             {"*B", {.role = Role::crate, .on = {target}}}};
    legend.symbols.emplace();
    for (const auto& [characters, meaning] : meanings) {
        for (const char character : characters) legend.symbols->add(Symbol::of({character}, meaning));
    }
    legend.cells = {CellSyntax::Sort::sokoban};
    legend.severities.try_emplace("soft-lock", Severity::info);
    legend.wording = with_lurd(legend.wording);
    return legend;
}

std::string without_run_lengths(std::string_view text) {
    if (text.find_first_of("0123456789()") == std::string_view::npos) return std::string(text);
    struct Group {
        std::size_t begin, copies;
    };
    std::string whole;
    std::vector<Group> groups;
    std::int64_t column = 0;
    const auto fault = [&](const std::string& cause) { return Error({.column = column}, cause); };
    const auto too_long = [&] {
        return fault(concat("a run length is past the limit of ", most_sokoban_cells, " in all"));
    };
    const auto repeat = [&](Group group) {
        const std::size_t size = whole.size() - group.begin;
        if (group.begin + std::uint64_t{size} * group.copies > most_sokoban_cells) throw too_long();
        for (std::size_t i = size; i < size * group.copies; ++i) whole += whole[group.begin + i - size];
    };
    std::optional<std::size_t> length;
    for (const char byte : text) {
        ++column;
        if (is_digit(byte)) {
            length = 10 * length.value_or(0) + (byte - '0');
            if (length > most_sokoban_cells) throw too_long();
            continue;
        }
        if (length == 0U) throw fault("a run length is 0");
        if (byte == ')' && (length || groups.empty()))
            throw fault(length ? "a run length has nothing to repeat" : "this ')' has no '('");
        if (byte != ')') groups.push_back({whole.size(), std::exchange(length, {}).value_or(1)});
        if (byte == '(') continue;
        if (byte != ')') whole += byte;
        repeat(groups.back());
        groups.pop_back();
    }
    if (length || !groups.empty())
        throw fault(length ? "a run length has nothing to repeat" : "a '(' is not closed");
    return whole;
}

Maze parse_sokoban(std::span<const std::string> lines, const TextRules& rules, std::string title) {
    return SokobanBoard(lines, rules).parse(std::move(title));
}

std::string in_level(std::int64_t number, std::string_view title, const std::string& cause) {
    return concat("level ", number, title.empty() ? "" : " (" + json_string(title) + ")", ": ", cause);
}

/// Passes over the notes above the next level, and returns the last of them that could be its title.
std::string TextReader::skip_sokoban_notes() {
    std::string title;
    bool is_in_a_comment = false;
    for (Position next; const auto line = input_.line_at(next); input_.skip_to(std::exchange(next, {}))) {
        if (is_in_a_comment) {
            is_in_a_comment = !noted(*line, "comment-end") && !noted(*line, "comment_end");
        } else if (!is_board_row(*line, false)) {
            if (!title_on(*line).empty()) title = title_on(*line);
            is_in_a_comment = noted(*line, "comment:") == "" && has_comment_end();
        } else if (Position below = next;
                   without_remark(*line).find_first_of("@+$*|") != std::string_view::npos ||
                   is_board_row(input_.line_at(below).value_or(""), true)) {
            break;  // A line of walls alone is a ruler between two levels.
        }
    }
    return title;
}

/// Some collections have an empty "Comment:" for each level, and never end it.
bool TextReader::has_comment_end() {
    constexpr int most_lines = 200;
    Position next;
    input_.line_at(next);
    while (const auto line = input_.line_at(next)) {
        if (noted(*line, "comment-end") || noted(*line, "comment_end")) return true;
        if (noted(*line, "comment:") || next.lines > most_lines) break;
    }
    return false;
}

/// Notes that touch a level from below are its own, unless they touch the next level too.
std::optional<std::string> TextReader::take_title_from_below() {
    std::optional<std::string> title;
    for (Position next, past_title;;) {
        const std::string_view line = input_.line_at(next).value_or("");
        if (is_board_row(line, false)) return {};
        if (trimmed_of(line, " \t").empty() || noted(line, "comment:")) {
            input_.skip_to(past_title);
            return title;
        }
        if (const auto given = noted(line, "title:"))
            std::tie(title, past_title) = std::pair(std::string(*given), next);
    }
}

std::optional<Maze> TextReader::read_sokoban() {
    std::string title = skip_sokoban_notes();
    maze_line_ = input_.line();
    std::vector<std::string> lines;
    for (Position next; const auto line = input_.line_at(next); input_.skip_to(std::exchange(next, {}))) {
        if (!is_board_row(*line, !lines.empty())) break;
        lines.emplace_back(*line);
    }
    if (lines.empty() && mazes_read_ > 0) return {};
    if (lines.empty())
        throw Error({input_.name(), 1, 1}, "the file has no Sokoban level: no row of walls, such as #####");
    title = take_title_from_below().value_or(title);
    try {
        return parse_sokoban(lines, rules_, title);
    } catch (const Error& error) {
        is_past_a_bad_maze_ = true;
        throw Error({input_.name(), maze_line_ + std::max<std::int64_t>(error.where().line - 1, 0),
                     std::max<std::int64_t>(error.where().column, 1)},
                    in_level(mazes_read_ + 1, title, error.cause()));
    }
}

}  // namespace keymaze
