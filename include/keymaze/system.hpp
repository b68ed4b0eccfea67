// Files, and what the machine allows.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keymaze/unpacking.hpp"

namespace keymaze {

/// Bytes from anywhere. Copies share one position.
struct Source {
    std::string name{};  ///< For messages.
    /// Waits for at least one byte, writes up to `most`, and says how many. 0 means the end.
    std::function<std::size_t(char* into, std::size_t most)> read{};
    std::function<void()> rewind{};    ///< Optional. It spares memory on a large first maze.
    std::function<bool()> is_ready{};  ///< Optional: whether `read` would return without waiting.
};

/// Failures, here and in `read`, throw `Error` with the file's name and the system's reason.
Source open_file(const std::filesystem::path& file);
/// As a command line means it: "-" is standard input.
Source open_argument(const std::string& file);

/// Text in memory, which must outlive the source.
Source open_text(std::string_view text);

/// All that is left of a source, up to 2 GiB. Throws `Error`.
std::string read_all(const Source& source);

/// Writes a file whole or not at all: an existing one survives a failure. Throws `Error`.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Half of what this process may use, by the machine's memory, its resource limits and its control groups.
std::uint64_t default_memory_limit();

/// For the command's own use; not covered by the compatibility policy.
namespace detail {

/// Names of files are UTF-8. On Windows, `path`'s own conversions would take them for another encoding.
inline std::filesystem::path path_of(std::string_view name) {
    return std::u8string(name.begin(), name.end());
}
/// With `/` between folders.
std::string text_of(const std::filesystem::path& path);

enum class Stream : std::uint8_t { output = 1, errors = 2 };

/// Makes the standard streams carry UTF-8 unchanged, and gives the arguments after the program's name in it.
std::vector<std::string> start_command(int count, char** words);
/// 0, or the error number.
int write_all(Stream stream, std::string_view text);
/// The width of the terminal behind a stream, if it is one.
std::optional<int> terminal_columns(Stream stream);
/// From now on, large blocks go back to the system when they are freed.
void give_freed_memory_back();
/// Keeps the file's mode, and is seen through descriptors that are open. Throws `Error`.
void write_in_place(const std::filesystem::path& path, std::string_view contents);

}  // namespace detail

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Source, &Self::name, &Self::read, &Self::rewind, &Self::is_ready);
