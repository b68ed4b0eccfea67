#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/line_input.hpp"
#include "text/row_parser.hpp"

namespace keymaze {

/// Reads the mazes of a text file one at a time, in any dialect: it knows the layout, and leaves the rows to
/// a `RowParser`. After the first maze it holds no more of the file than a block or a row.
class TextReader {
public:
    /// If the rules have neither a dialect nor a legend's symbols, the first maze's start symbol decides.
    TextReader(LineInput input, const TextRules& rules, const Kernels& kernels = best_kernels());

    /// Nothing after the last maze. Throws `Error`, after which it must not be called again unless
    /// `skip_bad_maze` says so.
    std::optional<Maze> next();
    /// After `next` has thrown: if the fault was in the rows of a maze whose size is known, moves past those
    /// rows.
    bool skip_bad_maze();

    /// The dialect that words the answers, if any does. Known once `next` has given a maze.
    std::optional<Format> format() const { return rules_.answer_format(); }
    /// Where the last maze began.
    std::int64_t line() const { return maze_line_; }
    /// That of the last maze, where the layout has one.
    std::optional<std::int64_t> deadline() const { return numbers_[Slot::deadline]; }
    /// Whether more than white space has been read past the last maze, so that `next` has work at once.
    bool has_more_buffered();

private:
    using Position = LineInput::Position;

    /// The next line that is not blank. `start` moves to that line, and `end` past it.
    std::optional<std::string_view> find_line(Position& start, Position& end);
    // By a legend's layout, in laid_out.cpp.
    std::optional<Maze> read_laid_out(const Layout& layout);
    void read_count();
    /// False at the closing zeros.
    bool read_size_lines(const Layout& layout);
    std::int64_t count_rows(bool ends_at_blank);
    void require_kinds(const Maze& maze) const;

    // By any of the usual layouts.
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
    /// Throw if the file has fewer mazes than it announced, or is about to have more.
    void require_all_announced(Position at) const;
    void require_announced(Position at) const;
    Error missing_rows(Position at, std::int64_t found, std::int64_t height) const;

    LineInput input_;
    TextRules rules_;
    const Kernels* kernels_;
    std::optional<RowParser> parser_;
    std::optional<std::int64_t> announced_;
    Numbers numbers_;  ///< On the last size lines.
    std::int64_t mazes_read_ = 0;
    std::int64_t maze_line_ = 1;
    std::optional<std::int64_t> height_being_read_;
    bool finished_ = false;
};

/// What `{kinds}` stands for in a size line.
std::int64_t kinds_of_key(const Maze& maze);

/// One maze from rows that are already apart. Errors give the row as their line, and no file.
Maze parse_rows(const std::vector<std::string>& rows, TextRules& rules);

}  // namespace keymaze
