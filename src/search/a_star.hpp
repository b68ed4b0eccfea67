#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include "search/state_table.hpp"

namespace keymaze {

/// The cheapest way to a goal that has been found so far.
template <class Action>
struct Plan {
    static constexpr std::int64_t none = std::int64_t{1} << 48;

    std::int64_t cost = none;  ///< Until one is found, more than any can cost.
    std::vector<Action> actions{};

    bool is_reported = true;  ///< As the best route, in the watchdog's progress.
    std::int64_t unit = 1;    ///< The progress has costs in whole multiples of this.

    bool is_found() const { return !actions.empty(); }
};

/// A state that is being expanded.
struct Expansion {
    std::span<const std::uint64_t> state;
    std::int64_t cost;      ///< From the first state.
    std::int64_t estimate;  ///< Of a whole plan through it.
    /// Whether every state that is handed on will be expanded in its turn. A beam search does not promise
    /// that.
    bool is_exhaustive;
};

/// Searches any space of packed states. It notes each better plan in `best`, and follows nothing that cannot
/// beat that. A space has:
///
/// - `Action`, a small trivial type;
/// - `first_state()`, as a vector of words;
/// - `estimate(state)`, a cost that no way on from the state can beat;
/// - `expand(expansion, search)`, which calls `search.reach` or `search.finish` for each action.
template <class Space>
class AStar {
public:
    using Action = Space::Action;
    using Cost = std::int64_t;

    AStar(Space& space, Watchdog& watchdog, Plan<Action>& best)
        : space_(space),
          watchdog_(watchdog),
          best_(best),
          state_(space.first_state()),
          states_(state_.size(), watchdog),
          open_allowance_(watchdog) {
        states_.note(states_.insert(state_).first) = {};
        list({space.estimate(state_), 0, first});
    }

    /// Expands the state with the least estimate, up to `count` times. True once `best` is proved least, or
    /// proved not to exist. The estimates are admissible but need not be consistent, so a state that is
    /// reached again at less cost is expanded again.
    bool advance(std::uint64_t count = ~std::uint64_t{0}) {
        is_exhaustive_ = true;
        for (; open_count_ > 0 && open_[0].estimate < best_.cost; --count) {
            watchdog_.progress.lower_bound =
                std::max(watchdog_.progress.lower_bound, open_[0].estimate / best_.unit);
            if (count == 0) return false;
            std::ranges::pop_heap(open(), is_behind);
            expand(open_[--open_count_]);
        }
        return true;
    }

    /// Follows only the `width` most promising states after each action. It proves nothing, but finds a good
    /// plan early.
    void beam_search(std::size_t width, bool estimates_are_bounds = true) {
        is_exhaustive_ = false;
        estimates_are_bounds_ = estimates_are_bounds;

        for (std::vector<Candidate> beam; open_count_ > 0;) {
            beam.resize(std::min(width, open_count_));
            std::ranges::partial_sort_copy(open(), beam, [](auto& a, auto& b) { return is_behind(b, a); });
            open_count_ = 0;
            for (const Candidate& candidate : beam) expand(candidate);
        }
    }

    /// Expands the state with the least estimate, until none promises to beat the best plan. The estimates
    /// may be mere guesses, so it reports no bound.
    void guided_search() {
        estimates_are_bounds_ = false;
        while (open_count_ > 0 && open_[0].estimate < best_.cost) {
            std::ranges::pop_heap(open(), is_behind);
            expand(open_[--open_count_]);
        }
    }

    /// Nothing that costs this much is of use.
    Cost cutoff() const { return best_.cost; }

    /// An action leads to a state, at this cost in all, and at least `left` remains from there.
    void reach(Action action, std::span<const std::uint64_t> state, Cost cost, Cost left) {
        assert(cost >= from_.cost && left >= 0);
        const Cost estimate = estimates_are_bounds_ ? std::max(from_.estimate, cost + left) : cost + left;
        if ((estimates_are_bounds_ ? estimate : cost) >= best_.cost) return;
        const auto [id, is_new] = states_.insert(state);
        if (!is_new && states_.note(id).cost <= cost) return;
        states_.note(id) = {cost, from_.id, action};
        list({estimate, cost, id});
        if (is_exhaustive_) std::ranges::push_heap(open(), is_behind);
    }

    /// An action meets the goal, at this cost in all.
    void finish(Action action, Cost cost) {
        assert((cost >= from_.estimate || !estimates_are_bounds_) && "a lower bound ran over");
        if (cost >= best_.cost) return;
        best_.actions.assign(1, action);
        for (StateId id = from_.id; id != first; id = states_.note(id).parent)
            best_.actions.push_back(states_.note(id).action);
        std::ranges::reverse(best_.actions);
        best_.cost = cost;
        if (best_.is_reported) watchdog_.progress.best_steps = cost / best_.unit;
    }

private:
    struct Note {
        Cost cost;
        StateId parent;
        Action action;  ///< That led here.
    };

    struct Candidate {
        Cost estimate, cost;
        StateId id;
    };

    static constexpr StateId first{0};

    /// Among equal estimates the deepest is first. The order is total, so any library's heap gives the same.
    static constexpr auto is_behind = [](const Candidate& a, const Candidate& b) {
        if (a.estimate != b.estimate) return a.estimate > b.estimate;
        return a.cost != b.cost ? a.cost < b.cost : a.id < b.id;
    };

    std::span<Candidate> open() const { return {open_.data(), open_count_}; }

    void list(const Candidate& candidate) {
        open_allowance_.raise_to((open_count_ + 1) * sizeof candidate);
        open_.reserve(std::max<std::size_t>(open_count_ + 1, 256))[open_count_] = candidate;
        ++open_count_;
    }

    void expand(Candidate from) {
        if (from.cost > states_.note(from.id).cost) return;
        from_ = from;
        ++watchdog_.progress.states;
        std::ranges::copy(states_.state(from.id), state_.begin());
        space_.expand(Expansion{state_, from.cost, from.estimate, is_exhaustive_}, *this);
    }

    Space& space_;
    Watchdog& watchdog_;
    Plan<Action>& best_;
    std::vector<std::uint64_t> state_;
    StateTable<Note> states_;
    Scratch<Candidate> open_;
    std::size_t open_count_ = 0;
    MemoryAllowance open_allowance_;
    Candidate from_{};
    bool is_exhaustive_ = true, estimates_are_bounds_ = true;
};

}  // namespace keymaze
