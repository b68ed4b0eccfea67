#include "batch.hpp"

#include "options.hpp"
#include "terminal.hpp"

namespace keymaze::cli {

Answers::Answers(const Arguments& arguments)
    : batch{.reading = read_options(arguments),
            .options = {arguments.integer("threads", 1, 4096), search_limits(arguments)},
            .on_error = [this](const Error& error) { add(ExitStatus::bad_input, "", error.what()); },
            .on_pause = [this] { flush(); },
            .on_progress = [](const Case& which,
                              const Progress& progress) { show_progress(title_of(which), progress); }} {
    batch.files = level_files(arguments, batch.reading);
}

void Answers::add(ExitStatus status, std::string_view text, std::string_view message) {
    constexpr std::size_t large_write = 32 << 10;
    constexpr std::chrono::milliseconds longest_delay(50);
    ++counts_[static_cast<int>(status)];
    gathered_ += text;
    if (!message.empty() || gathered_.size() >= large_write ||
        std::chrono::steady_clock::now() - last_write_ > longest_delay)
        flush();
    if (!message.empty()) print_error(message);
}

void Answers::flush() {
    if (gathered_.empty()) return;
    print(gathered_);
    gathered_.clear();
    last_write_ = std::chrono::steady_clock::now();
}

ExitStatus Answers::finish() {
    flush();
    show_status("");
    for (const ExitStatus status : {ExitStatus::bad_input, ExitStatus::fault_found, ExitStatus::limit}) {
        if ((*this)[status] > 0) return status;
    }
    return ExitStatus::done;
}

std::string title_of(const Case& which) {
    if (!which.maze.name().empty()) return printable(concat(which.file, ", level ", which.maze.name()));
    return printable(which.number > 1 ? concat(which.file, ", maze ", which.number) : which.file);
}

}  // namespace keymaze::cli
