#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "formats/text_reader.hpp"
#include "keymaze/read.hpp"
#include "support/files.hpp"

namespace keymaze {

LineInput lines_of(InputFile file);

/// The mazes in a file of any format, one at a time.
class MazeReader {
public:
    /// `options` must outlive the reader. Throws `Error`.
    MazeReader(LineInput input, const ReadOptions& options);

    /// Nothing after the last maze. Throws `Error`, after which it must not be called again.
    std::optional<Maze> next();

    /// Known once `next` has given a maze.
    const Wording& wording() const { return text_ ? text_->wording() : *wording_; }
    /// Where the last maze began; 0 if that is not known.
    std::int64_t line() const { return text_ ? text_->line() : 0; }
    /// Whether `next` has a maze to work on without waiting for input.
    bool has_more_buffered() { return text_ ? text_->has_more_buffered() : taken_ < whole_.size(); }

private:
    void read_json_rows(std::string_view contents, TextRules rules);

    std::string name_;
    std::optional<TextReader> text_;
    std::vector<Maze> whole_;     ///< The mazes of a format that is read all at once.
    std::optional<Error> fault_;  ///< What follows them.
    std::size_t taken_ = 0;
    const Wording* wording_ = &plain_wording;
};

}  // namespace keymaze
