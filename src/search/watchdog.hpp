#pragma once

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

#include "keymaze/solve.hpp"
#include "search/techniques.hpp"

namespace keymaze {

/// Thrown through a search that has met a limit, and caught where its result is made.
struct LimitReached {
    bool by_memory = false;
};

/// Runs a search, and gives the limit that cut it short, if one did.
std::optional<LimitReached> within_limits(const auto& search) {
    try {
        search();
        return {};
    } catch (const LimitReached& limit) {
        return limit;
    } catch (const std::bad_alloc&) {
        return LimitReached{.by_memory = true};
    }
}

/// Holds the searches of one maze to their limits, and keeps what they have proved so far.
class Watchdog {
    template <class Value>
    class Change {
    public:
        Change(Value& variable, Value value) : variable_(variable), before_(std::exchange(variable, value)) {}
        Change(const Change&) = delete;
        Change& operator=(const Change&) = delete;
        ~Change() { variable_ = before_; }

    private:
        Value& variable_;
        Value before_;
    };

public:
    /// Both must outlive this. Without `techniques`, all are on.
    explicit Watchdog(const Limits& limits, Techniques* techniques = nullptr)
        : limits_(limits), techniques_(techniques) {}

    bool is_on(Technique technique) const { return techniques_ == nullptr || techniques_->is_on(technique); }
    bool fires(Technique technique) const { return techniques_ == nullptr || techniques_->fires(technique); }

    /// Counts work, in units of about a nanosecond, and throws `LimitReached` if time is up or a stop is
    /// asked.
    void spend(std::uint64_t work) {
        unchecked_work_ += work;
        if (unchecked_work_ >= work_between_checks) check();
    }

    /// Lengthens a vector to `size`. The system can take a tenth of a second to provide the pages of a large
    /// one, so the limits are looked at on the way.
    template <class Item>
    void fill(std::vector<Item>& items, std::size_t size, const std::type_identity_t<Item>& value = {}) {
        items.reserve(size);
        for (std::size_t piece = 0; (piece = std::min(size - items.size(), (1 << 20) / sizeof(Item))) > 0;) {
            items.insert(items.end(), piece, value);
            if (items.size() < size) spend(work_between_checks);
        }
    }

    /// Runs a search that is worth no more than some work, and says whether it came to its end.
    bool within_budget(std::uint64_t work, const auto& search) {
        const std::uint64_t outer = budget_end_;
        const Change<std::uint64_t> budget(budget_end_, std::min(outer, work_done() + work));
        try {
            search();
            return true;
        } catch (const BudgetSpent&) {
            if (checked_work_ >= outer) throw;
            return false;
        }
    }
    std::uint64_t work_done() const { return checked_work_ + unchecked_work_; }

    /// Lifts the budgets, but not the limits, for as long as the result lives.
    [[nodiscard]] auto past_any_budget() { return Change<std::uint64_t>(budget_end_, ~std::uint64_t{0}); }

    /// Lifts the limits for as long as the result lives, so that what a search has found can be written out.
    [[nodiscard]] auto look_away() { return Change<bool>(is_watching_, false); }

    /// Keeps the bounds from the caller for as long as the result lives. A search for a verdict or a cause
    /// often runs on a changed maze, or from another state, so its bounds say nothing of the least steps.
    [[nodiscard]] auto hide_bounds() { return Change<bool>(reports_bounds_, false); }

    /// Counts memory that is about to be written; pages that are only reserved cost nothing.
    /// Throws `LimitReached` if that would be too much.
    void reserve_memory(std::uint64_t bytes) { count_memory(memory_, bytes); }
    /// When the result dies, the memory that has been reserved since this call is counted no more. That of a
    /// `MemoryAllowance` is counted apart, since it may live longer.
    [[nodiscard]] auto memory_scope() { return Change<std::uint64_t>(memory_, memory_); }
    void release_memory(std::uint64_t bytes) {
        assert(bytes <= memory_);
        memory_ -= bytes;
    }

    Progress progress;

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::uint64_t work_between_checks = 1'000'000;

    friend class MemoryAllowance;

    struct BudgetSpent {};

    void count_memory(std::uint64_t& account, std::uint64_t bytes) {
        if (is_watching_ && limits_.memory_bytes && memory_ + allowed_memory_ + bytes > *limits_.memory_bytes)
            throw LimitReached{.by_memory = true};
        account += bytes;
    }

    void check() {
        checked_work_ += std::exchange(unchecked_work_, 0);
        if (!is_watching_) return;
        progress.elapsed = Clock::now() - start_;
        if (limits_.stop.stop_requested() || (limits_.time && progress.elapsed >= *limits_.time))
            throw LimitReached();
        if (limits_.progress && progress.elapsed >= next_report_) {
            next_report_ = progress.elapsed + time_between_reports;
            limits_.progress(reports_bounds_ ? progress
                                             : Progress{.elapsed = progress.elapsed,
                                                        .states = progress.states,
                                                        .finishable = progress.finishable});
        }
        if (checked_work_ >= budget_end_) throw BudgetSpent();
    }

    static constexpr std::chrono::milliseconds time_between_reports{100};
    const Limits& limits_;
    Techniques* techniques_;
    Clock::time_point start_ = Clock::now();
    std::chrono::duration<double> next_report_ = time_between_reports;
    std::uint64_t checked_work_ = 0, unchecked_work_ = 0, budget_end_ = ~std::uint64_t{0};
    bool is_watching_ = true, reports_bounds_ = true;
    std::uint64_t memory_ = 0, allowed_memory_ = 0;
};

/// The memory of one growing structure, counted for as long as it lives.
class MemoryAllowance {
public:
    explicit MemoryAllowance(Watchdog& watchdog) : watchdog_(watchdog) {}
    MemoryAllowance(const MemoryAllowance&) = delete;
    MemoryAllowance& operator=(const MemoryAllowance&) = delete;
    ~MemoryAllowance() { watchdog_.allowed_memory_ -= bytes_; }

    /// Throws `LimitReached`.
    void raise_to(std::uint64_t bytes) {
        if (bytes <= bytes_) return;
        watchdog_.count_memory(watchdog_.allowed_memory_, bytes - bytes_);
        bytes_ = bytes;
    }
    Watchdog& watchdog() const { return watchdog_; }

private:
    Watchdog& watchdog_;
    std::uint64_t bytes_ = 0;
};

}  // namespace keymaze
