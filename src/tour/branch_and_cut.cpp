#include "tour/branch_and_cut.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "tour/precedence_cuts.hpp"
#include "tour/tour_relaxation.hpp"

namespace keymaze {
namespace {

class BranchAndCut {
public:
    using Cost = TourProblem::Cost;

    BranchAndCut(const TourProblem& problem, Tour& tour, Cost cutoff,
                 const std::function<void(Cost)>& on_bound, Watchdog& watchdog)
        : problem_(problem),
          best_(tour),
          cutoff_(std::min({cutoff, problem.cost(tour), problem.impossible})),
          on_bound_(on_bound),
          watchdog_(watchdog) {}

    void run() {
        std::optional<TourRelaxation> root = solve_root();
        if (!root || search(std::move(*root))) on_bound_(cutoff_);
    }

private:
    using Leg = TourRelaxation::Leg;
    static constexpr Cost fractions = TourRelaxation::fractions;
    static constexpr std::size_t first_legs_a_stop = 6, cuts_a_round = 40, branches_to_try = 4,
                                 more_at_first = 40, pivots_a_trial = 30;

    bool every_leg(const auto& holds) const {
        for (Stop from = 0; from < problem_.size; ++from) {
            for (Stop to = 0; to < problem_.size; ++to) {
                if (problem_.is_a_leg(from, to) && !holds(from, to)) return false;
            }
        }
        return true;
    }

    /// On a grid of plain steps, coloured as a chessboard, a walk is even just if its ends have one colour.
    /// All tours then have the same parity, so a better one must be better by 2.
    std::optional<Cost> find_parity() const {
        constexpr Cost no_colour = -1;
        std::vector<Cost> colour_of(problem_.size, no_colour);
        colour_of[0] = 0;
        for (std::vector<Stop> stack{0}; !stack.empty();) {
            const Stop from = stack.back();
            stack.pop_back();
            for (Stop to = 0; to < problem_.size; ++to) {
                if (!is_possible(from, to)) continue;
                const Cost colour = (colour_of[from] + problem_.cost(from, to)) % 2;
                if (colour_of[to] == no_colour) colour_of[stack.emplace_back(to)] = colour;
                if (colour_of[to] != colour) return {};
            }
        }
        return watchdog_.fires(Technique::tour_parity) ? std::optional(colour_of.back()) : std::nullopt;
    }

    bool is_possible(Stop from, Stop to) const {
        return problem_.is_a_leg(from, to) && problem_.cost(from, to) < problem_.impossible;
    }
    /// The most that a better tour can cost.
    Cost most() const { return cutoff_ - (cutoff_ % 2 == parity_ ? 2 : 1); }
    Leg leg(Stop from, Stop to) const {
        return is_symmetric_ ? Leg{std::min(from, to), std::max(from, to)} : Leg{from, to};
    }

    std::vector<Leg> all_legs() const {
        std::vector<Leg> legs{leg(problem_.end(), 0)};
        every_leg([&](Stop from, Stop to) {
            if (is_possible(from, to) && (!is_symmetric_ || from < to)) legs.push_back({from, to});
            return true;
        });
        return legs;
    }

    /// Those of the best tour, so that there is a solution, and the shortest from each stop.
    std::set<Leg> first_legs() const {
        std::set<Leg> legs;
        for (std::size_t place = 0; place < best_.size(); ++place)
            legs.insert(leg(best_[place], best_[(place + 1) % best_.size()]));
        for (Stop from = 0; from < problem_.end(); ++from) {
            std::vector<Stop> others(problem_.size);
            std::iota(others.begin(), others.end(), 0);
            std::erase_if(others, [&](Stop to) { return !is_possible(from, to); });
            std::ranges::stable_sort(others, {}, [&](Stop to) { return problem_.cost(from, to); });
            others.resize(std::min(others.size(), first_legs_a_stop));
            for (const Stop to : others) legs.insert(leg(from, to));
        }
        return legs;
    }

    TourRelaxation relaxation_on(const std::set<Leg>& legs,
                                 const std::optional<TourRelaxation>& before) const {
        TourRelaxation relaxation(problem_, is_symmetric_, {legs.begin(), legs.end()}, watchdog_);
        if (before) relaxation.add_cuts_of(*before);
        return relaxation;
    }

    /// Most legs are too long to be of use. So the relaxation begins with a few, and gets those that its
    /// duals call for. The result has just the legs that a better tour could use. Nothing if there is no
    /// better tour.
    std::optional<TourRelaxation> solve_root() {
        const std::vector<Leg> all = all_legs();
        std::set<Leg> legs = first_legs();
        for (std::optional<TourRelaxation> last;;) {
            TourRelaxation& relaxation = last.emplace(relaxation_on(legs, last));
            add_cuts(relaxation, /*patience=*/8);
            const TourRelaxation::Proof proof = relaxation.prove(all);
            if (proof.bound > most() * fractions) return {};
            on_bound_((proof.bound + fractions - 1) / fractions);

            std::vector<std::pair<Cost, Leg>> wanted;
            for (std::size_t i = 0; i < all.size(); ++i) {
                if (proof.reduced_costs[i] < fractions / 100 && !legs.contains(all[i]))
                    wanted.emplace_back(proof.reduced_costs[i], all[i]);
            }
            std::ranges::sort(wanted);
            wanted.resize(std::min<std::size_t>(wanted.size(), 4 * problem_.size));
            for (const auto& [reduced_cost, one] : wanted) legs.insert(one);
            if (!wanted.empty() &&
                static_cast<double>(proof.bound) / fractions < relaxation.objective() - 0.5)
                continue;

            legs.clear();
            for (std::size_t i = 0; i < all.size(); ++i) {
                if (proof.bound + proof.reduced_costs[i] <= most() * fractions) legs.insert(all[i]);
            }
            return relaxation_on(legs, last);
        }
    }

    /// Adds cuts until there are none, or they have gained little for `patience` rounds, or the cost is too
    /// high. Gives the sets to branch on.
    std::vector<StopSet> add_cuts(TourRelaxation& relaxation, int patience) {
        double last_gain_at = 0;
        for (int idle_rounds = 0;; ++idle_rounds) {
            relaxation.optimise(most(), 50 * problem_.size);
            if (relaxation.objective() > static_cast<double>(most()) + 0.05) return {};
            if (relaxation.objective() > last_gain_at + 0.05) {
                last_gain_at = relaxation.objective();
                idle_rounds = 0;
                relaxation.drop_loose_cuts();
            }
            const std::vector<UsedLeg> used = relaxation.used_legs();
            Separation found = separate(problem_.size, used, random_(), watchdog_);
            if (found.cuts.size() < cuts_a_round)
                std::ranges::move(find_precedence_cuts(problem_, used, watchdog_),
                                  std::back_inserter(found.cuts));
            if (found.cuts.empty() || idle_rounds >= (found.branches.empty() ? 100 : patience))
                return std::move(found.branches);
            found.cuts.resize(std::min(found.cuts.size(), cuts_a_round));
            for (LegCount& cut : found.cuts) relaxation.add_cut(std::move(cut));
        }
    }

    /// Keeps the solution if it is a tour, and better than the best.
    void note_tour(const TourRelaxation& relaxation) {
        std::vector<std::vector<Stop>> next(problem_.size);
        for (const auto [a, b, share] : relaxation.used_legs()) {
            if (share < 0.5) continue;
            next[a].push_back(b);
            if (is_symmetric_) next[b].push_back(a);
        }
        Tour tour{0};
        std::vector<bool> is_visited(problem_.size);
        is_visited[0] = is_visited[problem_.end()] = true;
        while (tour.size() < problem_.end()) {
            const auto stop =
                std::ranges::find_if(next[tour.back()], [&](Stop one) { return !is_visited[one]; });
            if (stop == next[tour.back()].end()) return;
            is_visited[tour.emplace_back(*stop)] = true;
        }
        tour.push_back(problem_.end());
        if (problem_.cost(tour) >= cutoff_ || !problem_.is_in_order(tour)) return;
        cutoff_ = problem_.cost(best_ = std::move(tour));
    }

    /// The same flaw of the relaxation turns up in many cases. So the sets that have gained most before are
    /// tried again, beside some that are new. The first choices matter most, and try the most.
    std::vector<StopSet> sets_to_try(const TourRelaxation& relaxation, std::vector<StopSet> found) {
        const std::vector<UsedLeg> used = relaxation.used_legs();
        std::vector<std::pair<double, const StopSet*>> known;
        for (const auto& [set, score] : scores_) {
            if (score < 0.01) continue;
            const double doubt = 1 - std::abs(crossings(set, problem_.size, used) - 3);
            if (doubt > 0.1) known.emplace_back(score * doubt, &set);
            watchdog_.spend(2 * used.size());
        }
        std::ranges::stable_sort(known, std::greater(), [](const auto& one) { return one.first; });
        std::vector<StopSet> sets;
        for (std::size_t i = 0; i < std::min(known.size(), branches_to_try - 1); ++i)
            sets.push_back(*known[i].second);

        const StopSet first = found[0];
        std::erase_if(found, [&](const StopSet& set) { return scores_.contains(set); });
        const std::size_t count = branches_to_try - sets.size() + more_at_first / (1 + branchings_++ / 4);
        for (std::size_t i = 0; i < std::min(found.size(), count); ++i) {
            std::swap(found[i], found[i + random_() % ((found.size() - i + 1) / 2)]);
            sets.push_back(found[i]);
        }
        return sets.empty() ? std::vector(1, first) : sets;
    }

    /// A tour enters a set either once or more often. To branch on a whole room, and not on one leg, gets
    /// past the many ways to cross the room at one cost. A few sets are tried out, and the one that raises
    /// both bounds most is taken. The side with the lower bound comes first.
    std::vector<TourRelaxation> branch(const TourRelaxation& relaxation, std::span<const StopSet> sets) {
        std::vector<TourRelaxation> best;
        double best_score = -1;
        for (const StopSet& set : sets) {
            std::vector<TourRelaxation> sides(2, relaxation);
            watchdog_.spend(relaxation.bytes() / 2);
            sides[0].add_branch(set, /*is_entered_once=*/true);
            sides[1].add_branch(set, /*is_entered_once=*/false);
            double score = 1;
            for (TourRelaxation& side : sides) {
                side.optimise(most(), pivots_a_trial);
                score *= std::min(side.objective(), static_cast<double>(most()) + 0.1) -
                         relaxation.objective() + 0.02;
            }
            scores_[set] = score;
            if (score <= best_score && !best.empty()) continue;
            best_score = score;
            best = std::move(sides);
        }
        if (best[0].objective() > best[1].objective()) std::swap(best[0], best[1]);
        return best;
    }

    /// Depth first. False if some case could neither be ruled out nor divided.
    bool search(TourRelaxation root) {
        MemoryAllowance allowance(watchdog_);
        std::vector<TourRelaxation> cases{std::move(root)};
        while (!cases.empty()) {
            TourRelaxation relaxation = std::move(cases.back());
            cases.pop_back();
            allowance.raise_to((cases.size() + 6) * relaxation.bytes());
            ++watchdog_.progress.states;
            const std::vector<StopSet> sets = add_cuts(relaxation, /*patience=*/1);
            if (sets.empty()) note_tour(relaxation);
            if (relaxation.prove_and_prune(most()) > most() * fractions) continue;
            if (sets.empty()) return false;
            relaxation.drop_loose_cuts();
            std::vector<TourRelaxation> sides = branch(relaxation, sets_to_try(relaxation, sets));
            std::move(sides.rbegin(), sides.rend(), std::back_inserter(cases));
        }
        return true;
    }

    const TourProblem& problem_;
    Tour& best_;
    Cost cutoff_;
    std::minstd_rand random_;
    std::size_t branchings_ = 0;
    /// What each set has gained when it was last tried as a branch.
    std::map<StopSet, double> scores_;
    const std::function<void(Cost)>& on_bound_;
    Watchdog& watchdog_;
    const bool is_symmetric_ = every_leg([&](Stop from, Stop to) {
        return !problem_.is_a_leg(to, from) || problem_.cost(from, to) == problem_.cost(to, from);
    });
    const std::optional<Cost> parity_ = find_parity();
};

}  // namespace

void find_best_tour(const TourProblem& problem, Tour& tour, TourProblem::Cost cutoff,
                    const std::function<void(TourProblem::Cost)>& on_bound, Watchdog& watchdog) {
    BranchAndCut(problem, tour, cutoff, on_bound, watchdog).run();
}

}  // namespace keymaze
