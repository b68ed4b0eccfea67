#include "tour/tour_relaxation.hpp"

#include <algorithm>
#include <cmath>

namespace keymaze {
namespace {

TourProblem::Cost cost_of(const TourProblem& problem, TourRelaxation::Leg leg) {
    return problem.is_a_leg(leg.from, leg.to) ? problem.cost(leg.from, leg.to) : 0;
}

/// On a grid many legs cost the same, and the simplex method stalls on ties. So each cost is raised by a
/// trifle.
std::vector<double> perturbed_costs(const TourProblem& problem, std::span<const TourRelaxation::Leg> legs) {
    std::vector<double> costs;
    costs.reserve(legs.size());
    for (const TourRelaxation::Leg leg : legs) {
        const std::uint64_t noise = (leg.from * problem.size + leg.to + 1) * 0x9e3779b97f4a7c15;
        costs.push_back(static_cast<double>(cost_of(problem, leg)) +
                        static_cast<double>((noise ^ noise >> 29) * 0xbf58476d1ce4e5b9 >> 54) *
                            (2e-5 / problem.size));
    }
    return costs;
}

}  // namespace

TourRelaxation::TourRelaxation(const TourProblem& problem, bool is_symmetric, std::vector<Leg> legs,
                               Watchdog& watchdog)
    : problem_(&problem),
      watchdog_(&watchdog),
      is_symmetric_(is_symmetric),
      legs_(std::make_shared<const std::vector<Leg>>(std::move(legs))),
      program_(perturbed_costs(problem, *legs_), watchdog) {
    std::vector<std::vector<DualSimplex::Term>> rows(degree_rows());
    for (std::uint32_t column = 0; const Leg leg : *legs_) {
        rows[row_out_of(leg.from)].push_back({column, 1});
        rows[row_into(leg.to)].push_back({column++, 1});
    }
    for (auto& terms : rows) program_.add_row(std::move(terms), degree(), degree());
    add_branch({0, problem.end()}, /*is_entered_once=*/true);
}

std::vector<std::uint8_t> TourRelaxation::coefficients(const LegCount& count,
                                                       std::span<const Leg> legs) const {
    std::vector<std::uint8_t> sums(legs.size());
    // Each bit says whether a stop is in one set, so 64 sets take one pass over the legs.
    for (std::size_t first = 0; first < count.sets.size(); first += 64) {
        std::vector<std::uint64_t> sets_of(problem_->size);
        for (std::size_t set = first; set < std::min(first + 64, count.sets.size()); ++set) {
            for (const Stop stop : count.sets[set]) sets_of[stop] |= std::uint64_t{1} << set % 64;
        }
        for (std::size_t i = 0; i < legs.size(); ++i) {
            for (std::uint64_t both = sets_of[legs[i].from] & sets_of[legs[i].to]; both != 0;
                 both &= both - 1)
                ++sums[i];
        }
        watchdog_->spend(3 * legs.size());
    }
    return sums;
}

void TourRelaxation::add(std::shared_ptr<const Row> row) {
    std::vector<DualSimplex::Term> terms;
    for (std::uint32_t column = 0; const std::uint8_t coefficient : coefficients(row->count, *legs_)) {
        if (coefficient != 0) terms.push_back({column, coefficient});
        ++column;
    }
    program_.add_row(std::move(terms), row->count.least, row->count.most);
    rows_.push_back(std::move(row));
}

void TourRelaxation::add_branch(const StopSet& set, bool is_entered_once) {
    const int path = static_cast<int>(set.size()) - 1;
    LegCount inside = is_entered_once ? LegCount{{set}, path, path} : LegCount{{set}, 0, path - 1};
    add(std::make_shared<const Row>(Row{std::move(inside), /*is_cut=*/false}));
}

void TourRelaxation::add_cuts_of(const TourRelaxation& other) {
    for (std::size_t number = other.degree_rows(); const auto& row : other.rows_) {
        if (!other.program_.is_loose(number++) && row->is_cut) add(row);
    }
}

void TourRelaxation::drop_loose_cuts() {
    std::vector<bool> is_dropped(degree_rows());
    for (auto& row : rows_) {
        is_dropped.push_back(row->is_cut && program_.is_loose(is_dropped.size()));
        if (is_dropped.back()) row.reset();
    }
    if (std::erase(rows_, nullptr) > 0) program_.drop_rows(is_dropped);
}

std::vector<UsedLeg> TourRelaxation::used_legs() const {
    std::vector<UsedLeg> used;
    for (std::uint32_t column = 0; const Leg leg : *legs_) {
        if (const double share = program_.value(column++); share > 1e-6)
            used.push_back({leg.from, leg.to, share});
    }
    return used;
}

/// Weak duality holds for any multipliers at all. So the duals are rounded to whole fractions, and the rest
/// is exact (Neumaier and Shcherbina, 2004).
TourRelaxation::Proof TourRelaxation::prove(std::span<const Leg> legs) const {
    const auto multiplier = [&](std::size_t row) -> Cost {
        constexpr double largest = TourProblem::greatest_cost;
        const double dual = program_.dual(row);
        return std::abs(dual) <= largest ? static_cast<Cost>(dual * fractions) : 0;
    };
    Proof proof{0, {}};
    std::vector<Cost> by_degree(degree_rows());
    for (std::size_t row = 0; row < degree_rows(); ++row)
        proof.bound += degree() * (by_degree[row] = multiplier(row));
    proof.reduced_costs.reserve(legs.size());
    for (const Leg leg : legs)
        proof.reduced_costs.push_back(cost_of(*problem_, leg) * fractions - by_degree[row_out_of(leg.from)] -
                                      by_degree[row_into(leg.to)]);

    for (std::size_t number = degree_rows(); const auto& row : rows_) {
        const Cost factor = multiplier(number++);
        if (factor == 0) continue;
        proof.bound += factor * (factor > 0 ? row->count.least : row->count.most);
        for (std::size_t i = 0; const std::uint8_t coefficient : coefficients(row->count, legs))
            proof.reduced_costs[i++] -= factor * coefficient;
    }
    for (const Cost reduced : proof.reduced_costs) proof.bound += std::min<Cost>(reduced, 0);
    return proof;
}

TourRelaxation::Cost TourRelaxation::prove_and_prune(Cost most) {
    const Proof proof = prove(*legs_);
    if (proof.bound > most * fractions) return proof.bound;
    std::vector<bool> is_dropped;
    std::vector<Leg> kept;
    for (std::uint32_t column = 0; column < legs_->size(); ++column) {
        is_dropped.push_back(program_.is_unused(column) &&
                             proof.bound + proof.reduced_costs[column] > most * fractions);
        if (!is_dropped.back()) kept.push_back((*legs_)[column]);
    }
    if (8 * kept.size() < 7 * legs_->size()) {
        program_.drop_columns(is_dropped);
        legs_ = std::make_shared<const std::vector<Leg>>(std::move(kept));
    }
    return proof.bound;
}

}  // namespace keymaze
