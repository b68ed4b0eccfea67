#include "judge/validator.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/strings.hpp"
#include "editors/documents/json_rows.hpp"
#include "text/text_reader.hpp"

namespace keymaze::contest {
namespace {

constexpr std::size_t most_faults = 20;

/// Thrown after a fault beyond which the file cannot be understood.
struct GiveUp {};

class Validator {
public:
    Validator(const Problem& problem, const std::string& file, std::string_view text)
        : problem_(problem),
          layout_(problem.layout),
          constraints_(problem.constraints),
          file_(file),
          rest_(text) {}

    std::vector<Error> run() {
        try {
            if (rest_.starts_with("\xef\xbb\xbf")) {
                note({file_, 1, 1}, "the file opens with a byte-order mark");
                rest_.remove_prefix(3);
            }
            layout_.is_json ? check_json() : check_mazes();
            if (!rest_.empty()) note({file_, line_ + 1, 1}, "the file should end before this line");
        } catch (const GiveUp&) {  // NOLINT(bugprone-empty-catch): the fault is noted.
        }
        return std::move(faults_);
    }

private:
    using Cases = Layout::Cases;
    using Blanks = Layout::Blanks;

    void note(Location where, std::string cause) {
        faults_.emplace_back(std::move(where), std::move(cause));
        if (faults_.size() == most_faults) throw GiveUp();
    }
    void note(std::size_t offset, std::string cause) {
        note({file_, line_, static_cast<std::int64_t>(offset) + 1}, std::move(cause));
    }
    [[noreturn]] void give_up(std::size_t offset, std::string cause) {
        note(offset, std::move(cause));
        throw GiveUp();
    }

    std::string_view next_line(std::string_view expected) {
        ++line_;
        if (rest_.empty()) give_up(0, concat("the file ends where ", expected, " should be"));
        std::string_view line = rest_.substr(0, rest_.find('\n'));
        if (line.size() == rest_.size()) note(line.size(), "the last line has no newline");
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        if (line.ends_with('\r')) {
            line.remove_suffix(1);
            if (!std::exchange(saw_crlf_, true)) note(line.size(), "the line ends in CRLF, not LF");
        }
        const bool keeps_spaces = problem_.symbols.find(' ') != nullptr;
        const std::size_t length = line.find_last_not_of(keeps_spaces ? "" : " \t") + 1;
        if (length < line.size()) note(length, "stray space at the end of the line");
        return line.substr(0, length);
    }

    /// Reads the number at `offset`, and advances `offset` past it.
    std::int64_t number(std::string_view line, std::size_t& offset, std::string_view what, Interval allowed) {
        std::int64_t value = INT64_MAX;
        const std::size_t first = offset;
        offset = std::from_chars(line.data() + first, line.data() + line.size(), value).ptr - line.data();
        if (offset == first) give_up(first, concat("expected ", what));
        if (!allowed.allows(value)) give_up(first, concat(what, " must be ", allowed.described()));
        if (concat(value).size() != offset - first) note(first, "the number has a leading zero");
        return value;
    }

    void check_mazes() {
        const std::string_view first_line = rest_.substr(0, rest_.find_first_of("\r\n"));
        // Under a legend with no [layout], `generate` writes a count before several mazes, so that is
        // accepted.
        const bool is_counted_freely = !problem_.legend.layout && problem_.legend.header &&
                                       first_line.find(' ') == std::string_view::npos;
        std::optional<std::int64_t> count;
        if (layout_.cases == Cases::count || is_counted_freely) {
            const std::string_view line = next_line("the number of mazes");
            std::size_t offset = 0;
            count = number(line, offset, "the number of mazes", constraints_.cases);
            if (offset < line.size()) give_up(offset, "the number of mazes should stand alone on its line");
        } else if (layout_.cases == Cases::one) {
            count = 1;
        }
        std::int64_t mazes = 0;
        for (; count ? mazes < count : has_another(mazes); ++mazes) {
            if (mazes == constraints_.cases.most)
                note({file_, line_ + 1, 1}, concat("one maze too many: a file has at most ", mazes));
            if (layout_.blanks == Blanks::before || (layout_.blanks == Blanks::between && mazes > 0))
                check_blank("come before");
            check_maze();
            if (layout_.blanks == Blanks::after) check_blank("follow");
        }
        if (mazes < constraints_.cases.least)
            note(0, "the number of mazes must be " + constraints_.cases.described());
    }

    bool has_another(std::int64_t mazes) {
        if (layout_.cases == Cases::until_end)
            return mazes == 0 || rest_.find_first_not_of("\r\n") != std::string_view::npos;
        const std::string zeros = layout_.size_lines.front().filled({});
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        if (!rest_.empty() && line.substr(0, line.find_last_not_of(" \t\r") + 1) != zeros) return true;
        next_line(concat("a size or the closing '", zeros, '\''));
        return false;
    }

    void check_blank(std::string_view place) {
        if (!next_line("a blank line").empty())
            give_up(0, concat("a blank line should ", place, " each maze"));
    }

    std::pair<std::string_view, Interval> meaning_of(Slot slot) const {
        switch (slot) {
            case Slot::rows: return {"the number of rows", constraints_.rows};
            case Slot::columns: return {"the number of columns", constraints_.columns};
            case Slot::side: return {"the side", constraints_.rows};
            case Slot::deadline: return {"the deadline", constraints_.deadline};
            case Slot::kinds: return {"the number of kinds", {0, max_kinds}};
            default: return {"a number", {INT64_MIN, INT64_MAX}};
        }
    }

    void check_size_line(const Pattern& pattern, Numbers& numbers) {
        const std::string_view line = next_line("the size of a maze");
        std::size_t offset = 0;
        for (const auto& [text, slot] : pattern.pieces()) {
            if (!line.substr(offset).starts_with(text))
                give_up(offset, concat("expected ", text == " " ? "one space" : '\'' + text + '\'',
                                       slot ? concat(", then ", meaning_of(*slot).first) : ""));
            offset += text.size();
            if (slot)
                numbers[*slot] = number(line, offset, meaning_of(*slot).first, meaning_of(*slot).second);
        }
        if (offset < line.size()) give_up(offset, "the line should end after the size");
    }

    /// The number of lines before the next blank line; at least 1.
    std::int64_t rows_ahead() const {
        std::int64_t rows = 0;
        for (std::size_t at = 0; at < rest_.size() && rest_[at] != '\n' && rest_[at] != '\r'; ++rows)
            at = std::min(rest_.find('\n', at), rest_.size()) + 1;
        return std::max<std::int64_t>(rows, 1);
    }

    void check_maze() {
        const Location size_line{file_, line_ + 1, 1};
        Numbers numbers;
        for (const Pattern& pattern : layout_.size_lines) check_size_line(pattern, numbers);
        if (numbers[Slot::side]) numbers[Slot::rows] = numbers[Slot::columns] = numbers[Slot::side];
        const std::int64_t height = numbers[Slot::rows] ? *numbers[Slot::rows] : rows_ahead();
        const auto maze = check_rows(
            height, numbers[Slot::columns],
            [&](std::int64_t y) { return next_line(concat("row ", y + 1, " of ", height)); },
            [&, above = line_](std::int64_t x, std::int64_t y) {
                return Location{file_, above + y + 1, x + 1};
            });
        if (!maze || !numbers[Slot::kinds]) return;
        if (const std::int64_t kinds = kinds_of_key(problem_.maze_of(*maze)); kinds != numbers[Slot::kinds])
            note(size_line, concat("the size line says ", counted(*numbers[Slot::kinds], "kind"),
                                   " of key, but the maze has ", kinds));
    }

    /// Spaces inside the array are not checked, since any judge's JSON parser ignores them.
    void check_json() {
        const std::string text(rest_);
        while (!rest_.empty()) next_line("the array");
        try {
            const JsonRows json(file_, text);
            if (json.rows().empty()) give_up(0, "the maze has no rows");
            check_rows(
                std::ssize(json.rows()), {}, [&](std::int64_t y) { return std::string_view(json.rows()[y]); },
                [&](std::int64_t x, std::int64_t y) { return json.locate(y + 1, x + 1); });
        } catch (const Error& error) {
            note(error.where(), error.cause());
        }
    }

    /// Returns the rows as `Symbols::code` bytes, or nothing if they have a fault.
    std::optional<Rows> check_rows(std::int64_t height, std::optional<std::int64_t> width,
                                   const auto& read_row, const auto& locate) {
        const std::size_t faults_before = faults_.size();
        if (!constraints_.rows.allows(height))
            note(locate(0, std::min(height - 1, constraints_.rows.most)),
                 "the number of rows must be " + constraints_.rows.described());
        Rows rows;
        bool is_shaped = true;
        for (std::int64_t y = 0; y < height; ++y) {
            std::string& codes = rows.emplace_back();
            bool is_known = true;
            for (std::string_view rest = read_row(y); !rest.empty();) {
                const std::string_view character = rest[0] & 0x80 ? first_character(rest) : rest.substr(0, 1);
                rest.remove_prefix(character.size());
                const Symbol* symbol = problem_.symbols.find(character);
                if (symbol == nullptr && std::exchange(is_known, false))
                    note(locate(std::ssize(codes), y),
                         character == " " ? "stray space" : concat("unknown symbol '", character, "'"));
                codes += symbol != nullptr ? problem_.symbols.code(*symbol) : problem_.floor;
            }
            const std::int64_t length = std::ssize(codes);
            if (!width && !constraints_.columns.allows(length))
                note(locate(std::min(length, constraints_.columns.most), y),
                     "the number of columns must be " + constraints_.columns.described());
            if (width.value_or(length) != length) {
                note(
                    locate(std::min(length, *width), y),
                    concat("the row has ", counted(length, "character"), ", but the maze is ", *width,
                           " wide", y == 0 && length == height ? "; the rows and columns look swapped" : ""));
            }
            width = width.value_or(length);
            is_shaped &= is_known && length == width && length > 0;
        }
        if (!is_shaped) return {};
        for (const auto& [cell, cause] : problem_.violations(rows))
            note(locate(cell.value_or(Cell()).x, cell.value_or(Cell()).y), cause);
        return faults_.size() == faults_before ? std::optional(std::move(rows)) : std::nullopt;
    }

    const Problem& problem_;
    const Layout& layout_;
    const Constraints& constraints_;
    const std::string& file_;
    std::string_view rest_;
    std::int64_t line_ = 0;
    bool saw_crlf_ = false;
    std::vector<Error> faults_;
};

}  // namespace

std::vector<Error> validate(const Problem& problem, const std::string& file, std::string_view text) {
    return Validator(problem.with_usual_cells(), file, text).run();
}

}  // namespace keymaze::contest
