#include "verify/trap_search.hpp"

#include "search/tuning.hpp"
#include "task/relaxed_reach.hpp"
#include "verify/dead_ends.hpp"
#include "verify/reversibility.hpp"

namespace keymaze {
namespace {

class TrapSearch {
public:
    TrapSearch(const Task& task, const CanWin& can_win, Watchdog& watchdog)
        : task_(task), can_win_(can_win), watchdog_(watchdog) {}

    /// Any dead end settles the verdict. A short route into one is then sought, for as long as that is cheap.
    std::optional<Route> run() {
        ReversibilityProof proof(task_, components_, macros_, watchdog_);
        bool gets_home = false;
        if (ReversibilityProof::suits(task_) && watchdog_.is_on(Technique::reversibility_proof))
            watchdog_.within_budget(tuning::work_for_a_side_question(task_.open().end()),
                                    [&] { gets_home = proof.is_proved(); });
        if (gets_home && watchdog_.fires(Technique::reversibility_proof)) {
            const std::optional<std::vector<GuardedMove>> loss = proof.find_loss();
            return loss ? std::optional(shortened(macros_.route(*loss))) : std::nullopt;
        }

        // Neither search is always the quicker, so they take turns.
        std::optional<AbstractPath> loss;
        Abstraction abstraction(task_, Abstraction::Forgets::all);
        for (std::uint64_t work = tuning::work_for_an_abstraction; suits_abstraction(); work *= 4) {
            if (std::optional<Route> route;
                watchdog_.within_budget(work, [&] { route = search_through(abstraction); }))
                return route;
            if (watchdog_.within_budget(work / 2, [&] { loss = dead_ends_.find_loss(); })) break;
        }
        if (!suits_abstraction()) loss = dead_ends_.find_loss();
        return loss ? std::optional(shortened(route_of(macros_, *loss))) : std::nullopt;
    }

private:
    /// Where much of the floor can be used only once, most of those cells matter, and to forget them gains
    /// nothing.
    bool suits_abstraction() const {
        const std::size_t count = task_.properties.single_use_cells;
        return count > 0 && (count <= 32 || 6 * count < task_.open().end()) &&
               watchdog_.fires(Technique::abstraction);
    }

    /// Counterexample-guided abstraction refinement (Clarke and others, 2000). Every real dead end projects
    /// to an abstract one. So if there is no abstract dead end, there is no real one. If there is one, it is
    /// either real, or the path into it or a win out of it enters untracked cells, which are tracked in the
    /// next round. If the cheapest abstract dead end is real, it is the cheapest real one.
    std::optional<Route> search_through(Abstraction& abstraction) {
        for (;;) {
            DeadEndDetector dead_ends(abstraction, components_, macros_, watchdog_);
            const std::optional<AbstractPath> any = dead_ends.find_loss();
            if (!any) return {};
            const std::optional<AbstractPath> cheapest = cheapest_loss(
                abstraction, exact_macros(), std::bind_front(&DeadEndDetector::is_lost, &dead_ends),
                work_to_shorten(), watchdog_);
            const auto state = abstraction.follow(cheapest ? *cheapest : *any);
            if (!state) continue;
            const auto way_on = is_relaxed_dead_end(*state)
                                    ? std::nullopt
                                    : nearest_must_win(abstraction, components_, macros_, *state, watchdog_);
            if (!way_on)
                return cheapest ? route_of(exact_macros(), *cheapest)
                                : cut_at_the_loss(route_of(macros_, *any));
            abstraction.refine_along(*state, *way_on);
        }
    }

    Route shortened(Route route) {
        const std::uint64_t work = work_to_shorten();
        within_limits([&] {
            if (const auto path =
                    cheapest_loss(identity_, exact_macros(),
                                  std::bind_front(&DeadEndDetector::is_lost, &dead_ends_), work, watchdog_)) {
                route = route_of(exact_macros(), *path);
                return;
            }
            if (const auto path =
                    cheapest_loss(identity_, exact_macros(),
                                  std::bind_front(&TrapSearch::is_relaxed_dead_end, this), work, watchdog_))
                route = route_of(exact_macros(), *path);
            route = cut_at_the_loss(route);
        });
        return route;
    }

    std::uint64_t work_to_shorten() const {
        return tuning::work_to_shorten_a_trap + 4 * (watchdog_.work_done() - work_before_);
    }

    bool is_relaxed_dead_end(State state) { return !RelaxedReach(task_, state, watchdog_).can_win(); }

    /// Macro-moves with every way from one component into another, which a search for the least cost needs.
    MacroMoves& exact_macros() {
        return exact_macros_ ? *exact_macros_ : exact_macros_.emplace(moves_, watchdog_, components_.of);
    }

    static Route route_of(MacroMoves& macros, const AbstractPath& path) {
        std::vector<GuardedMove> taken(path.size());
        std::ranges::transform(path, taken.begin(), &AbstractTransition::last);
        return macros.route(taken);
    }

    /// Given a route into a dead end, finds by bisection the move that loses, and drops the moves after it.
    Route cut_at_the_loss(const Route& route) {
        std::vector<Move> moves;
        for (MoveReader reader(route.text(), task_.walkers()); const auto move = reader.next();)
            moves.push_back(*move);
        const auto first_moves = [&](std::size_t count) {
            Route part(task_.walkers());
            PackedState state = task_.first_state();
            for (const Move move : std::span(moves).first(count))
                part.add(move, task_.play(state, move).value().cost);
            return part;
        };
        std::size_t safe = 0, lost = moves.size();
        within_limits([&] {
            while (safe + 1 < lost) {
                const std::size_t middle = (safe + lost) / 2;
                bool may_win = true;
                watchdog_.within_budget(tuning::work_for_a_side_question(task_.open().end()), [&] {
                    may_win = can_win_(task_.state_after(first_moves(middle).text()));
                });
                (may_win ? safe : lost) = middle;
            }
        });
        return first_moves(lost);
    }

    const Task& task_;
    const CanWin& can_win_;
    const MoveTable moves_{task_};
    Watchdog& watchdog_;
    const std::uint64_t work_before_ = watchdog_.work_done();
    const CellComponents components_{moves_, CellComponents::Pickups::are_guarded, watchdog_};
    MacroMoves macros_{moves_, watchdog_, components_.of, MacroMoves::Crossings::one_a_component};
    std::optional<MacroMoves> exact_macros_;
    Abstraction identity_{task_, Abstraction::Forgets::nothing};
    DeadEndDetector dead_ends_{identity_, components_, macros_, watchdog_};
};

}  // namespace

std::optional<Route> find_trap_by_states(const Task& task, const CanWin& can_win, Watchdog& watchdog) {
    return TrapSearch(task, can_win, watchdog).run();
}

}  // namespace keymaze
