#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "search/watchdog.hpp"

namespace keymaze {

/// A small linear program: the least cost of some columns, each from 0 to 1, such that each row's sum is
/// within its range. The dual simplex method (Lemke, 1954) goes on from the last optimum when a row is added,
/// which is what a search by cutting planes needs. To try a row out, add it to a copy.
///
/// It works in floating point, so its results are only advice: `TourRelaxation` proves each bound again in
/// integers.
class DualSimplex {
public:
    struct Term {
        std::uint32_t column, coefficient;
    };

    /// No cost may be negative. The watchdog must outlive this and its copies.
    DualSimplex(std::span<const double> costs, Watchdog& watchdog);

    std::size_t rows() const { return rows_.size(); }
    /// The terms are in the order of their columns.
    void add_row(std::vector<Term> terms, double least, double most);
    /// Whether the optimum would be the same without a row.
    bool is_loose(std::size_t row) const;
    /// Only loose rows may be dropped. The others keep their order.
    void drop_rows(const std::vector<bool>& is_dropped);
    /// Whether the optimum would be the same without a column.
    bool is_unused(std::uint32_t column) const { return !variables_[column].is_basic && value(column) == 0; }
    /// Only unused columns may be dropped. The others keep their order.
    void drop_columns(const std::vector<bool>& is_dropped);

    /// Pivots until the optimum is found or costs more than `cutoff`, but no more than so many times. Throws
    /// `LimitReached`.
    void optimise(double cutoff, std::size_t pivots);

    /// It only rises with each pivot. Where the rows cannot all be met, it and the duals are very large.
    double objective() const { return objective_; }
    double value(std::uint32_t column) const { return variables_[column].value; }
    double dual(std::size_t row) const { return -variables_[columns_ + row].reduced_cost; }
    std::size_t bytes() const {
        return rows() * rows() * sizeof(double) + variables_.size() * sizeof(Variable);
    }

private:
    /// A column, or the *slack* of a row, which is minus the row's sum. One that is not basic is at an end of
    /// its range.
    struct Variable {
        double least, most, value, reduced_cost;
        bool is_basic;
    };

    static double excess(const Variable& variable);
    /// The place in the basis of the variable that is to leave it, or `rows()` if all are within their
    /// ranges.
    std::size_t choose_leaving() const;
    void compute_pivot_row(std::size_t place);
    /// `variables_.size()` if there is none.
    std::size_t choose_entering(double sign) const;
    void step_duals(double step);
    void pivot(std::size_t place, std::size_t entering);

    Watchdog* watchdog_;
    std::size_t columns_;
    std::vector<Variable> variables_;  ///< The columns, and then the slacks.
    std::vector<std::shared_ptr<const std::vector<Term>>> rows_;
    std::vector<std::uint32_t> basis_;
    std::vector<std::vector<double>> inverse_;  ///< Of the basis: by place in it, then by row.
    std::vector<double> pivot_row_;             ///< By variable.
    std::vector<std::uint32_t> candidates_;     ///< The variables whose entries in that row are not 0.
    double objective_ = 0;
};

}  // namespace keymaze
