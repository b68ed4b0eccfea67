#include "verify/state_graph.hpp"

#include <numeric>

namespace keymaze {
namespace {

/// Calls `visit` with each legal move, whether it wins, and the state after it.
void for_each_successor(const Task& task, const PackedState& state, Watchdog& watchdog, const auto& visit) {
    PackedState after = state;
    watchdog.spend(300);
    task.for_each_move(state, [&](Move move) {
        const std::optional<Outcome> outcome = task.play(after, move);
        if (!outcome) return;
        visit(move, outcome->wins, after);
        after = state;
    });
}

/// Every state that can be reached, numbered breadth-first, with whether it can still win.
class StateGraph {
public:
    StateGraph(const Task& task, Watchdog& watchdog) : task_(task), watchdog_(watchdog) {
        states_.note(states_.insert(task.first_state()).first) = {};
        for (std::uint32_t from = 0; from < states_.size(); ++from) {
            for_each_successor(task, state_of(from), watchdog, [&](Move move, bool wins, State after) {
                if (wins) return void(note_of(from).can_win = true);
                const auto [to, is_new] = states_.insert(after);
                if (is_new) states_.note(to) = {from, move};
                arcs_.push_back({from, states_.note(to).last_arc});
                states_.note(to).last_arc = arcs_.size() - 1;
            });
            allowance_.raise_to(2 * arcs_.size() * sizeof(Arc));
            if (arcs_.size() >= none / 2) throw LimitReached{.by_memory = true};
        }
        spread_wins();
    }

    std::vector<std::pair<Index, Route>> traps() {
        std::vector<std::pair<Index, Route>> found;
        BitGrid is_listed(task_.open().width(), task_.open().height());
        for (std::uint32_t from = 0; from < states_.size(); ++from) {
            if (!note_of(from).can_win) continue;
            for_each_successor(task_, state_of(from), watchdog_, [&](Move move, bool wins, State after) {
                const Index cell = Task::position(after, move.walker);
                if (wins || is_listed.test(cell) || states_.note(states_.insert(after).first).can_win) return;
                is_listed.set(cell);
                found.emplace_back(cell, route_to(from)).second.add(move, 0);
            });
        }
        return found;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    struct Note {
        std::uint32_t parent = none;
        Move move{};
        std::uint32_t last_arc = none;  ///< Of those that lead to it.
        bool can_win = false;
    };
    struct Arc {
        std::uint32_t from, earlier;
    };

    Note& note_of(std::uint32_t number) const { return states_.note(StateId{number}); }
    PackedState state_of(std::uint32_t number) const {
        const State state = states_.state(StateId{number});
        return {state.begin(), state.end()};
    }

    void spread_wins() {
        std::vector<std::uint32_t> pending(states_.size());
        std::iota(pending.begin(), pending.end(), 0);
        std::erase_if(pending, [&](std::uint32_t number) { return !note_of(number).can_win; });
        while (!pending.empty()) {
            const std::uint32_t number = pending.back();
            pending.pop_back();
            watchdog_.spend(100);
            for (std::uint32_t arc = note_of(number).last_arc; arc != none; arc = arcs_[arc].earlier) {
                if (!std::exchange(note_of(arcs_[arc].from).can_win, true))
                    pending.push_back(arcs_[arc].from);
            }
        }
    }

    Route route_to(std::uint32_t number) const {
        std::vector<Move> moves;
        for (; number != 0; number = note_of(number).parent) moves.push_back(note_of(number).move);
        watchdog_.spend(50 * moves.size());
        Route route(task_.walkers());
        for (; !moves.empty(); moves.pop_back()) route.add(moves.back(), 0);
        return route;
    }

    const Task& task_;
    Watchdog& watchdog_;
    StateTable<Note> states_{task_.first_state().size(), watchdog_};
    std::vector<Arc> arcs_;
    MemoryAllowance allowance_{watchdog_};
};

}  // namespace

std::int64_t count_resting_cells(const Task& task, std::int64_t at_most, Watchdog& watchdog) {
    BitGrid is_counted(task.open().width(), task.open().height());
    for (const Index start : task.starts) is_counted.set(start);
    std::int64_t count = task.walkers();
    StateTable<bool> states(task.first_state().size(), watchdog);
    std::vector<StateId> pending;
    if (!task.meets_goal(task.first_state())) pending.push_back(states.insert(task.first_state()).first);
    while (!pending.empty() && count < at_most) {
        const PackedState state(states.state(pending.back()).begin(), states.state(pending.back()).end());
        pending.pop_back();
        for_each_successor(task, state, watchdog, [&](Move move, bool wins, State after) {
            count += !is_counted.test(Index{Task::position(after, move.walker)});
            is_counted.set(Index{Task::position(after, move.walker)});
            if (wins) return;
            if (const auto [id, is_new] = states.insert(after); is_new) pending.push_back(id);
        });
    }
    return count;
}

std::vector<std::pair<Index, Route>> all_traps(const Task& task, Watchdog& watchdog) {
    return StateGraph(task, watchdog).traps();
}

}  // namespace keymaze
