#include "support/machine.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

#include "support/files.hpp"
#include "support/strings.hpp"

namespace keymaze {
namespace {

/// "" where there is no such file, as on a system without control groups.
std::string contents_of(const std::string& path) {
    return access(path.c_str(), R_OK) == 0 ? read_all(InputFile(path)) : "";
}

}  // namespace

std::uint64_t control_group_limit(std::string_view membership, const std::string& root) {
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    // Each line is NUMBER:CONTROLLERS:PATH, and version 2 names no controller.
    for (std::size_t begin = 0, end = 0; (end = membership.find('\n', begin)) != std::string_view::npos;
         begin = end + 1) {
        std::string_view line = membership.substr(begin, end - begin);
        line.remove_prefix(line.find(':') + 1);
        const bool is_version_2 = line.starts_with(':');
        if (!is_version_2 && !line.starts_with("memory:")) continue;
        for (std::string_view group = line.substr(line.find(':') + 1);;
             group = group.substr(0, group.rfind('/'))) {
            const std::string text =
                contents_of(is_version_2 ? concat(root, group, "/memory.max")
                                         : concat(root, "/memory", group, "/memory.limit_in_bytes"));
            std::uint64_t limit = least;  // "max" leaves it so.
            std::from_chars(text.data(), text.data() + text.size(), limit);
            least = std::min(least, limit);
            if (!group.starts_with('/')) break;
        }
    }
    return least;
}

int available_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
}

void move_to_another_core(std::jthread& thread) {
    cpu_set_t all;
    if (sched_getaffinity(0, sizeof all, &all) != 0) return;
    cpu_set_t others = all;
    CPU_CLR(sched_getcpu(), &others);
    for (const cpu_set_t* cores : {&others, &all})
        pthread_setaffinity_np(thread.native_handle(), sizeof all, cores);
}

std::uint64_t default_memory_limit() {
    static const std::uint64_t limit = [] {
        auto least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
        for (const int resource : {RLIMIT_AS, RLIMIT_DATA}) {
            if (rlimit given{}; getrlimit(resource, &given) == 0)
                least = std::min<std::uint64_t>(least, given.rlim_cur);
        }
        return std::min(least, control_group_limit(contents_of("/proc/self/cgroup"), "/sys/fs/cgroup")) / 2;
    }();
    return limit;
}

}  // namespace keymaze
