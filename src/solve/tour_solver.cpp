#include "solve/tour_solver.hpp"

#include "search/tuning.hpp"
#include "tour/branch_and_cut.hpp"
#include "tour/local_search.hpp"
#include "tour/stops_on_the_way.hpp"

namespace keymaze {
namespace {

/// The states of a task, for a walker who follows a tour. One more word says how far along it is. The
/// estimate is the rest of the tour, so the search goes straight along it, and looks aside only for what the
/// tour leaves out, such as a switch that is crossed twice.
class TourSpace {
public:
    using Action = MacroAction;

    TourSpace(const GraphTask& task, const RequiredStops& stops, const Tour& tour,
              SuccessorGenerator& successors, Watchdog& watchdog)
        : task_(task), stops_(stops), tour_(tour), successors_(successors), watchdog_(watchdog) {}

    PackedState first_state() const {
        PackedState state = task_.first_state();
        state.push_back(1);
        return state;
    }

    Steps estimate(State state) const {
        Steps sum = 0;
        VertexId at = GraphTask::position(state, 0);
        for (std::size_t place = state.back(); place + 1 < tour_.size(); ++place) {
            if (!stops_.is_known_visited(tour_[place], state))
                sum += stops_.walk(std::exchange(at, stops_.vertex_of(tour_[place])), tour_[place]);
        }
        watchdog_.spend(10 * (tour_.size() - state.back()));
        return std::min(endless, sum + stops_.walk(at, tour_.back()));
    }

    void expand(const Expansion& from, AStar<TourSpace>& search) {
        if (!is_first_of_its_kind(from.state)) return;
        const State state = from.state.first(from.state.size() - 1);
        for (const auto [action, steps] :
             successors_.options(state, from.cost, search.cutoff(), /*skip_repeats=*/false)) {
            next_.assign(from.state.begin(), from.state.end());
            if (task_.apply(std::span(next_).first(state.size()), 0, action.vertex)) {
                search.finish(action, steps);
                continue;
            }
            const auto is_behind = [&, at = action.vertex](Stop stop) {
                return stops_.vertex_of(stop) == at || stops_.is_known_visited(stop, next_);
            };
            while (next_.back() + 1 < tour_.size() && is_behind(tour_[next_.back()])) ++next_.back();
            if (const Steps left = estimate(next_); steps + left < search.cutoff())
                search.reach(action, next_, steps, left);
        }
    }

private:
    /// States that differ only in the stops that were visited ahead of their turn count as one.
    bool is_first_of_its_kind(State state) {
        next_.assign(state.begin(), state.end());
        stops_.forget_visits(next_);
        return kinds_.insert(next_).second;
    }

    const GraphTask& task_;
    const RequiredStops& stops_;
    const Tour& tour_;
    SuccessorGenerator& successors_;
    Watchdog& watchdog_;
    PackedState next_ = first_state();
    StateTable<bool> kinds_{next_.size(), watchdog_};
};

/// The tour problem for one set of the optional stops, with the best tour that is known.
class Variant {
public:
    Variant(const RequiredStops& required, std::vector<Stop> stops, Watchdog& watchdog)
        : stops_(std::move(stops)),
          on_the_way_(required.problem_of(stops_), watchdog),
          problem(on_the_way_.rest()),
          tour(find_good_tour(
              problem, tuning::kicks_for_a_tour(problem.size) >> required.optional_count() / 2, watchdog)) {}

    Steps cost() const { return problem.cost(tour); }
    /// With every stop, as `RequiredStops` numbers them.
    Tour whole_tour() const {
        Tour whole = on_the_way_.put_back(tour);
        for (Stop& stop : whole) stop = stops_[stop];
        return whole;
    }

private:
    std::vector<Stop> stops_;
    StopsOnTheWay on_the_way_;

public:
    TourProblem problem;
    Tour tour;
};

/// The cheapest is first.
std::vector<Variant> list_variants(const RequiredStops& stops, Watchdog& watchdog) {
    const Stop first_optional = stops.size() - 1 - stops.optional_count();
    std::vector<Variant> variants;
    for (unsigned chosen = 0; chosen < 1U << stops.optional_count(); ++chosen) {
        std::vector<Stop> some;
        for (Stop stop = 0; stop < stops.size(); ++stop) {
            if (stop < first_optional || stop + 1 == stops.size() || (chosen >> (stop - first_optional) & 1))
                some.push_back(stop);
        }
        variants.emplace_back(stops, std::move(some), watchdog);
    }
    std::ranges::stable_sort(variants, {}, &Variant::cost);
    return variants;
}

}  // namespace

Steps plan_by_tour(const GraphTask& task, RequiredStops& stops, SuccessorGenerator& successors, Flood& flood,
                   Effort effort, Plan<MacroAction>& best, Watchdog& watchdog) {
    if (!stops.measure()) return 0;
    const auto follow = [&](const Variant& variant) {
        if (variant.cost() >= std::min(best.cost, variant.problem.impossible)) return;
        const Tour tour = variant.whole_tour();
        TourSpace space(task, stops, tour, successors, watchdog);
        if (!watchdog.within_budget(tuning::work_to_follow_a_tour(stops.size(), task.graph->arcs.size()),
                                    [&] { AStar(space, watchdog, best).guided_search(); }))
            flood.reset(*task.graph, watchdog);
    };
    std::vector<Variant> variants = list_variants(stops, watchdog);
    follow(variants[0]);
    if (effort < Effort::least && best.is_found()) return 0;

    // If the task costs more than its tour, the best tour is not likely to settle it, and is worth less work.
    const bool is_promising =
        best.cost <= variants[0].cost() || variants[0].cost() >= variants[0].problem.impossible;
    std::vector<Steps> bounds(variants.size());
    for (std::size_t number = 0; Variant & variant : variants) {
        Steps& bound = bounds[number++];
        const auto on_bound = [&](Steps proved) {
            bound = std::max(bound, proved);
            watchdog.progress.lower_bound = std::max(watchdog.progress.lower_bound, std::ranges::min(bounds));
        };
        const Steps cost_before = variant.cost();
        watchdog.within_budget(is_promising ? endless : tuning::work_for_a_loose_tour / variants.size(), [&] {
            find_best_tour(variant.problem, variant.tour, best.cost, on_bound, watchdog);
        });
        if (variant.cost() < cost_before) follow(variant);
    }
    return std::ranges::min(bounds) < variants[0].problem.impossible ? std::ranges::min(bounds) : endless;
}

}  // namespace keymaze
