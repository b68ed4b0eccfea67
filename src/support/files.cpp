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

int open_for_reading(const std::filesystem::path& path) {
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
    static std::atomic<int> serial = 0;
    const auto draft = path.parent_path() / concat(".keymaze-", getpid(), '-', serial++);
    std::FILE* file = std::fopen(draft.c_str(), "wbxe");
    if (file == nullptr) throw system_failure(path, "write");
    const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
    if (std::fclose(file) == 0 && written && std::rename(draft.c_str(), path.c_str()) == 0) return;
    const int reason = errno;
    unlink(draft.c_str());
    throw system_failure(path, "write", reason);
}

}  // namespace keymaze
