#include "tour/dual_simplex.hpp"

#include <algorithm>
#include <cmath>

namespace keymaze {
namespace {

constexpr double feasibility_tolerance = 1e-6, least_pivot = 1e-6, dual_tolerance = 1e-9, negligible = 1e-11;

template <class Item>
void erase_where(std::vector<Item>& items, const auto& is_erased) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (is_erased(i)) continue;
        if (kept != i) items[kept] = std::move(items[i]);
        ++kept;
    }
    items.resize(kept);
}

void subtract_multiple(std::vector<double>& from, double factor, const std::vector<double>& other) {
    for (std::size_t i = 0; i < other.size(); ++i) from[i] -= factor * other[i];
}

}  // namespace

DualSimplex::DualSimplex(std::span<const double> costs, Watchdog& watchdog)
    : watchdog_(&watchdog), columns_(costs.size()) {
    for (const double cost : costs) variables_.push_back({0, 1, 0, cost, false});
}

void DualSimplex::add_row(std::vector<Term> terms, double least, double most) {
    std::vector<double> inverse_row(rows());
    double sum = 0;
    for (const auto [column, coefficient] : terms) {
        sum += coefficient * value(column);
        if (variables_[column].is_basic)
            subtract_multiple(inverse_row, coefficient,
                              inverse_[std::ranges::find(basis_, column) - basis_.begin()]);
    }
    watchdog_->spend(2 * terms.size() + 20 * rows());
    for (std::vector<double>& other : inverse_) other.push_back(0);
    inverse_.emplace_back(std::move(inverse_row)).push_back(1);
    basis_.push_back(variables_.size());
    variables_.push_back({-most, -least, -sum, 0, true});
    rows_.push_back(std::make_shared<const std::vector<Term>>(std::move(terms)));
}

bool DualSimplex::is_loose(std::size_t row) const {
    const Variable& slack = variables_[columns_ + row];
    return slack.is_basic && slack.value > slack.least + feasibility_tolerance;
}

void DualSimplex::drop_rows(const std::vector<bool>& is_dropped) {
    const auto is_gone = [&](std::size_t variable) {
        return variable >= columns_ && is_dropped[variable - columns_];
    };
    const auto is_dropped_row = [&](std::size_t row) { return is_dropped[row]; };
    erase_where(inverse_, [&](std::size_t place) { return is_gone(basis_[place]); });
    for (std::vector<double>& row : inverse_) erase_where(row, is_dropped_row);
    std::erase_if(basis_, is_gone);
    for (std::uint32_t& variable : basis_) {
        if (variable >= columns_)
            variable -= std::count(is_dropped.begin(), is_dropped.begin() + (variable - columns_), true);
    }
    erase_where(variables_, is_gone);
    erase_where(rows_, is_dropped_row);
    watchdog_->spend(2 * rows() * rows());
}

void DualSimplex::drop_columns(const std::vector<bool>& is_dropped) {
    const auto is_gone = [&](std::size_t variable) { return variable < columns_ && is_dropped[variable]; };
    std::vector<std::uint32_t> numbers(variables_.size());
    for (std::size_t old = 1; old < numbers.size(); ++old)
        numbers[old] = numbers[old - 1] + !is_gone(old - 1);
    for (auto& row : rows_) {
        std::vector<Term> terms;
        terms.reserve(row->size());
        for (const auto [column, coefficient] : *row) {
            if (!is_dropped[column]) terms.push_back({numbers[column], coefficient});
        }
        watchdog_->spend(50 + 3 * row->size());
        row = std::make_shared<const std::vector<Term>>(std::move(terms));
    }
    for (std::uint32_t& variable : basis_) variable = numbers[variable];
    erase_where(variables_, is_gone);
    columns_ = variables_.size() - rows();
}

double DualSimplex::excess(const Variable& variable) {
    return variable.value - std::clamp(variable.value, variable.least, variable.most);
}

/// The rule of the steepest edge (Forrest and Goldfarb, 1992).
std::size_t DualSimplex::choose_leaving() const {
    std::size_t best = rows();
    double steepest = 0;
    for (std::size_t place = 0; place < rows(); ++place) {
        const double over = excess(variables_[basis_[place]]);
        if (std::abs(over) <= feasibility_tolerance) continue;
        double norm = 0;
        for (const double entry : inverse_[place]) norm += entry * entry;
        if (over * over <= steepest * norm) continue;
        steepest = over * over / norm;
        best = place;
    }
    return best;
}

void DualSimplex::compute_pivot_row(std::size_t place) {
    pivot_row_.assign(variables_.size(), 0);
    std::size_t work = variables_.size();
    for (std::size_t row = 0; row < rows(); ++row) {
        const double factor = inverse_[place][row];
        if (std::abs(factor) < negligible) continue;
        pivot_row_[columns_ + row] = factor;
        for (const auto [column, coefficient] : *rows_[row]) pivot_row_[column] += factor * coefficient;
        work += rows_[row]->size();
    }
    candidates_.resize(variables_.size());
    std::size_t count = 0;
    for (std::uint32_t number = 0; number < variables_.size(); ++number) {
        candidates_[count] = number;
        count += std::abs(pivot_row_[number]) >= negligible;
    }
    candidates_.resize(count);
    watchdog_->spend(work + 10 * count);
}

/// The variable whose reduced cost comes to 0 first. Among near ties, the largest pivot loses least to
/// rounding.
std::size_t DualSimplex::choose_entering(double sign) const {
    std::size_t best = variables_.size();
    double least_ratio = HUGE_VAL, largest = 0;
    for (const std::uint32_t number : candidates_) {
        const Variable& variable = variables_[number];
        const double way =
            variable.is_basic ? 0 : (variable.value == variable.least) - (variable.value == variable.most);
        const double size = way * sign * pivot_row_[number],
                     room = std::max(0.0, way * variable.reduced_cost);
        if (!(int{size >= least_pivot} & int{room <= (least_ratio + dual_tolerance) * size})) continue;
        if (room > (least_ratio - dual_tolerance) * size && size <= largest) continue;
        least_ratio = room / size;
        largest = size;
        best = number;
    }
    return best;
}

void DualSimplex::step_duals(double step) {
    for (const std::uint32_t number : candidates_)
        variables_[number].reduced_cost -= step * pivot_row_[number];
}

void DualSimplex::pivot(std::size_t place, std::size_t entering) {
    std::vector<std::pair<std::size_t, double>> entries;  // Of the entering variable, by row.
    if (entering >= columns_) entries.emplace_back(entering - columns_, 1);
    for (std::size_t row = 0; entering < columns_ && row < rows(); ++row) {
        const auto term = std::ranges::lower_bound(*rows_[row], entering, {}, &Term::column);
        if (term != rows_[row]->end() && term->column == entering)
            entries.emplace_back(row, term->coefficient);
    }

    Variable& leaving = variables_[basis_[place]];
    const double size = pivot_row_[entering], step = excess(leaving) / size;
    leaving.value = std::clamp(leaving.value, leaving.least, leaving.most);
    leaving.is_basic = false;
    variables_[entering].value += step;
    variables_[entering].is_basic = true;
    basis_[place] = entering;

    std::size_t changed = 0;
    for (std::size_t other = 0; other < rows(); ++other) {
        double factor = 0;
        for (const auto& [row, coefficient] : entries) factor += inverse_[other][row] * coefficient;
        if (other == place || std::abs(factor) < negligible) continue;
        variables_[basis_[other]].value -= step * factor;
        subtract_multiple(inverse_[other], factor / size, inverse_[place]);
        ++changed;
    }
    for (double& entry : inverse_[place]) entry /= size;
    watchdog_->spend(rows() * (40 + changed / 3));
}

void DualSimplex::optimise(double cutoff, std::size_t pivots) {
    for (std::size_t place = 0; pivots > 0 && objective_ <= cutoff && (place = choose_leaving()) < rows();
         --pivots) {
        const double over = excess(variables_[basis_[place]]), sign = over > 0 ? 1 : -1;
        compute_pivot_row(place);
        const std::size_t entering = choose_entering(sign);
        // With nothing to enter, the duals can rise without end. A long step shows that as well.
        constexpr double long_step = 1e5;
        const bool is_endless = entering == variables_.size();
        const double step =
            is_endless ? sign * long_step : variables_[entering].reduced_cost / pivot_row_[entering];
        step_duals(step);
        objective_ += step * over;
        if (is_endless) return;
        pivot(place, entering);
    }
}

}  // namespace keymaze
