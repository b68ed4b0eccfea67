#include "verify/abstraction.hpp"

namespace keymaze {

Abstraction::Abstraction(const Task& its_task, Forgets forgets) : task(its_task) {
    if (forgets == Forgets::nothing) return;
    untracked_.resize(task.first_state().size());
    for (VariableId number = 0; number < task.variables.size(); ++number) {
        const Variable& variable = task.variables[number];
        if (task.properties.uses[number] == Use::single_use && variable.first == 0)
            variable.bits.set(untracked_, 1);
    }
}

std::vector<std::uint64_t> Abstraction::projected(State state) const {
    PackedState result(state.begin(), state.end());
    for (std::size_t word = 0; word < untracked_.size(); ++word) result[word] &= ~untracked_[word];
    return result;
}

void Abstraction::forget(MutableState state) {
    met_.clear();
    for (std::size_t word = 1; word < untracked_.size(); ++word) {
        for_each_bit(state[word] & untracked_[word], [&](int bit) { met_.push_back(64 * word + bit); });
        state[word] &= ~untracked_[word];
    }
}

void Abstraction::track_met(std::vector<std::uint64_t>& untracked) const {
    for (const std::uint32_t bit : met_) untracked[bit / 64] &= ~(std::uint64_t{1} << bit % 64);
}

std::optional<Outcome> Abstraction::play(State state, MutableState next,
                                         AbstractTransition transition) const {
    std::ranges::copy(state, next.begin());
    if (transition.stopper != 0)
        next[(transition.stopper - 1) / 64] |= std::uint64_t{1} << (transition.stopper - 1) % 64;
    task.set_position(next, transition.last.move.walker, transition.last.from);
    return task.play(next, transition.last.move);
}

std::optional<PackedState> Abstraction::follow(std::span<const AbstractTransition> path) {
    PackedState state = task.first_state(), real = state, abstract = state;
    for (const AbstractTransition transition : path) {
        const auto outcome = play(state, real, {transition.last});
        const Steps cost = play(projected(state), abstract, transition)->cost;
        forget(abstract);
        if (!outcome || outcome->wins || outcome->cost != cost || projected(real) != abstract) {
            assert(!met_.empty());
            track_met(untracked_);
            return {};
        }
        state = real;
    }
    return state;
}

void Abstraction::refine_along(State state, std::span<const AbstractTransition> path) {
    PackedState at = projected(state), next = at, left = untracked_;
    for (const AbstractTransition transition : path) {
        play(at, next, transition);
        forget(next);
        track_met(left);
        at = next;
    }
    assert(left != untracked_);
    untracked_ = std::move(left);
}

}  // namespace keymaze
