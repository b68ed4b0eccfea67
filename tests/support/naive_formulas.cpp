#include "support/naive_formulas.hpp"

#include <algorithm>
#include <cctype>
#include <deque>
#include <map>
#include <sstream>

namespace keymaze::naive {
namespace {

using Tokens = std::deque<std::string>;

Tokens tokens_of(const std::string& text) {
    const auto is_a_letter = [](char one) { return std::isalnum(one) != 0 || one == '_'; };
    Tokens tokens;
    char before = ' ';
    for (const char one : text) {
        const bool goes_on = (is_a_letter(one) && is_a_letter(before)) ||
                             (one == '=' && std::string("<>=!+-").find(before) != std::string::npos);
        if (one != ' ') (goes_on ? tokens.back() : tokens.emplace_back()) += one;
        before = one;
    }
    tokens.emplace_back("end");
    return tokens;
}

std::string take(Tokens& tokens) {
    const std::string token = tokens.front();
    tokens.pop_front();
    return token;
}

struct Operator {
    int strength;
    std::int64_t (*apply)(std::int64_t, std::int64_t);
};

constexpr int strength_of_not = 3, strength_of_comparisons = 4, strength_of_signs = 7;

// clang-format off
const std::map<std::string, Operator> operators{
    {"or",  {1, [](std::int64_t a, std::int64_t b) { return a != 0 ? a : b; }}},
    {"and", {2, [](std::int64_t a, std::int64_t b) { return a != 0 ? b : a; }}},
    {"<",   {4, [](std::int64_t a, std::int64_t b) { return std::int64_t{a < b}; }}},
    {"<=",  {4, [](std::int64_t a, std::int64_t b) { return std::int64_t{a <= b}; }}},
    {">",   {4, [](std::int64_t a, std::int64_t b) { return std::int64_t{a > b}; }}},
    {">=",  {4, [](std::int64_t a, std::int64_t b) { return std::int64_t{a >= b}; }}},
    {"==",  {4, [](std::int64_t a, std::int64_t b) { return std::int64_t{a == b}; }}},
    {"!=",  {4, [](std::int64_t a, std::int64_t b) { return std::int64_t{a != b}; }}},
    {"+",   {5, [](std::int64_t a, std::int64_t b) { return a + b; }}},
    {"-",   {5, [](std::int64_t a, std::int64_t b) { return a - b; }}},
    {"*",   {6, [](std::int64_t a, std::int64_t b) { return a * b; }}},
    {"%",   {6, [](std::int64_t a, std::int64_t b) { return (a % b + b) % b; }}},
    {"min", {0, [](std::int64_t a, std::int64_t b) { return std::min(a, b); }}},
    {"max", {0, [](std::int64_t a, std::int64_t b) { return std::max(a, b); }}},
};
// clang-format on

Expression constant(std::int64_t value) {
    return [value](const Names&) { return value; };
}

Expression combined(const std::string& sign, const Expression& left, const Expression& right) {
    return [apply = operators.at(sign).apply, left, right](const Names& names) {
        return apply(left(names), right(names));
    };
}

Expression climb(Tokens& tokens, int least_strength);

Expression operand(Tokens& tokens) {
    std::string token = take(tokens);
    if (token == "not") return combined("==", climb(tokens, strength_of_not), constant(0));
    if (token == "-") return combined("-", constant(0), climb(tokens, strength_of_signs));
    if (token == "true" || token == "false") return constant(token == "true");
    if (std::isdigit(token[0]) != 0) return constant(std::stoll(token));
    if (token == "(" || token == "min" || token == "max") {
        if (token != "(") take(tokens);
        Expression inside = climb(tokens, 1);
        while (take(tokens) == ",") inside = combined(token, inside, climb(tokens, 1));
        return inside;
    }
    if (token == "has" || token == "on") {
        token += ':' + tokens[1];
        tokens.erase(tokens.begin(), tokens.begin() + 3);
    }
    return [token](const Names& names) { return names(token); };
}

/// Precedence climbing.
Expression climb(Tokens& tokens, int least_strength) {
    Expression result = operand(tokens), last_compared;
    while (operators.contains(tokens.front()) && operators.at(tokens.front()).strength >= least_strength) {
        const std::string sign = take(tokens);
        const bool compares = operators.at(sign).strength == strength_of_comparisons;
        const Expression right = climb(tokens, operators.at(sign).strength + 1);
        result = compares && last_compared ? combined("and", result, combined(sign, last_compared, right))
                                           : combined(sign, result, right);
        last_compared = compares ? right : nullptr;
    }
    return result;
}

}  // namespace

Expression expression_of(const std::string& text) {
    Tokens tokens = tokens_of(text);
    return climb(tokens, 1);
}

std::vector<std::pair<std::string, Expression>> effects_of(const std::string& text) {
    std::vector<std::pair<std::string, Expression>> effects;
    std::istringstream parts(text);
    for (std::string part; std::getline(parts, part, ';');) {
        Tokens tokens = tokens_of(part);
        const std::string name = take(tokens), sign = take(tokens);
        const Expression value = climb(tokens, 1);
        effects.emplace_back(name,
                             sign == "=" ? value : combined(sign.substr(0, 1), expression_of(name), value));
    }
    return effects;
}

}  // namespace keymaze::naive
