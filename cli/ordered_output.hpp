#pragma once

#include <array>
#include <condition_variable>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "command.hpp"

namespace keymaze::cli {

/// What there is to say about a maze, or about a file that could not be read.
struct Answer {
    std::string text{};     ///< For standard output, with its line ends.
    std::string message{};  ///< For standard error, without its last.
    ExitStatus status = ExitStatus::done;
    bool out_of_memory = false;
};

/// How many answers had each status.
struct Tally {
    std::array<std::int64_t, 4> counts{};

    std::int64_t operator[](ExitStatus status) const { return counts[static_cast<int>(status)]; }
    ExitStatus status() const;
};

/// Prints answers in the order of their tickets, whichever thread finishes first.
class OrderedOutput {
public:
    /// The next place in the order. It waits while too many answers are held up by an earlier one.
    std::uint64_t take_ticket();
    void deliver(std::uint64_t ticket, std::vector<Answer> answers);

    /// Answers are gathered into large writes, unless somebody may be waiting for them.
    void flush();
    void set_eager(bool eager);
    /// After a failure, so that no thread waits for a ticket that will never be delivered.
    void abandon();

    const Tally& tally() const { return tally_; }

private:
    void write();

    std::mutex mutex_;
    std::condition_variable caught_up_;
    std::uint64_t issued_ = 0, printed_ = 0;
    std::map<std::uint64_t, std::vector<Answer>> early_;
    std::string gathered_;
    std::chrono::steady_clock::time_point last_write_ = std::chrono::steady_clock::now();
    bool eager_ = false, abandoned_ = false;
    Tally tally_;
};

}  // namespace keymaze::cli
