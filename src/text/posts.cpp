#include "text/posts.hpp"

#include <tuple>

#include "text/text_reader.hpp"

namespace keymaze {
namespace {

constexpr std::string_view post_characters = "+oO", wall_characters = "-_=";

bool is_one_of(std::string_view characters, char character) {
    return characters.find(character) != std::string_view::npos;
}

std::string_view without_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool is_row_of_posts(std::string_view line) {
    line = without_spaces(line);
    return line.size() >= 3 && is_one_of(post_characters, line.front()) && line.back() == line.front() &&
           line.find_first_not_of(concat(line.front(), wall_characters, ' ')) == std::string_view::npos;
}

/// In a row of posts.
std::int64_t count_gaps(std::string_view line) {
    line = without_spaces(line);
    std::int64_t gaps = 0;
    for (std::size_t at = 1; at < line.size(); ++at) gaps += line[at - 1] == line[0] && line[at] == ' ';
    return gaps;
}

class PostsParser {
public:
    PostsParser(std::span<const std::string> lines, const TextRules& rules) : lines_(lines), rules_(rules) {
        if (!is_row_of_posts(lines[0])) throw fault(0, 0, "expected a row of posts, such as +--+--+");
        post_ = without_spaces(lines[0])[0];
        indent_ = lines[0].find(post_);
        across_ = lines[0].find(post_, indent_ + 1) - indent_;
        down_ = std::find_if(lines.begin() + 1, lines.end(), is_row_of_posts) - lines.begin();
        if (across_ < 2 || down_ < 2)
            throw fault(0, indent_, "the posts leave no room for a cell between them");
        if ((lines.size() - 1) % down_ != 0 || lines.size() == 1)
            throw fault(lines.size() - 1, indent_, "the maze must end with a row of posts");
        const std::size_t width = (lines[0].rfind(post_) - indent_ + across_ - 1) / across_,
                          height = lines.size() / down_;
        require_size(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height));
        width_ = static_cast<int>(width);
        height_ = static_cast<int>(height);
    }

    Maze parse() {
        for (std::size_t line = 0; line < lines_.size(); ++line) require_fitting(line);
        std::vector<const Symbol*> symbols;
        for (Cell cell; cell.y < height_; ++cell.y) {
            for (cell.x = 0; cell.x < width_; ++cell.x) symbols.push_back(symbol_in(cell));
        }
        mark_gaps(symbols);
        RowParser parser(rules_, best_kernels());
        parser.begin(width_, height_);
        for (int y = 0; y < height_; ++y)
            at_line("", y * down_ + 2,
                    [&] { parser.add_row(std::span(symbols).subspan(std::size_t{1} * y * width_, width_)); });
        for (Cell cell; cell.y < height_; ++cell.y) {
            for (cell.x = 0; cell.x < width_; ++cell.x) {
                for (const Direction side : directions) {
                    if (is_inside(neighbour(cell, side)) && has_wall(cell, side)) parser.fence(cell, side);
                }
            }
        }
        return parser.finish();
    }

private:
    static Error fault(std::size_t line, std::size_t column, std::string cause) {
        return {{"", static_cast<std::int64_t>(line + 1), static_cast<std::int64_t>(column + 1)},
                std::move(cause)};
    }
    /// An editor may have trimmed the spaces that end a line.
    char at(std::size_t line, std::size_t column) const {
        return column < lines_[line].size() ? lines_[line][column] : ' ';
    }
    std::size_t column_of(int x) const { return indent_ + x * across_; }
    bool is_inside(Cell cell) const {
        return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_;
    }

    /// A post or a wall that is out of line would be read as a gap, and make the maze easier.
    void require_fitting(std::size_t line) const {
        const bool has_posts = line % down_ == 0;
        for (std::size_t column = 0; column < std::max(lines_[line].size(), column_of(width_) + 1);
             ++column) {
            const char found = at(line, column);
            const bool is_outside = column < indent_ || column > column_of(width_),
                       is_on_a_post = (column - indent_) % across_ == 0;
            const auto require = [&](bool is_right, const auto&... wanted) {
                if (!is_right)
                    throw fault(
                        line, column,
                        concat("expected ", wanted..., ", as the posts are ", across_, " columns apart"));
            };
            if (is_outside) {
                require(found == ' ' || found == '\t', "nothing outside the maze");
            } else if (has_posts) {
                is_on_a_post ? require(found == post_, "the post '", post_, '\'')
                             : require(found == ' ' || is_one_of(wall_characters, found), "'-' or a space");
            } else {
                is_on_a_post ? require(found == ' ' || found == '|', "'|' or a space")
                             : require(found != '|', "no wall here");
            }
        }
    }

    bool has_wall(Cell cell, Direction side) const {
        const bool is_upright = side == left || side == right;
        const std::size_t line = (cell.y + (side == down)) * down_,
                          column = column_of(cell.x + (side == right));
        for (std::size_t along = 1; along < (is_upright ? down_ : across_); ++along) {
            if ((is_upright ? at(line + along, column) : at(line, column + along)) != ' ') return true;
        }
        return false;
    }

    const Symbol* symbol_in(Cell cell) const {
        std::string_view mark = " ";
        std::size_t line = cell.y * down_ + 1, column = column_of(cell.x) + 1;
        for (std::size_t next = line; next < (cell.y + 1) * down_; ++next) {
            const std::string_view row = lines_[next],
                                   text = without_spaces(
                                       row.substr(std::min(row.size(), column_of(cell.x) + 1), across_ - 1));
            if (text.empty()) continue;
            if (mark != " " && mark != text)
                throw fault(next, text.data() - row.data(), "a cell holds one symbol");
            std::tie(mark, line, column) = std::tuple(text, next, text.data() - row.data());
        }
        const Symbol* symbol = rules_.symbols().find(mark);
        if (symbol == nullptr)
            throw fault(line, column, concat("unknown symbol '", mark, "': no rule of the legend lists it"));
        return symbol;
    }

    /// The gaps in the outer wall stand in for a start or an exit that is not marked.
    void mark_gaps(std::vector<const Symbol*>& symbols) const {
        const auto has = [&](Role role) { return std::ranges::count(symbols, role, &Symbol::role) > 0; };
        std::vector<Role> wanted;
        if (!has(Role::start) && !rules_.legend->start) wanted.push_back(Role::start);
        if (!has(Role::exit) && !rules_.legend->exit) wanted.push_back(Role::exit);
        std::vector<const Symbol**> gaps;
        for (int place = 0; place < std::ssize(symbols) && !wanted.empty(); ++place) {
            const Cell cell{place % width_, place / width_};
            const auto is_a_gap = [&](Direction side) {
                return !is_inside(neighbour(cell, side)) && !has_wall(cell, side);
            };
            if (symbols[place]->role == Role::floor && std::ranges::any_of(directions, is_a_gap))
                gaps.push_back(&symbols[place]);
        }
        if (gaps.empty() && has(Role::start)) return;
        if (gaps.size() != wanted.size())
            throw fault(0, indent_,
                        concat("no ", name_of(wanted[0]), " is marked, so the outer wall needs gaps at ",
                               counted(std::ssize(wanted), "cell"), ", but has them at ", gaps.size()));
        for (std::size_t i = 0; i < gaps.size(); ++i) {
            const auto symbol = std::ranges::find(rules_.symbols().all(), wanted[i], &Symbol::role);
            if (symbol != rules_.symbols().all().end()) *gaps[i] = &*symbol;
        }
    }

    std::span<const std::string> lines_;
    const TextRules& rules_;
    char post_ = '+';
    std::size_t indent_ = 0, across_ = 0, down_ = 0;  ///< The last two are the distances between posts.
    int width_ = 0, height_ = 0;
};

}  // namespace

/// A title may be framed in such characters too, but then a line of numbers follows it.
bool looks_like_posts(LineInput& input) {
    constexpr std::size_t most_bytes_of_title = 1000;
    const std::string_view opening = input.buffered(1).substr(0, most_bytes_of_title);
    if (opening.find('-') == std::string_view::npos) return false;
    int rows_of_posts = 0;
    for (LineInput::Position next; rows_of_posts > 0 || next.bytes < opening.size();) {
        const std::optional<std::string_view> line = input.line_at(next);
        if (!line) break;
        rows_of_posts += is_row_of_posts(*line);
        if (rows_of_posts > 0 && !without_spaces(*line).empty() &&
            line->find_first_not_of("0123456789 \t") == std::string_view::npos)
            return false;
        if (rows_of_posts > 3) break;
    }
    return rows_of_posts > 1;
}

Maze parse_posts(std::span<const std::string> lines, const TextRules& rules) {
    return PostsParser(lines, rules).parse();
}

/// Whatever is above a maze's first row of posts is a title.
std::optional<Maze> TextReader::read_posts() {
    std::vector<std::string> lines;
    Position end;
    for (Position next; lines.empty(); end = next) {
        maze_line_ = input_.line() + next.lines;
        const std::optional<std::string_view> line = input_.line_at(next);
        if (!line && mazes_read_ == 0)
            throw Error({input_.name(), 1, 1}, "the file has no row of posts, such as +--+--+");
        if (!line) return {};
        if (is_row_of_posts(*line))
            lines.emplace_back(*line);
        else if (line->find('|') != std::string_view::npos)
            throw Error({input_.name(), maze_line_, 1},
                        "this row has walls, but there is no row of posts above it");
    }
    // After a row of posts, a line with no upright wall ends the maze. But a corridor may run straight
    // through from side to side of a maze with no marks, and the rows of posts beside it are then not whole
    // walls, as the last of one maze and the first of the next would be.
    for (Position next = end; const auto line = input_.line_at(next); end = next) {
        const bool may_end =
            lines.size() > 1 && is_row_of_posts(lines.back()) && line->find('|') == std::string_view::npos;
        lines.emplace_back(*line);
        if (!may_end) continue;
        Position after = next;
        const std::string_view below = input_.line_at(after).value_or("");
        const bool is_marked = std::ranges::any_of(
            std::span(lines).first(lines.size() - 1),
            [](const std::string& one) { return one.find_first_of("Ss") != std::string::npos; });
        if (!is_marked && is_row_of_posts(below) &&
            count_gaps(below) + count_gaps(lines[lines.size() - 2]) > 2 * (count_gaps(lines[0]) > 0))
            continue;
        lines.pop_back();
        break;
    }
    input_.skip_to(end);
    try {
        return parse_posts(lines, rules_);
    } catch (const Error& error) {
        throw Error({input_.name(), maze_line_ + std::max<std::int64_t>(error.where().line - 1, 0),
                     std::max<std::int64_t>(error.where().column, 1)},
                    error.cause());
    }
}

}  // namespace keymaze
