#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/line_input.hpp"
#include "text/row_parser.hpp"

namespace keymaze {

/// Reads the mazes of a text file one at a time, in any dialect. It handles the file's layout, and leaves the
/// rows to a `RowParser`. After the first maze it buffers no more than a block or a row.
class TextReader {
public:
    /// If the rules give neither a dialect nor a legend's symbols, the first maze's start symbol chooses the
    /// dialect.
    TextReader(LineInput input, const TextRules& rules, const Kernels& kernels = best_kernels());

    /// Returns nothing after the last maze. After it has thrown `Error`, it may be called again only if
    /// `skip_bad_maze` returns true.
    std::optional<Maze> next();
    /// Call this after `next` has thrown. If the fault was in the rows of a maze of known size, it skips
    /// those rows and returns true.
    bool skip_bad_maze();

    /// The dialect whose wording the answers use, if any. It is known once `next` has returned a maze.
    std::optional<Format> format() const { return rules_.answer_format(); }
    /// The line on which the last maze began.
    std::int64_t line() const { return maze_line_; }
    /// The deadline of the last maze, if the layout has deadlines.
    std::optional<std::int64_t> deadline() const { return numbers_[Slot::deadline]; }
    /// Whether the buffer holds more than white space, so that `next` can start without waiting for input.
    bool has_more_buffered();

private:
    using Position = LineInput::Position;

    /// Finds the next line that is not blank. `start` moves to that line, and `end` past it.
    std::optional<std::string_view> find_line(Position& start, Position& end);
    // These functions follow a legend's [layout], and are defined in laid_out.cpp.
    std::optional<Maze> read_laid_out(const Layout& layout);
    void read_count();
    /// Returns false at the zeros that end the file.
    bool read_size_lines(const Layout& layout);
    std::int64_t count_rows(bool ends_at_blank);
    void require_kinds(const Maze& maze) const;

    // These read a file that has no size lines, and are in word_rows.cpp and posts.cpp.
    Maze read_word_rows();
    std::optional<Maze> read_posts();

    // These read a collection of Sokoban levels, and are in sokoban.cpp.
    std::optional<Maze> read_sokoban();
    std::string skip_sokoban_notes();
    bool has_comment_end();
    std::optional<std::string> take_title_from_below();

    // These functions read any of the usual layouts.
    bool begins_with_a_size();
    std::optional<Maze> read_first();
    std::optional<Maze> read_sized();
    Maze read_bare(Position end, std::int64_t rows);
    void check_titles(Position end);
    void choose_dialect(Position from, std::int64_t rows);
    void choose_dialect(std::string_view maze_text, const Location& where);
    std::string size_fault(std::string_view line, std::size_t numbers) const;

    Maze read_rows(std::int64_t width, std::int64_t height);
    void read_row(std::int64_t height);
    bool is_next_size_line(std::string_view line) const;
    void require_end();
    /// The first throws if the file has fewer mazes than it announced, and the second if it is about to have
    /// more.
    void require_all_announced(Position at) const;
    void require_announced(Position at) const;
    Error missing_rows(Position at, std::int64_t found, std::int64_t height) const;

    LineInput input_;
    TextRules rules_;
    const Kernels* kernels_;
    std::optional<RowParser> parser_;
    std::optional<std::int64_t> announced_;
    Numbers numbers_;  ///< The numbers on the last size lines.
    std::int64_t mazes_read_ = 0;
    std::int64_t maze_line_ = 1;
    std::optional<std::int64_t> height_being_read_;
    bool finished_ = false, is_past_a_bad_maze_ = false;
};

/// Runs `action`, and reports any `Error` from it at this file and line. `indent` is the columns before the
/// text that it reads.
auto at_line(const std::string& file, std::int64_t line, const auto& action, std::int64_t indent = 0) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error({file, line, indent + std::max<std::int64_t>(error.where().column, 1)}, error.cause());
    }
}

/// The number of kinds that have a key on the map, which is what `{kinds}` stands for in a size line.
std::int64_t kinds_of_key(const Maze& maze);

/// Parses one maze from a list of rows. Errors give the row as their line, and name no file.
Maze parse_rows(const std::vector<std::string>& rows, TextRules& rules);

}  // namespace keymaze
