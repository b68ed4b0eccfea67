#pragma once

#include <memory>

#include "tour/dual_simplex.hpp"
#include "tour/separation.hpp"

namespace keymaze {

/// The linear relaxation of a tour problem, in which a leg may be used in part. One more leg, from the end
/// back to the start, closes the tour. Each call throws `LimitReached`.
class TourRelaxation {
public:
    using Cost = TourProblem::Cost;
    /// Bounds are in such fractions of a step.
    static constexpr Cost fractions = 1 << 20;

    struct Leg {
        Stop from, to;

        friend auto operator<=>(const Leg&, const Leg&) = default;
    };

    /// Only the given legs may be used. If the problem is symmetric, each stands for both of its directions.
    TourRelaxation(const TourProblem& problem, bool is_symmetric, std::vector<Leg> legs, Watchdog& watchdog);

    const std::vector<Leg>& legs() const { return *legs_; }
    std::size_t rows() const { return program_.rows(); }
    /// Takes over the cuts of a relaxation that has other legs.
    void add_cuts_of(const TourRelaxation& other);
    /// A cut holds for every tour, and is dropped again when it no longer binds.
    void add_cut(LegCount cut) { add(std::make_shared<const Row>(Row{std::move(cut), /*is_cut=*/true})); }
    /// Keeps to the tours that enter a set just once, or to the others.
    void add_branch(const StopSet& set, bool is_entered_once);
    void drop_loose_cuts();

    /// It may stop once the cost is clearly over `most`.
    void optimise(Cost most, std::size_t pivots) {
        program_.optimise(static_cast<double>(most) + 0.05, pivots);
    }
    double objective() const { return program_.objective(); }
    std::vector<UsedLeg> used_legs() const;
    std::size_t bytes() const { return program_.bytes(); }

    /// What the duals prove, whatever errors of rounding they have.
    struct Proof {
        Cost bound;  ///< No tour that keeps to the branches and the given legs costs less.
        /// By leg: what a tour that uses it costs beyond the bound, at least. A negative one has lowered the
        /// bound.
        std::vector<Cost> reduced_costs;
    };
    Proof prove(std::span<const Leg> legs) const;
    /// For its own legs. It then drops those that no tour of at most `most` can use, if they are many.
    Cost prove_and_prune(Cost most);

private:
    struct Row {
        LegCount count;
        bool is_cut;
    };

    std::vector<std::uint8_t> coefficients(const LegCount& count, std::span<const Leg> legs) const;
    void add(std::shared_ptr<const Row> row);
    /// The rows that count the legs which leave a stop, and those which enter it. They are one if it is
    /// symmetric.
    std::size_t row_out_of(Stop stop) const { return stop; }
    std::size_t row_into(Stop stop) const { return is_symmetric_ ? stop : problem_->size + stop; }
    std::size_t degree_rows() const { return row_into(problem_->size); }
    int degree() const { return is_symmetric_ ? 2 : 1; }

    const TourProblem* problem_;
    Watchdog* watchdog_;
    bool is_symmetric_;
    std::shared_ptr<const std::vector<Leg>> legs_;  ///< By column.
    std::vector<std::shared_ptr<const Row>> rows_;  ///< Those after the degree rows.
    DualSimplex program_;
};

}  // namespace keymaze
