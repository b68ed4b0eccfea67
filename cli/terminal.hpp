#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "keymaze/system.hpp"

namespace keymaze::cli {

using detail::Stream;

/// Thrown when nobody reads standard output any more. The run ends quietly.
struct ClosedPipe {};

/// Writes all of `text` to standard output at once. Throws `ClosedPipe`, or `Error` on a full disk.
void print(std::string_view text);

/// Writes a line to standard error, replacing any status line. Text that came from a user must have been made
/// `printable`.
void print_error(std::string_view line);

/// If standard error is a terminal, shows a line there that the next output replaces. "" clears the line.
void show_status(std::string_view line);

/// Whether a stream is a terminal that wants colour: `NO_COLOR` and `TERM=dumb` say no.
bool wants_colour(Stream stream);

}  // namespace keymaze::cli
