#include "verify/dead_ends.hpp"

#include "task/relaxed_reach.hpp"

namespace keymaze {

DeadEndDetector::DeadEndDetector(const Task& task, const CellComponents& components, MacroMoves& macros,
                                 Watchdog& watchdog)
    : task_(task), components_(components), macros_(macros), watchdog_(watchdog) {
    id_of(state_, {}, {});
}

StateId DeadEndDetector::id_of(MutableState state, StateId parent, GuardedMove last) {
    components_.gather(state);
    const auto [id, is_new] = states_.insert(state);
    if (is_new) states_.note(id) = {unknown, parent, last};
    return id;
}

/// A relaxed search costs much more than a state does, so such searches get a fifth of the work. One that
/// finds a dead end has paid for itself.
bool DeadEndDetector::is_relaxed_dead_end() {
    if (watchdog_.work_done() < next_relaxed_test_ || !watchdog_.is_on(Technique::relaxed_dead_ends))
        return false;
    const RelaxedReach reach(task_, state_, watchdog_);
    next_relaxed_test_ = watchdog_.work_done() + (reach.can_win() ? 4 * reach.work() : 0);
    return !reach.can_win() && watchdog_.fires(Technique::relaxed_dead_ends);
}

bool DeadEndDetector::enter(StateId id) {
    states_.note(id).status = search_.enter(id);
    allowance_.raise_to(search_.bytes());
    ++watchdog_.progress.states;
    std::ranges::copy(states_.state(id), state_.begin());
    if (is_relaxed_dead_end()) return false;
    bool sees_a_win = false;
    macros_.for_each_successor(state_, next_, [&](GuardedMove last, Steps, bool wins) {
        const StateId next = wins ? id : id_of(next_, id, last);
        sees_a_win |= wins || states_.note(next).status == won;
        search_.add_arc(next);
    });
    return sees_a_win;
}

void DeadEndDetector::end_search(std::uint32_t status) {
    for (const StateId id : search_.open()) states_.note(id).status = status;
    search_.clear();
}

void DeadEndDetector::judge(StateId id, bool stops_at_a_loss) {
    end_search(unknown);
    if (states_.note(id).status != unknown) return;
    bool sees_a_win = enter(id);
    while (!sees_a_win && !search_.is_over() && !(stops_at_a_loss && a_loss_)) {
        const std::optional<StateId> next = search_.take_arc();
        if (!next) {
            search_.leave([&](std::span<const StateId> component) {
                for (const StateId member : component) states_.note(member).status = lost;
                a_loss_ = component.front();
            });
        } else if (const std::uint32_t status = states_.note(*next).status; status == unknown) {
            sees_a_win = enter(*next);
        } else if (status != lost) {
            search_.close_loop(status);
        }
    }
    end_search(sees_a_win ? won : unknown);
}

bool DeadEndDetector::is_lost(State state) {
    std::ranges::copy(state, next_.begin());
    const StateId id = id_of(next_, {}, {});
    judge(id, /*stops_at_a_loss=*/false);
    return states_.note(id).status == lost;
}

StateId DeadEndDetector::random_walk() {
    StateId at{0};
    for (auto moves = 64U << random_() % 6; moves > 0; --moves) {
        std::ranges::copy(states_.state(at), state_.begin());
        const auto known = static_cast<std::uint32_t>(states_.size());
        std::pair<std::uint64_t, StateId> choice{0, at};
        macros_.for_each_successor(state_, next_, [&](GuardedMove last, Steps, bool wins) {
            if (wins) return;
            const StateId next = id_of(next_, at, last);
            const std::uint64_t is_new = static_cast<std::uint32_t>(next) >= known;
            choice = std::max(choice, {is_new << 32 | random_(), next});
        });
        at = choice.second;
    }
    return at;
}

/// States are judged in the order of their discovery, which may take long to come to a deep trap. A random
/// walk that has fallen into a trap never leaves it, so once the search is long, random walks get a fifth of
/// the work.
std::optional<std::vector<GuardedMove>> DeadEndDetector::find_loss() {
    std::uint64_t next_walk = watchdog_.work_done() + 2'000'000;
    for (std::uint32_t number = 0; number < states_.size() && !a_loss_; ++number) {
        judge(StateId{number}, /*stops_at_a_loss=*/true);
        const std::uint64_t before = watchdog_.work_done();
        if (a_loss_ || before < next_walk) continue;
        next_relaxed_test_ = 0;
        judge(random_walk(), /*stops_at_a_loss=*/true);
        next_walk = before + 5 * (watchdog_.work_done() - before);
    }
    if (!a_loss_) return {};
    std::vector<GuardedMove> path;
    for (StateId id = *a_loss_; id != StateId{0}; id = states_.note(id).parent)
        path.push_back(states_.note(id).last);
    std::ranges::reverse(path);
    return path;
}

}  // namespace keymaze
