// All that differs between systems. posix.cpp and windows.cpp each have the whole of it, together with the
// part of keymaze/system.hpp that is in `detail`.
#pragma once

#include <cerrno>
#include <cstdio>
#include <functional>
#include <system_error>
#include <thread>

#include "keymaze/error.hpp"
#include "keymaze/system.hpp"

namespace keymaze::os {

/// Standard input if no file is given. Throws `Error`.
Source open_source(const std::filesystem::path* file, const std::string& name);
/// Both give null on failure, with the reason in `errno`.
std::FILE* open_to_write(const std::filesystem::path& file);
/// A new file that is to replace `target`, with the target's permissions and owner if there is one.
std::FILE* open_draft(const std::filesystem::path& draft, const std::filesystem::path& target);
/// Runs an action that no signal to this thread may cut short. Any that comes meanwhile acts afterwards.
void without_interruption(const std::function<void()>& action);
std::int64_t process_number();

/// The cores that this process may run on, and has a quota for.
int available_cores();
/// In bytes: the least of the machine's memory and the process's limits.
std::uint64_t available_memory();
/// The most threads, with the first, that the process's limits on memory have room for.
int threads_that_fit();
/// Linux often queues a new thread behind its parent for some milliseconds, which may be the whole run.
/// This moves it to another core, and leaves it free to run on any.
void move_to_another_core(std::jthread& thread);

inline Error file_failure(const std::string& file, std::string_view action, int number = errno) {
    return {{file},
            "cannot " + std::string(action) + " the file: " + std::generic_category().message(number)};
}

}  // namespace keymaze::os
