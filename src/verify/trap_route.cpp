#include "verify/trap_route.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "search/tuning.hpp"

namespace keymaze {
namespace {

class DetourRemover {
public:
    DetourRemover(const MoveTable& moves, Route& route, const IsSurelyLost& is_lost, Watchdog& watchdog)
        : moves_(moves), best_(route), is_lost_(is_lost), builder_(moves, watchdog) {
        read_events();
    }

    void run() {
        improves(events_);
        for (std::size_t run = (events_.size() + 1) / 2; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
            for (std::size_t end = events_.size(); end > 0;
                 end = std::min(end - std::min(end, run), events_.size())) {
                std::vector<Candidate> fewer = events_;
                fewer.erase(fewer.begin() + (end - std::min(end, run)), fewer.begin() + end);
                improves(fewer);
            }
        }
    }

private:
    using Candidate = RouteBuilder::Candidate;
    using Choice = RouteBuilder::Choice;

    /// A move that changes nothing counts as an event if it is the last one that is no plain step, since it
    /// may well be the one that loses.
    void read_events() {
        const Task& task = moves_.task;
        events_.clear();
        std::optional<Candidate> last_leap;
        PackedState state = task.first_state(), before;
        for (MoveReader reader(best_.text(), task.walkers()); const auto move = reader.next();) {
            const Index from = Task::position(state, move->walker);
            if (move->jump == 0 && (moves_.cells[from] >> move->direction & 1)) {
                Task::set_position(state, move->walker, from + moves_.offsets[move->direction]);
                continue;
            }
            before = state;
            task.play(state, *move);
            const Index end = Task::position(state, move->walker);
            Task::set_position(before, move->walker, end);
            last_leap = {move->walker, move->jump == 0 ? moves_.node_met(from, move->direction) : nullptr,
                         before != state, end};
            if (last_leap->changes) events_.push_back(*std::exchange(last_leap, {}));
        }
        if (last_leap) events_.push_back(*last_leap);
    }

    static bool is_like(const Candidate& a, const Candidate& b) {
        return a.walker == b.walker && a.wins == b.wins && a.changes == b.changes &&
               (a.changes ? a.node == b.node : a.end == b.end);
    }

    /// Adds a leg to the nearest of some events, and gives the place of that event.
    std::optional<std::size_t> go_to_one_of(std::span<const Candidate> events) {
        const auto place_of = [&](const Candidate& move) -> std::size_t {
            return std::ranges::find_if(events, std::bind_front(is_like, move)) - events.begin();
        };
        const std::optional<Candidate> taken = builder_.add_leg([&](const Candidate& move) {
            return place_of(move) < events.size() ? Choice::take
                   : move.changes                 ? Choice::avoid
                                                  : Choice::pass;
        });
        return taken ? std::optional(place_of(*taken)) : std::nullopt;
    }

    /// The last event stays last. The others are tried nearest first, and then in their order. One that
    /// cannot be reached is left out.
    bool improves(const std::vector<Candidate>& events) {
        if (events.empty()) return false;
        for (const bool keeps_order : {false, true}) {
            builder_.restart();
            for (std::vector left(events.begin(), events.end() - 1); !left.empty() && is_shorter();) {
                const auto taken = go_to_one_of(std::span(left).first(keeps_order ? 1 : left.size()));
                if (!taken && !keeps_order) break;
                left.erase(left.begin() + taken.value_or(0));
            }
            go_to_one_of({&events.back(), 1});
            if (!is_shorter() || !is_lost_(builder_.state())) continue;
            best_ = builder_.route();
            read_events();
            return true;
        }
        return false;
    }

    bool is_shorter() const { return builder_.route().cost() < best_.cost(); }

    const MoveTable& moves_;
    Route& best_;
    const IsSurelyLost& is_lost_;
    RouteBuilder builder_;
    std::vector<Candidate> events_;
};

}  // namespace

Route without_detours(const MoveTable& moves, Route route, const IsSurelyLost& is_lost, Watchdog& watchdog) {
    within_limits([&] {
        watchdog.within_budget(tuning::work_against_detours,
                               [&] { DetourRemover(moves, route, is_lost, watchdog).run(); });
    });
    return route;
}

Route cut_at_the_loss(const Task& task, const Route& route, const IsSurelyLost& is_lost, Watchdog& watchdog) {
    std::vector<Move> moves;
    for (MoveReader reader(route.text(), task.walkers()); const auto move = reader.next();)
        moves.push_back(*move);
    PackedState state;
    const auto first_moves = [&](std::size_t count) {
        Route part(task.walkers());
        state = task.first_state();
        for (const Move move : std::span(moves).first(count))
            part.add(move, task.play(state, move).value().cost);
        return part;
    };
    std::size_t safe = 0, lost = moves.size();
    within_limits([&] {
        while (safe + 1 < lost) {
            const std::size_t middle = (safe + lost) / 2;
            first_moves(middle);
            watchdog.spend(30 * middle);
            (is_lost(state) ? lost : safe) = middle;
        }
    });
    return first_moves(lost);
}

}  // namespace keymaze
