#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace keymaze {

/// A file open for reading. Failures throw `Error` with the file's name and the system's reason.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    static InputFile standard_input();
    InputFile(InputFile&& other) noexcept;
    InputFile& operator=(InputFile&&) = delete;
    ~InputFile();

    const std::string& name() const { return name_; }
    /// Whether `read` would return without waiting.
    bool is_ready() const;
    /// Waits for at least one byte; 0 means the end.
    std::size_t read(char* into, std::size_t most);
    /// Whether it is a file on disk, which can be read again, and not a pipe or a terminal.
    bool can_rewind() const { return origin_ >= 0; }
    void rewind();

private:
    InputFile(int descriptor, std::string name);

    int descriptor_;
    std::string name_;
    std::int64_t origin_ = -1;  ///< Standard input may be handed over partly read.
};

/// All that is left of a file, up to 2 GiB. Throws `Error`.
std::string read_all(InputFile file);

/// Writes a file whole or not at all: an existing one survives a failure. Throws `Error`.
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace keymaze
