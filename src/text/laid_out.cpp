// The part of `TextReader` that follows a legend's [layout]. It ignores spaces, and it ignores blank lines
// wherever the size lines make them unnecessary.
#include "text/text_reader.hpp"

#include <utility>
#include "level/maze_data.hpp"

namespace keymaze {
namespace {

bool is_all_zeros(std::string_view line) { return line.find_first_not_of("0 \t") == std::string_view::npos; }

/// Counts the words of a line that begin with a digit.
std::int64_t count_numbers(std::string_view line) {
    std::int64_t count = 0;
    for (char before = ' '; const char letter : line)
        count += std::exchange(before, letter) <= ' ' && letter >= '0' && letter <= '9';
    return count;
}

}  // namespace

std::optional<Maze> TextReader::read_laid_out(const Layout& layout) {
    using Cases = Layout::Cases;
    Position start, end;
    if (mazes_read_ == 0 && !find_line(start, end)) throw Error({input_.name(), 1, 1}, "the file is empty");
    if (mazes_read_ == 0 && layout.cases == Cases::count) read_count();
    if (end = {}; !find_line(start, end)) {
        require_all_announced(start);
        return {};
    }
    require_announced(start);
    if (mazes_read_ > 0 && layout.cases == Cases::one)
        throw Error(input_.location(start),
                    "the layout has one maze to a file, and this line comes after its rows");
    maze_line_ = input_.line() + start.lines;
    if (!read_size_lines(layout)) {
        require_end();
        return {};
    }

    std::optional<std::int64_t> rows = numbers_[Slot::rows], columns = numbers_[Slot::columns];
    if (numbers_[Slot::side]) rows = columns = numbers_[Slot::side];
    if (!rows) rows = count_rows(layout.cases != Cases::one);
    if (!columns) {
        end = {};
        columns = 1;
        for (std::int64_t row = 0; row < (rules_.pads() ? *rows : 1); ++row) {
            const auto line = find_line(start, end);
            if (!line) throw missing_rows(start, row, *rows);
            columns = std::max(*columns, parser_->count_cells(*line));
        }
    }
    Maze maze = read_rows(*columns, *rows);
    require_kinds(maze);
    return maze;
}

void TextReader::read_count() {
    Position start, end;
    std::string_view line = *find_line(start, end);
    Numbers count;
    if (!Pattern("{_}", Layout::slots).take(line, count) || !line.empty() || count[Slot::skipped] < 0)
        throw Error(input_.location(start), "expected the number of mazes, alone on its line");
    announced_ = count[Slot::skipped];
    input_.skip_to(end);
}

bool TextReader::read_size_lines(const Layout& layout) {
    numbers_ = {};
    for (const Pattern& pattern : layout.size_lines) {
        Position start, end;
        const std::string_view line = find_line(start, end).value_or("");
        const bool is_last = layout.cases == Layout::Cases::until_zeros &&
                             &pattern == layout.size_lines.data() &&
                             (is_all_zeros(line) || line == pattern.filled({}));
        if (std::string_view rest = line; !is_last && (!pattern.take(rest, numbers_) || !rest.empty())) {
            const std::int64_t found = count_numbers(line), wanted = std::ssize(pattern.pieces()) - 1;
            std::string cause = "expected a maze's size, as " + pattern.described();
            if (found > 0 && found != wanted)
                cause += concat("; the line has ", counted(std::abs(found - wanted), "number"),
                                found > wanted ? " too many" : " too few");
            if (found == 0 && mazes_read_ > 0)
                cause += "; does the maze above have more rows than its size line says?";
            throw Error(input_.location(start), cause);
        }
        input_.skip_to(end);
        if (is_last) return false;
    }
    return true;
}

std::int64_t TextReader::count_rows(bool ends_at_blank) {
    std::int64_t rows = 0;
    for (Position next; const auto line = input_.line_at(next);) {
        if (rules_.is_comment(*line)) continue;
        if (!parser_->is_blank(*line)) {
            ++rows;
        } else if (ends_at_blank && rows > 0) {
            break;
        }
    }
    return rows;
}

/// If the size line and the maze disagree on the number of kinds, it is unclear which keys are to be
/// collected.
void TextReader::require_kinds(const Maze& maze) const {
    if (const auto claimed = numbers_[Slot::kinds]; claimed && claimed != kinds_of_key(maze)) {
        throw Error({input_.name(), maze_line_, 1}, concat("the size line says ", counted(*claimed, "kind"),
                                                           " of key, but the maze has ", kinds_of_key(maze)));
    }
}

std::int64_t kinds_of_key(const Maze& maze) { return std::popcount(Census(maze.data().features).keys); }

}  // namespace keymaze
