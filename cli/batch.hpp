#pragma once

#include <array>
#include <chrono>

#include "command.hpp"
#include "keymaze/batch.hpp"

namespace keymaze::cli {

/// Prints the answers to the mazes that a command line names, and counts them by status.
class Answers {
public:
    explicit Answers(const Arguments& arguments);
    Answers(const Answers&) = delete;
    Answers& operator=(const Answers&) = delete;

    FileBatch batch;

    /// Adds one maze's answer. `text` includes its line ends. Any `message` is printed after it, on standard
    /// error.
    void add(ExitStatus status, std::string_view text, std::string_view message = {});
    /// Prints the buffered answers, and returns the status of the whole run.
    ExitStatus finish();

    std::int64_t operator[](ExitStatus status) const { return counts_[static_cast<int>(status)]; }

private:
    void flush();

    /// Answers are buffered for large writes, unless a reader may be waiting for them.
    std::string gathered_;
    std::chrono::steady_clock::time_point last_write_ = std::chrono::steady_clock::now();
    std::array<std::int64_t, 4> counts_{};
};

/// The file's name, with the level or the case number if the file holds several mazes.
std::string title_of(const Case& which);

}  // namespace keymaze::cli
