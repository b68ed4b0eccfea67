#include "terminal.hpp"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "keymaze/error.hpp"
#include "phrases.hpp"

namespace keymaze::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";
std::atomic<bool> status_is_shown = false;

}  // namespace

void print(std::string_view text) {
    show_status("");
    const int failure = write_all(Stream::output, text);
    if (failure == EPIPE) throw ClosedPipe();
    if (failure != 0) throw Error("cannot write the output: " + std::generic_category().message(failure));
}

void print_error(std::string_view line) {
    show_status("");
    write_all(Stream::errors, concat(line, '\n'));
}

void show_status(std::string_view line) {
    if (line.empty()) {
        if (status_is_shown.exchange(false)) write_all(Stream::errors, clear_line);
    } else if (const auto columns = terminal_columns(Stream::errors)) {
        // A line that wraps cannot be erased, so the start of a long line is cut off.
        const std::size_t room = *columns - 1;
        if (line.size() > room) line.remove_prefix(line.size() - room);
        status_is_shown = true;
        write_all(Stream::errors, concat(clear_line, printable(line)));
    }
}

bool wants_colour(Stream stream) {
    const char* no_colour = std::getenv("NO_COLOR");
    const char* term = std::getenv("TERM");
    if (no_colour != nullptr && *no_colour != 0) return false;
    return terminal_columns(stream).has_value() && (term == nullptr || std::string_view(term) != "dumb");
}

}  // namespace keymaze::cli
