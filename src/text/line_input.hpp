#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/scratch.hpp"
#include "keymaze/error.hpp"

namespace keymaze {

/// Reads lines that end in LF, CRLF or CR from a stream of bytes. It buffers only the text that has been
/// looked at and not yet skipped. Any call may move the buffer, so a returned view is valid only until the
/// next call.
class LineInput {
public:
    /// Writes up to the given number of bytes and returns how many; 0 means the end.
    using Read = std::function<std::size_t(char*, std::size_t)>;

    /// Restarts the stream from its first byte.
    using Rewind = std::function<void()>;

    /// This many bytes past the end of any view are safe to read, so vector loops need no special last block.
    static constexpr std::size_t slack = 64;

    /// A look-ahead position, relative to the first line that has not been skipped.
    struct Position {
        std::size_t bytes = 0;
        std::int64_t lines = 0;
    };

    /// Drops a UTF-8 byte-order mark. Throws `Error` for UTF-16.
    LineInput(std::string name, Read read, Rewind rewind = {});

    /// The text that has been read and not skipped. It has at least `bytes` bytes, unless the input ends
    /// first.
    std::string_view buffered(std::size_t bytes = 0) {
        while (end_ - begin_ < bytes && fetch()) {
        }
        return {buffer_.data() + begin_, end_ - begin_};
    }

    /// The line at `position`, without its line end, or nothing after the last line. Advances `position` to
    /// the next line. Throws `Error` at a zero byte, which means that the file is not text.
    std::optional<std::string_view> line_at(Position& position);

    void skip_to(Position position) {
        begin_ += position.bytes;
        line_ += position.lines;
    }

    bool can_rewind() const { return rewind_ != nullptr; }
    /// Goes back to the first line.
    void rewind();

    /// Column 1 of the line at `position`.
    Location location(Position position) const { return {name_, line_ + position.lines, 1}; }
    std::int64_t line() const { return line_; }
    const std::string& name() const { return name_; }

private:
    /// Reads another block. Returns false at the end of the input.
    bool fetch();

    std::string name_;
    Read read_;
    Rewind rewind_;
    Scratch<char> buffer_;
    std::size_t begin_ = 0, end_ = 0;
    std::int64_t line_ = 1;
    bool at_end_ = false;
};

}  // namespace keymaze
