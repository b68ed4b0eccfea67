#define NOMINMAX 1
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>

#include "os/os.hpp"
#include "os/program.hpp"

// The C runtime's own parser of the command line, which expands wildcards as a shell would elsewhere.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expands, int* start);

namespace keymaze::os {
namespace {

constexpr std::size_t largest_block = 1 << 30;

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

std::FILE* open_with(const std::filesystem::path& file, int flag) {
    const int descriptor =
        _wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT | flag, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

}  // namespace

Source open_source(const std::filesystem::path* file, const std::string& name) {
    const int descriptor = file == nullptr ? 0 : _wopen(file->c_str(), _O_RDONLY | _O_NOINHERIT);
    if (descriptor < 0) throw file_failure(name, "open");
    _setmode(descriptor, _O_BINARY);
    const std::shared_ptr<void> owner(nullptr, [descriptor](void*) {
        if (descriptor > 0) _close(descriptor);
    });
    Source source{name, [owner, descriptor, name](char* into, std::size_t most) -> std::size_t {
                      const int count =
                          _read(descriptor, into, static_cast<unsigned>(std::min(most, largest_block)));
                      if (count < 0) throw file_failure(name, "read");
                      return count;
                  }};
    if (GetFileType(handle_of(descriptor)) == FILE_TYPE_DISK) {
        source.rewind = [owner, descriptor, name, origin = _telli64(descriptor)] {
            if (_lseeki64(descriptor, origin, SEEK_SET) < 0) throw file_failure(name, "read");
        };
    } else {
        source.is_ready = [owner, descriptor] {
            DWORD waiting = 0;
            return PeekNamedPipe(handle_of(descriptor), nullptr, 0, nullptr, &waiting, nullptr) &&
                   waiting > 0;
        };
    }
    return source;
}

std::FILE* open_to_write(const std::filesystem::path& file) { return open_with(file, _O_TRUNC); }

/// A new file takes its permissions from its folder.
std::FILE* open_draft(const std::filesystem::path& draft, const std::filesystem::path&) {
    return open_with(draft, _O_EXCL);
}

/// Windows cannot hold back Ctrl-C, so it is ignored meanwhile.
void without_interruption(const std::function<void()>& action) {
    const PHANDLER_ROUTINE ignore = [](DWORD) -> BOOL { return TRUE; };
    SetConsoleCtrlHandler(ignore, TRUE);
    const std::shared_ptr<void> restore(nullptr, [&](void*) { SetConsoleCtrlHandler(ignore, FALSE); });
    action();
}

std::int64_t process_number() { return GetCurrentProcessId(); }

int available_cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

std::uint64_t available_memory() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : ~std::uint64_t{0};
}

int threads_that_fit() { return 1 << 16; }

void move_to_another_core(std::jthread&) {}

}  // namespace keymaze::os

namespace keymaze::detail {

std::vector<std::string> start_command(int count, char**) {
    SetConsoleOutputCP(CP_UTF8);
    for (const int descriptor : {1, 2}) {
        _setmode(descriptor, _O_BINARY);
        if (DWORD mode = 0; GetConsoleMode(os::handle_of(descriptor), &mode))
            SetConsoleMode(os::handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    wchar_t **wide = nullptr, **environment = nullptr;
    int start = 0;
    if (__wgetmainargs(&count, &wide, &environment, 1, &start) != 0) throw std::bad_alloc();
    std::vector<std::string> words;
    for (int i = 1; i < count; ++i) {
        const std::u8string word = std::filesystem::path(wide[i]).u8string();
        words.emplace_back(word.begin(), word.end());
    }
    return words;
}

int write_all(Stream stream, std::string_view text) {
    while (!text.empty()) {
        const int written = _write(static_cast<int>(stream), text.data(),
                                   static_cast<unsigned>(std::min(text.size(), os::largest_block)));
        if (written < 0) return GetLastError() == ERROR_NO_DATA ? EPIPE : errno;
        text.remove_prefix(written);
    }
    return 0;
}

std::optional<int> terminal_columns(Stream stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(os::handle_of(static_cast<int>(stream)), &screen)) return {};
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void give_freed_memory_back() {}

}  // namespace keymaze::detail

namespace keymaze::contest {

Program::Program(std::vector<std::string>) {
    throw Error("stress is not available on Windows; it runs under WSL");
}

Run Program::run(std::string_view, Seconds, std::size_t) { return {}; }

}  // namespace keymaze::contest
