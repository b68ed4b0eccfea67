#include "batch.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "solve/engine.hpp"
#include "support/machine.hpp"

namespace keymaze::python {
namespace {

constexpr std::int64_t no_route = -1, limit = -2, wants_all_memory = -5;
constexpr std::chrono::milliseconds between_polls(50);

/// Threads take runs of mazes in order from one counter, so that every maze before a bad one is looked at.
class Batch {
public:
    Batch(const ArrayReader& reader, const MazeArray& array, const BatchOptions& options,
          std::span<std::int64_t> steps)
        : reader_(reader), array_(array), options_(options), steps_(steps), first_bad_(array.count) {
        constexpr std::int64_t cells_a_run = 1 << 16, runs_a_thread = 16;
        const std::int64_t cells = std::max<std::int64_t>(array.width * array.height, 256);
        run_ = std::max<std::int64_t>(
            1, std::min(cells_a_run / cells, array.count / options.threads / runs_a_thread));
        threads_ = static_cast<int>(std::min<std::int64_t>(options.threads, array.count));
    }

    void solve() {
        {
            std::vector<std::jthread> helpers;
            try {
                for (int i = 1; i < threads_; ++i)
                    move_to_another_core(helpers.emplace_back([this] { help(); }));
                work(/*is_caller=*/true);
                await(helpers.size());
            } catch (...) {
                stop_.request_stop();
                throw;
            }
        }
        if (failure_) std::rethrow_exception(failure_);
        if (first_bad_ < array_.count) throw Error(concat("maze ", first_bad_.load(), ": ", cause_));
        retry_with_all_memory();
    }

private:
    void help() {
        std::exception_ptr failure;
        try {
            work(/*is_caller=*/false);
        } catch (...) {
            failure = std::current_exception();
            stop_.request_stop();
        }
        const std::lock_guard lock(mutex_);
        if (failure) failure_ = failure;
        ++helpers_done_;
        changed_.notify_one();
    }

    void await(std::size_t helpers) {
        std::unique_lock lock(mutex_);
        while (!changed_.wait_for(lock, between_polls, [&] { return helpers_done_ == helpers; })) {
            lock.unlock();
            options_.poll();
            lock.lock();
        }
    }

    void poll_if_due() {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_poll_) return;
        next_poll_ = now + between_polls;
        options_.poll();
    }

    Limits limits_for(bool is_caller, int sharers) {
        Limits limits = options_.limits;
        limits.stop = stop_.get_token();
        limits.memory_bytes = limits.memory_bytes.value() / sharers;
        if (is_caller) limits.progress = [this](const Progress&) { poll_if_due(); };
        return limits;
    }

    void work(bool is_caller) {
        Engine engine;
        const Limits limits = limits_for(is_caller, threads_);
        for (std::int64_t first = 0;
             (first = next_.fetch_add(run_)) < first_bad_ && !stop_.stop_requested();) {
            for (std::int64_t index = first;
                 index < std::min(first + run_, array_.count) && index < first_bad_; ++index) {
                const int steps = reader_.tiny_steps(array_, index);
                const bool is_settled =
                    steps >= no_route || (steps == ArrayReader::bad && options_.mark_bad_mazes);
                steps_[index] = is_settled ? steps : answer(index, engine, limits);
                if (is_caller && !is_settled) poll_if_due();
            }
            if (is_caller) poll_if_due();
        }
    }

    std::int64_t answer(std::int64_t index, Engine& engine, const Limits& limits) {
        if (stop_.stop_requested()) return limit;
        try {
            Watchdog watchdog(limits);
            const Solution solution =
                engine.solve(reader_.read(array_, index), false, Method::automatic, watchdog);
            if (solution.status != Status::limit) return solution.steps.value_or(no_route);
            if (!solution.out_of_memory || limits.memory_bytes == options_.limits.memory_bytes) return limit;
            has_retries_ = true;
            return wants_all_memory;
        } catch (const Error& error) {
            const std::lock_guard lock(mutex_);
            if (!options_.mark_bad_mazes && index < first_bad_) {
                first_bad_ = index;
                cause_ = error.cause();
            }
            return ArrayReader::bad;
        }
    }

    /// So that no answer depends on the number of threads that shared the memory.
    void retry_with_all_memory() {
        if (!has_retries_) return;
        Engine engine;
        const Limits limits = limits_for(/*is_caller=*/true, 1);
        for (std::int64_t index = 0; index < array_.count; ++index) {
            if (steps_[index] == wants_all_memory) steps_[index] = answer(index, engine, limits);
        }
    }

    const ArrayReader& reader_;
    const MazeArray& array_;
    const BatchOptions& options_;
    std::span<std::int64_t> steps_;
    std::int64_t run_;
    int threads_;
    std::chrono::steady_clock::time_point next_poll_ = std::chrono::steady_clock::now() + between_polls;
    std::stop_source stop_;
    std::atomic<std::int64_t> first_bad_;
    std::atomic<bool> has_retries_ = false;
    alignas(64) std::atomic<std::int64_t> next_ = 0;

    std::mutex mutex_;  ///< Guards all below, and writes to `first_bad_`.
    std::condition_variable changed_;
    std::size_t helpers_done_ = 0;
    std::string cause_;
    std::exception_ptr failure_;
};

}  // namespace

void solve_batch(const ArrayReader& reader, const MazeArray& array, const BatchOptions& options,
                 std::span<std::int64_t> steps) {
    if (array.count > 0) Batch(reader, array, options, steps).solve();
}

}  // namespace keymaze::python
