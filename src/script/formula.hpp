#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace keymaze {

/// The whole numbers from `least` to `most`.
struct Range {
    std::int64_t least = 0, most = 0;

    bool may_be_true() const { return least != 0 || most != 0; }
    bool may_be_false() const { return least <= 0 && most >= 0; }
    Range hull(Range other) const { return {std::min(least, other.least), std::max(most, other.most)}; }
    friend bool operator==(Range, Range) = default;
};

/// An expression over whole numbers, as a tree. As in Python, anything but 0 is true, and `and` and `or` give
/// one of their operands. A *leaf* is a part that the caller must give a value to, such as a variable.
struct Formula {
    enum class Op : std::uint8_t {
        number,
        // The leaves.
        variable,
        flag,
        has,
        on,
        x,
        y,
        // The operators. Only the first has one operand.
        not_,
        and_,
        or_,
        plus,
        minus,
        times,
        remainder,
        min,
        max,
        less,
        at_most,
        equal,
        unequal,
    };

    Op op = Op::number;
    std::int64_t value = 0;  ///< The number itself, or the number of a variable or a flag.
    std::string kind{};      ///< Of `has` and `on`.
    std::vector<Formula> operands{};

    static Formula number(std::int64_t value) { return {Op::number, value}; }
    static Formula of(Op op, Formula left, Formula right);
    static Formula negation(Formula operand);

    bool is_constant() const { return op == Op::number; }
    bool is_leaf() const { return op != Op::number && op < Op::not_; }
    bool is_never_true() const { return is_constant() && value == 0; }
    bool is_always_true() const { return is_constant() && value != 0; }
    bool reads_position() const;

    /// `read` gives the value of a leaf. Nothing overflows if `magnitude` is below 2^62.
    std::int64_t evaluate(const auto& read) const {
        if (op < Op::not_) return op == Op::number ? value : read(*this);
        const std::int64_t left = operands[0].evaluate(read);
        return op == Op::not_ ? left == 0 : apply(op, left, operands[1].evaluate(read));
    }
    /// A range that holds every value that it can have, while each leaf keeps to a range of its own.
    Range range(const std::function<Range(const Formula&)>& range_of) const;
    /// A bound on the size of every part, given one for each leaf.
    double magnitude(const std::function<double(const Formula&)>& magnitude_of) const;

    void for_each_leaf(const std::function<void(const Formula&)>& visit) const;
    /// With each leaf replaced, and with the parts that are then constant worked out.
    Formula substituted(const std::function<Formula(const Formula&)>& replace) const;

private:
    static std::int64_t apply(Op op, std::int64_t left, std::int64_t right);
};

/// Sets a variable. A value outside the variable's range makes the move illegal.
struct Assignment {
    std::uint32_t variable;
    Formula value;
};

}  // namespace keymaze
