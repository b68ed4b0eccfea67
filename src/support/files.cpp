#include "support/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "keymaze/error.hpp"
#include "support/strings.hpp"

namespace keymaze {
namespace {

Error system_failure(const std::string& file, std::string_view action, int number = errno) {
    return {{file}, concat("cannot ", action, " the file: ", std::generic_category().message(number))};
}

/// The system would take the part before a zero byte for the whole name.
void require_whole_name(const std::filesystem::path& path) {
    if (path.native().find('\0') != std::string::npos)
        throw Error({path}, "a file's name cannot hold a zero byte");
}

/// Closes the file too. False on failure, with the reason in `errno`.
bool write_all(std::FILE* file, std::string_view contents) {
    if (file == nullptr) return false;
    const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
    return std::fclose(file) == 0 && written;
}

int open_for_reading(const std::filesystem::path& path) {
    require_whole_name(path);
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw system_failure(path.string(), "open");
    return descriptor;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) : InputFile(open_for_reading(path), path.string()) {}

InputFile::InputFile(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {
    struct stat status{};
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) origin_ = lseek(descriptor, 0, SEEK_CUR);
}

InputFile InputFile::standard_input() { return {STDIN_FILENO, "<stdin>"}; }

InputFile::InputFile(InputFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      name_(std::move(other.name_)),
      origin_(other.origin_) {}

InputFile::~InputFile() {
    if (descriptor_ > STDIN_FILENO) close(descriptor_);
}

bool InputFile::is_ready() const {
    pollfd request{descriptor_, POLLIN, 0};
    return can_rewind() || poll(&request, 1, 0) != 0;
}

std::size_t InputFile::read(char* into, std::size_t most) {
    for (;;) {
        const ssize_t count = ::read(descriptor_, into, most);
        if (count >= 0) return count;
        if (errno != EINTR) throw system_failure(name_, "read");
    }
}

void InputFile::rewind() {
    if (lseek(descriptor_, origin_, SEEK_SET) < 0) throw system_failure(name_, "read");
}

std::string read_all(InputFile file) {
    std::string contents;
    char block[1 << 16];
    while (const std::size_t count = file.read(block, sizeof block)) {
        if (contents.size() + count > std::size_t{1} << 31) {
            throw Error({file.name()}, "the file is past the limit of 2 GiB");
        }
        contents.append(block, count);
    }
    return contents;
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
    require_whole_name(path);
    // To rename a draft over a link, a pipe or a device would replace the thing itself.
    if (struct stat status{}; stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
        if (!write_all(std::fopen(path.c_str(), "wbe"), contents)) throw system_failure(path, "write");
        return;
    }
    std::error_code is_new;
    std::filesystem::path target = std::filesystem::canonical(path, is_new);
    if (is_new) target = path;

    static std::atomic<int> serial = 0;
    const auto draft = target.parent_path() / concat(".keymaze-", getpid(), '-', serial++);
    if (write_all(std::fopen(draft.c_str(), "wbxe"), contents) &&
        std::rename(draft.c_str(), target.c_str()) == 0)
        return;
    const int reason = errno;
    unlink(draft.c_str());
    throw system_failure(path, "write", reason);
}

}  // namespace keymaze
