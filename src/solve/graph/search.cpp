#include "solve/graph/search.hpp"

#include <algorithm>

namespace keymaze {
namespace {

constexpr StateId first_state{0};
constexpr auto is_behind = [](const auto& a, const auto& b) { return a.is_behind(b); };

}  // namespace

Search::Search(const Puzzle& puzzle, Estimator& estimator, Mover& mover, Watchdog& watchdog, Plan& best)
    : puzzle_(puzzle),
      estimator_(estimator),
      mover_(mover),
      watchdog_(watchdog),
      best_(best),
      states_(puzzle.state_words(), watchdog),
      open_allowance_(watchdog),
      state_(puzzle.first_state()),
      next_(state_) {
    states_.note(states_.insert(state_).first) = {};
    estimator_.focus(state_);
    make_room(open_);
    open_.push_back({estimator_.at(state_), 0, first_state});
}

void Search::make_room(std::vector<Candidate>& list) {
    if (list.size() < list.capacity()) return;
    const std::size_t capacity = list.size() + list.size() / 2 + 256;
    open_allowance_.raise_to((list.size() + capacity) * sizeof(Candidate));  // Both, while it moves.
    list.reserve(capacity);
}

void Search::expand(const Candidate& from, bool is_exhaustive, const auto& keep) {
    if (from.steps > states_.note(from.id).steps) return;
    ++watchdog_.progress.states;
    std::ranges::copy(states_.state(from.id), state_.begin());
    const auto options = mover_.options(state_, from.steps, best_.steps, is_exhaustive);
    // The only move that there is loses nothing, so the estimate that led here still holds after it.
    const bool has_choice = options.size() > 1;
    if (has_choice) estimator_.focus(state_);
    for (const Mover::Option& option : options) {
        if (option.steps + estimator_.after_event(state_, puzzle_.sites[option.move.node].gives) >=
            best_.steps)
            continue;
        std::ranges::copy(state_, next_.begin());
        if (puzzle_.apply(next_, option.move.walker, option.move.node)) {
            if (option.steps < best_.steps) note_route(from.id, option);
            continue;
        }
        const Steps estimate =
            std::max(from.estimate, option.steps + (has_choice ? estimator_.at(next_) : 0));
        if (estimate >= best_.steps) continue;
        const auto [id, is_new] = states_.insert(next_);
        if (!is_new && states_.note(id).steps <= option.steps) continue;
        states_.note(id) = {option.steps, from.id, option.move.node,
                            static_cast<std::uint32_t>(option.move.walker)};
        keep({estimate, option.steps, id});
    }
    watchdog_.spend(50 * options.size());
}

void Search::note_route(StateId from, const Mover::Option& last) {
    best_.moves.assign(1, last.move);
    for (StateId id = from; id != first_state; id = states_.note(id).parent) {
        best_.moves.push_back({static_cast<int>(states_.note(id).walker), states_.note(id).node});
    }
    std::ranges::reverse(best_.moves);
    watchdog_.progress.best_steps = best_.steps = last.steps;
}

bool Search::advance(std::uint64_t count) {
    for (; !open_.empty() && open_.front().estimate < best_.steps; --count) {
        watchdog_.progress.lower_bound = std::max(watchdog_.progress.lower_bound, open_.front().estimate);
        if (count == 0) return false;
        std::ranges::pop_heap(open_, is_behind);
        const Candidate first = open_.back();
        open_.pop_back();
        expand(first, /*is_exhaustive=*/true, [&](const Candidate& next) {
            make_room(open_);
            open_.push_back(next);
            std::ranges::push_heap(open_, is_behind);
        });
    }
    return true;
}

void Search::scout(std::size_t width) {
    std::vector<Candidate> beam;
    while (!open_.empty()) {
        beam.resize(std::min(width, open_.size()));
        std::ranges::partial_sort_copy(open_, beam,
                                       [](const Candidate& a, const Candidate& b) { return b.is_behind(a); });
        open_.clear();
        for (const Candidate& candidate : beam) {
            expand(candidate, /*is_exhaustive=*/false, [&](const Candidate& next) {
                make_room(open_);
                open_.push_back(next);
            });
        }
    }
}

}  // namespace keymaze
