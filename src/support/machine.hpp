#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <thread>

namespace keymaze {

/// The cores that this process may run on.
int available_cores();

/// Linux often queues a new thread behind its parent for some milliseconds, which may be the whole run.
/// This moves it to another core, and leaves it free to run on any.
void move_to_another_core(std::jthread& thread);

/// Half of what this process may use: the least of the machine's memory, its resource limits and the limits
/// of its control group and those above it.
std::uint64_t default_memory_limit();

/// The least memory limit on the groups that the text of /proc/self/cgroup names, as mounted at `root`.
std::uint64_t control_group_limit(std::string_view membership, const std::string& root);

}  // namespace keymaze
