#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <csignal>

#include "os/control_groups.hpp"
#include "os/os.hpp"

namespace keymaze::os {
namespace {

std::uint64_t resource_limit(int resource) {
    rlimit given{};
    return getrlimit(resource, &given) == 0 ? given.rlim_cur : RLIM_INFINITY;
}

Source source_of(int descriptor, const std::string& name) {
    // The last copy of the source closes the file.
    const std::shared_ptr<void> owner(nullptr, [descriptor](void*) {
        if (descriptor > STDIN_FILENO) close(descriptor);
    });
    Source source{name, [owner, descriptor, name](char* into, std::size_t most) -> std::size_t {
                      for (;;) {
                          if (const ssize_t count = read(descriptor, into, most); count >= 0) return count;
                          if (errno != EINTR) throw file_failure(name, "read");
                      }
                  }};
    if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        // Standard input may be handed over partly read.
        source.rewind = [owner, descriptor, name, origin = lseek(descriptor, 0, SEEK_CUR)] {
            if (lseek(descriptor, origin, SEEK_SET) < 0) throw file_failure(name, "read");
        };
    } else {
        source.is_ready = [owner, descriptor] {
            pollfd request{descriptor, POLLIN, 0};
            return poll(&request, 1, 0) != 0;
        };
    }
    return source;
}

}  // namespace

Source open_source(const std::filesystem::path* file, const std::string& name) {
    const int descriptor = file == nullptr ? STDIN_FILENO : open(file->c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw file_failure(name, "open");
    return source_of(descriptor, name);
}

std::FILE* open_to_write(const std::filesystem::path& file) { return std::fopen(file.c_str(), "wbe"); }

std::FILE* open_draft(const std::filesystem::path& draft, const std::filesystem::path& target) {
    struct stat old{};
    const bool replaces = stat(target.c_str(), &old) == 0;
    // The draft of a private file is never open to others, not even while it is empty.
    const int descriptor =
        open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (descriptor < 0) return nullptr;
    if (replaces) {
        // If the group cannot be kept, its rights must not pass to another group.
        const bool keeps_group =
            fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, -1, old.st_gid) == 0;
        fchmod(descriptor, old.st_mode & (keeps_group ? 0777 : 0707));
    }
    return fdopen(descriptor, "wb");
}

void without_interruption(const std::function<void()>& action) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const std::shared_ptr<void> restore(nullptr,
                                        [&](void*) { pthread_sigmask(SIG_SETMASK, &before, nullptr); });
    action();
}

std::int64_t process_number() { return getpid(); }

int available_cores() {
    static const std::uint64_t quota = ControlGroups::of_this_process().cores();
#ifdef __linux__
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0)
        return static_cast<int>(std::min<std::uint64_t>(CPU_COUNT(&cores), quota));
#endif
    return static_cast<int>(std::min<std::uint64_t>(sysconf(_SC_NPROCESSORS_ONLN), quota));
}

std::uint64_t available_memory() {
    const auto physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    return std::min({physical, resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA),
                     ControlGroups::of_this_process().memory()});
}

/// A thread takes a stack, and the C library reserves address space for a heap of its own. Searches may take
/// half of a limit, and threads a quarter.
int threads_that_fit() {
    constexpr std::uint64_t heap = 64 << 20, usual_stack = 8 << 20, plenty = 1 << 16;
    const std::uint64_t given = resource_limit(RLIMIT_STACK);
    const std::uint64_t stack = given == RLIM_INFINITY ? usual_stack : std::max(given, usual_stack);
    return 1 + static_cast<int>(std::min({resource_limit(RLIMIT_AS) / 4 / (stack + heap),
                                          resource_limit(RLIMIT_DATA) / 4 / stack, plenty}));
}

void move_to_another_core([[maybe_unused]] std::jthread& thread) {
#ifdef __linux__
    cpu_set_t all;
    if (sched_getaffinity(0, sizeof all, &all) != 0) return;
    cpu_set_t others = all;
    CPU_CLR(sched_getcpu(), &others);
    for (const cpu_set_t* cores : {&others, &all})
        pthread_setaffinity_np(thread.native_handle(), sizeof all, cores);
#endif
}

}  // namespace keymaze::os

namespace keymaze::detail {

std::vector<std::string> start_command(int count, char** words) {
    std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails with a reason, as on a full disk.
    return {words + 1, words + count};
}

int write_all(Stream stream, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(static_cast<int>(stream), text.data(), text.size());
        if (written < 0 && errno != EINTR) return errno;
        if (written > 0) text.remove_prefix(written);
    }
    return 0;
}

std::optional<int> terminal_columns(Stream stream) {
    winsize size{};
    if (ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) != 0) return {};
    return size.ws_col > 0 ? size.ws_col : 80;
}

void give_freed_memory_back() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 18);
#endif
}

}  // namespace keymaze::detail
