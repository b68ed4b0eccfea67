#include "keymaze/system.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "base/strings.hpp"
#include "keymaze/error.hpp"
#include "os/os.hpp"

namespace keymaze {
namespace {

/// The system would take the part before a zero byte for the whole name.
void require_whole_name(const std::filesystem::path& path) {
    if (text_of(path).find('\0') != std::string::npos)
        throw Error({text_of(path)}, "a file's name cannot hold a zero byte");
}

/// Closes the file too. False on failure, with the reason in `errno`.
bool write_and_close(std::FILE* file, std::string_view contents) {
    if (file == nullptr) return false;
    const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
    return std::fclose(file) == 0 && written;
}

}  // namespace

std::string detail::text_of(const std::filesystem::path& path) {
    std::u8string name = path.u8string();
    std::ranges::replace(name, static_cast<char8_t>(std::filesystem::path::preferred_separator), u8'/');
    return {name.begin(), name.end()};
}

Source open_file(const std::filesystem::path& file) {
    require_whole_name(file);
    return os::open_source(&file, text_of(file));
}

Source open_argument(const std::string& file) {
    return file == "-" ? os::open_source(nullptr, "<stdin>") : open_file(path_of(file));
}

Source open_text(std::string_view text) {
    const auto rest = std::make_shared<std::string_view>(text);
    const auto read = [rest](char* into, std::size_t most) {
        const std::size_t count = rest->copy(into, most);
        rest->remove_prefix(count);
        return count;
    };
    return {"<text>", read, [rest, text] { *rest = text; }};
}

std::string read_all(const Source& source) {
    std::string contents;
    char block[1 << 16];
    while (const std::size_t count = source.read(block, sizeof block)) {
        if (contents.size() + count > std::uint64_t{1} << 31)
            throw Error({source.name}, "the file is past the limit of 2 GiB");
        contents.append(block, count);
    }
    return contents;
}

void detail::write_in_place(const std::filesystem::path& path, std::string_view contents) {
    require_whole_name(path);
    if (!write_and_close(os::open_to_write(path), contents)) throw os::file_failure(text_of(path), "write");
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
    require_whole_name(path);
    // To rename a draft over a link, a pipe or a device would replace the thing itself.
    std::error_code failure;
    if (const auto status = std::filesystem::status(path, failure);
        exists(status) && !is_regular_file(status))
        return detail::write_in_place(path, contents);
    std::filesystem::path target = std::filesystem::canonical(path, failure);
    if (failure) target = path;

    static std::atomic<int> serial = 0;
    const auto draft = target.parent_path() / concat(".keymaze-", os::process_number(), '-', serial++);
    // A signal that ended the process here would leave the draft behind.
    os::without_interruption([&] {
        if (write_and_close(os::open_draft(draft, target), contents)) {
            std::filesystem::rename(draft, target, failure);
        } else {
            failure.assign(errno, std::generic_category());
        }
        if (!failure) return;
        const int reason = failure.default_error_condition().value();
        std::filesystem::remove(draft, failure);
        throw os::file_failure(text_of(path), "write", reason);
    });
}

std::uint64_t default_memory_limit() {
    static const std::uint64_t limit = os::available_memory() / 2;
    return limit;
}

}  // namespace keymaze
