#include "script/formula.hpp"

#include <cmath>

namespace keymaze {
namespace {

Range truth_range(bool may_be_false, bool may_be_true) { return {may_be_false ? 0 : 1, may_be_true ? 1 : 0}; }

Range range_of_result(Formula::Op op, Range a, Range b) {
    using enum Formula::Op;
    const bool may_be_equal = a.least <= b.most && b.least <= a.most,
               may_differ = a != b || a.least != a.most;
    switch (op) {
        case and_: return !a.may_be_true() ? a : a.may_be_false() ? b.hull({}) : b;
        case or_: return !a.may_be_false() ? a : a.may_be_true() ? b.hull(a) : b;
        case plus: return {a.least + b.least, a.most + b.most};
        case minus: return {a.least - b.most, a.most - b.least};
        case times: {
            const auto [least, most] =
                std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
            return {least, most};
        }
        case remainder: {
            const std::int64_t first = (a.least % b.most + b.most) % b.most, last = first + a.most - a.least;
            return last < b.most ? Range{first, last} : Range{0, b.most - 1};
        }
        case min: return {std::min(a.least, b.least), std::min(a.most, b.most)};
        case max: return {std::max(a.least, b.least), std::max(a.most, b.most)};
        case less: return truth_range(a.most >= b.least, a.least < b.most);
        case at_most: return truth_range(a.most > b.least, a.least <= b.most);
        case equal: return truth_range(may_differ, may_be_equal);
        default: return truth_range(may_be_equal, may_differ);
    }
}

}  // namespace

Formula Formula::of(Op op, Formula left, Formula right) {
    Formula result{op};
    result.operands.reserve(2);
    result.operands.push_back(std::move(left));
    result.operands.push_back(std::move(right));
    return result;
}

Formula Formula::negation(Formula operand) {
    Formula result{Op::not_};
    result.operands.push_back(std::move(operand));
    return result;
}

std::int64_t Formula::apply(Op op, std::int64_t left, std::int64_t right) {
    switch (op) {
        case Op::and_: return left == 0 ? left : right;
        case Op::or_: return left != 0 ? left : right;
        case Op::plus: return left + right;
        case Op::minus: return left - right;
        case Op::times: return left * right;
        case Op::remainder: return left % right + (left % right < 0 ? right : 0);
        case Op::min: return std::min(left, right);
        case Op::max: return std::max(left, right);
        case Op::less: return left < right;
        case Op::at_most: return left <= right;
        case Op::equal: return left == right;
        default: return left != right;
    }
}

bool Formula::reads_position() const {
    return op == Op::x || op == Op::y || std::ranges::any_of(operands, &Formula::reads_position);
}

Range Formula::range(const std::function<Range(const Formula&)>& range_of) const {
    if (op < Op::not_) return is_constant() ? Range{value, value} : range_of(*this);
    const Range left = operands[0].range(range_of);
    return op == Op::not_ ? truth_range(left.may_be_true(), left.may_be_false())
                          : range_of_result(op, left, operands[1].range(range_of));
}

double Formula::magnitude(const std::function<double(const Formula&)>& magnitude_of) const {
    if (op < Op::not_)
        return std::max(1.0, is_constant() ? std::abs(static_cast<double>(value)) : magnitude_of(*this));
    const double left = operands[0].magnitude(magnitude_of),
                 right = op == Op::not_ ? 1 : operands[1].magnitude(magnitude_of);
    return op == Op::times                     ? left * right
           : op == Op::plus || op == Op::minus ? left + right
                                               : std::max(left, right);
}

void Formula::for_each_leaf(const std::function<void(const Formula&)>& visit) const {
    if (is_leaf()) visit(*this);
    for (const Formula& operand : operands) operand.for_each_leaf(visit);
}

Formula Formula::substituted(const std::function<Formula(const Formula&)>& replace) const {
    if (op < Op::not_) return is_constant() ? *this : replace(*this);
    Formula left = operands[0].substituted(replace);
    if (op == Op::not_) return left.is_constant() ? number(left.value == 0) : negation(std::move(left));
    Formula right = operands[1].substituted(replace);
    if (left.is_constant() && (op == Op::and_ || op == Op::or_))
        return (left.value != 0) == (op == Op::or_) ? left : right;
    if (left.is_constant() && right.is_constant()) return number(apply(op, left.value, right.value));
    return of(op, std::move(left), std::move(right));
}

}  // namespace keymaze
