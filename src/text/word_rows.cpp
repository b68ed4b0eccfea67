// The part of `TextReader` that reads one maze of words, such as a CSV file or an array from source code.
#include "text/text_reader.hpp"

namespace keymaze {
namespace {

constexpr std::string_view opening_brackets = "[{(", closing_brackets = "]})";

/// Where the first row begins in a line such as `level = np.array([[1, 1],`.
std::size_t end_of_declaration(std::string_view line) {
    const std::size_t sign = line.find('=');
    const bool declares = sign != std::string_view::npos && line.find_first_of(",\"'") > sign;
    const std::size_t bracket =
        declares ? line.find_first_of(opening_brackets, sign) : std::string_view::npos;
    return bracket != std::string_view::npos ? bracket : 0;
}

/// A row ends with its line, or where the brackets of the next open, as in `[[1, 1], [0, 1]]`.
std::size_t end_of_row(std::string_view line, std::size_t from) {
    for (std::size_t at = from; (at = line.find_first_of(closing_brackets, at)) != std::string_view::npos;) {
        at = line.find_first_not_of("]}), \t", at);
        if (at != std::string_view::npos && opening_brackets.find(line[at]) != std::string_view::npos)
            return at;
    }
    return line.size();
}

}  // namespace

Maze TextReader::read_word_rows() {
    struct Row {
        std::string_view text;
        std::int64_t line, indent;
    };
    input_.buffered(std::string_view::npos);  // With this the buffer moves no more.
    const bool has_bracket_symbols = !parser_->is_blank("[]{}()");
    std::vector<Row> rows;
    std::int64_t width = 0;
    for (Position start, end; const auto line = find_line(start, end);) {
        const bool may_declare = rows.empty() && rules_.symbols().find('=') == nullptr;
        for (std::size_t from = may_declare ? end_of_declaration(*line) : 0, to = 0; from < line->size();
             from = to) {
            to = has_bracket_symbols ? line->size() : end_of_row(*line, from);
            const std::string_view text = line->substr(from, to - from);
            if (parser_->is_blank(text)) continue;
            if (rows.empty() || rules_.pads()) width = std::max(width, parser_->count_cells(text));
            rows.push_back({text, input_.line() + start.lines, static_cast<std::int64_t>(from)});
        }
    }
    finished_ = true;
    if (rows.empty()) throw Error({input_.name(), 1, 1}, "the file is empty");
    maze_line_ = rows[0].line;
    at_line(input_.name(), maze_line_, [&] { require_size(width, std::ssize(rows)); });
    parser_->begin(static_cast<int>(width), static_cast<int>(rows.size()));
    for (const Row& row : rows)
        at_line(input_.name(), row.line, [&] { parser_->add_row(row.text); }, row.indent);
    return at_line(input_.name(), maze_line_, [&] { return parser_->finish(); });
}

}  // namespace keymaze
