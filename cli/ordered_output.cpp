#include "ordered_output.hpp"

#include <utility>

#include "terminal.hpp"

namespace keymaze::cli {
namespace {

constexpr std::uint64_t most_held_up = 64;
constexpr std::size_t large_write = 32 << 10;
constexpr std::chrono::milliseconds longest_delay(50);

}  // namespace

ExitStatus Tally::status() const {
    for (const ExitStatus status : {ExitStatus::bad_input, ExitStatus::fault_found, ExitStatus::limit}) {
        if ((*this)[status] > 0) return status;
    }
    return ExitStatus::done;
}

std::uint64_t OrderedOutput::take_ticket() {
    std::unique_lock lock(mutex_);
    caught_up_.wait(lock, [&] { return early_.size() < most_held_up || abandoned_; });
    return issued_++;
}

void OrderedOutput::deliver(std::uint64_t ticket, std::vector<Answer> answers) {
    const std::lock_guard lock(mutex_);
    early_[ticket] = std::move(answers);
    for (; !abandoned_ && early_.contains(printed_); early_.erase(printed_++)) {
        for (const Answer& answer : early_[printed_]) {
            ++tally_.counts[static_cast<int>(answer.status)];
            gathered_ += answer.text;
            if (answer.message.empty()) continue;
            write();
            print_error(answer.message);
        }
    }
    caught_up_.notify_all();
    if (eager_ || gathered_.size() >= large_write ||
        std::chrono::steady_clock::now() - last_write_ > longest_delay)
        write();
}

void OrderedOutput::write() {
    if (gathered_.empty()) return;
    print(std::exchange(gathered_, {}));
    last_write_ = std::chrono::steady_clock::now();
}

void OrderedOutput::flush() {
    const std::lock_guard lock(mutex_);
    write();
}

void OrderedOutput::set_eager(bool eager) {
    const std::lock_guard lock(mutex_);
    eager_ = eager;
    if (eager) write();
}

void OrderedOutput::abandon() {
    const std::lock_guard lock(mutex_);
    abandoned_ = true;
    caught_up_.notify_all();
}

}  // namespace keymaze::cli
