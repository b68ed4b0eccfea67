#include "text/line_input.hpp"

#include <cstring>

#include <utility>

namespace keymaze {
namespace {

/// A block is small enough to be parsed while it is still in the cache.
constexpr std::size_t block_size = 32 << 10;
/// Enough for a maze of the greatest size with a space or a line end after each cell.
constexpr std::size_t longest_look_ahead = std::size_t{3} << 30;

}  // namespace

LineInput::LineInput(std::string name, Read read, Rewind rewind)
    : name_(std::move(name)), read_(std::move(read)), rewind_(std::move(rewind)) {
    const std::string_view opening = buffered(3);
    if (opening.starts_with("\xef\xbb\xbf")) begin_ += 3;
    if (opening.starts_with("\xff\xfe") || opening.starts_with("\xfe\xff")) {
        throw Error(location({}), "the file is UTF-16; save it as UTF-8");
    }
}

void LineInput::rewind() {
    rewind_();
    *this = LineInput(std::move(name_), std::move(read_), std::move(rewind_));
}

bool LineInput::fetch() {
    if (at_end_) return false;
    if (end_ - begin_ > longest_look_ahead)
        throw Error(location({}), "the maze is past the limit of 2^30 cells");
    if (begin_ > 0) {
        std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
        end_ -= std::exchange(begin_, 0);
    }
    // Reading less keeps a short remainder from growing the buffer.
    const std::size_t wanted = block_size - end_ % (block_size / 2);
    char* free_space = buffer_.reserve(end_ + wanted + slack) + end_;
    const std::size_t count = read_(free_space, wanted);
    std::memset(free_space + count, 0, slack);  // The first zero also stops the search for a line end.
    end_ += count;
    at_end_ = count == 0;
    return !at_end_;
}

std::optional<std::string_view> LineInput::line_at(Position& position) {
    const std::size_t first = position.bytes;
    std::size_t end = first;
    do {
        end += std::strcspn(buffered().data() + end, "\r\n");
    } while (end == buffered().size() && fetch());

    if (end == buffered().size()) {
        if (end == first) return {};
        position.bytes = end;
    } else if (buffered()[end] == 0) {
        Location where = location(position);
        where.column += static_cast<std::int64_t>(end - first);
        throw Error(where, "the file is not text: it holds a zero byte");
    } else {
        const bool is_crlf = buffered()[end] == '\r' && buffered(end + 2).substr(end).starts_with("\r\n");
        position.bytes = end + (is_crlf ? 2 : 1);
    }
    ++position.lines;
    return buffered().substr(first, end - first);
}

}  // namespace keymaze
