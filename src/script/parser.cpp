#include "script/parser.hpp"

#include <charconv>

#include "base/strings.hpp"
#include "keymaze/error.hpp"

namespace keymaze {
namespace {

using Op = Formula::Op;

constexpr auto own_words = words("x", "y", "has", "on", "min", "max", "and", "or", "not", "true", "false");

bool is_a_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_in_a_word(char byte) {
    return is_a_digit(byte) || byte == '_' || (byte & 0x80) || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
}

/// Recursive descent, with a function for each level of Python's precedence.
class FormulaParser {
public:
    FormulaParser(std::string_view text, const ScriptNames& names) : text_(text), names_(names) {
        if (text.size() > max_formula_length)
            throw fault(concat("the text is past the limit of ", max_formula_length, " bytes"));
        advance();
    }

    Formula whole_condition() {
        Formula result = disjunction();
        if (!token_.empty()) throw unexpected("an operator or the end");
        return result;
    }

    std::vector<Assignment> whole_effects() {
        std::vector<Assignment> effects;
        while (!token_.empty()) {
            if (accept(";")) continue;
            effects.push_back(effect());
            if (!token_.empty() && token_ != ";") throw unexpected("an operator, ';' or the end");
        }
        return effects;
    }

private:
    void advance() {
        start_ = std::min(text_.size(), text_.find_first_not_of(" \t\r\n", start_ + token_.size()));
        const std::string_view rest = text_.substr(start_);
        std::size_t length = std::ranges::find_if_not(rest, is_in_a_word) - rest.begin();
        if (length == 0) length = lists(" == != <= >= += -= && || ** ", rest.substr(0, 2)) ? 2 : 1;
        if (rest.starts_with('\'') || rest.starts_with('"')) length = rest.find(rest[0], 1) + 1;
        if (length == 0) throw fault("this quote is not closed");
        token_ = lower_case(rest.substr(0, length));
    }

    bool accept(std::string_view token) {
        if (token_ != token) return false;
        advance();
        return true;
    }
    void expect(std::string_view token) {
        if (!accept(token)) throw unexpected(concat('\'', token, '\''));
    }

    Error fault(const std::string& cause) const {
        const auto starts_a_character = [](char byte) { return (byte & 0xc0) != 0x80; };
        return {{.column = 1 + std::ranges::count_if(text_.substr(0, start_), starts_a_character)}, cause};
    }
    Error unexpected(std::string_view wanted) const {
        constexpr std::pair<std::string_view, std::string_view> hints[] = {{"=", "to compare, write '=='"},
                                                                           {"&&", "write 'and'"},
                                                                           {"||", "write 'or'"},
                                                                           {"!", "write 'not'"},
                                                                           {"/", "there is no division"}};
        std::string cause = concat("expected ", wanted, ", but ",
                                   token_.empty() ? "the text ends" : concat("found '", token_, '\''));
        for (const auto& [token, hint] : hints) {
            if (token == token_) cause += concat("; ", hint);
        }
        return fault(cause);
    }
    Error unknown(std::string_view what, const std::string& name,
                  const std::vector<std::string>& known) const {
        return fault(concat("unknown ", what, " '", name, "'; ",
                            known.empty() ? "there is none yet"
                                          : concat("the nearest is '", nearest_word(name, known), '\'')));
    }

    /// Parses something that may hold more of its own kind.
    Formula nested(Formula (FormulaParser::*parse)()) {
        if (++depth_ > max_formula_depth)
            throw fault(concat("this is nested past the limit of ", max_formula_depth, " levels"));
        Formula result = (this->*parse)();
        --depth_;
        return result;
    }

    Formula disjunction() {
        Formula result = conjunction();
        while (accept("or")) result = Formula::of(Op::or_, std::move(result), conjunction());
        return result;
    }
    Formula conjunction() {
        Formula result = negation();
        while (accept("and")) result = Formula::of(Op::and_, std::move(result), negation());
        return result;
    }
    Formula negation() {
        return accept("not") ? Formula::negation(nested(&FormulaParser::negation)) : comparison();
    }

    /// `a < b < c` means `a < b and b < c`.
    Formula comparison() {
        std::optional<Formula> result;
        Formula left = sum();
        while (lists(" < <= > >= == != ", token_)) {
            const std::string sign = token_;
            advance();
            Formula right = sum(), kept;
            if (lists(" < <= > >= == != ", token_)) kept = copy_of(right);
            if (sign[0] == '>') std::swap(left, right);
            const Op op = sign == "=="       ? Op::equal
                          : sign == "!="     ? Op::unequal
                          : sign.size() == 1 ? Op::less
                                             : Op::at_most;
            Formula link = Formula::of(op, std::exchange(left, std::move(kept)), std::move(right));
            result = result ? Formula::of(Op::and_, std::move(*result), std::move(link)) : std::move(link);
        }
        return result ? std::move(*result) : std::move(left);
    }
    /// Chains within chains would double the formula at each level.
    Formula copy_of(const Formula& formula) {
        copied_terms_ += count_terms(formula);
        if (copied_terms_ > max_formula_length)
            throw fault("too many comparisons are chained within each other");
        return formula;
    }
    static std::size_t count_terms(const Formula& formula) {
        std::size_t count = 1;
        for (const Formula& operand : formula.operands) count += count_terms(operand);
        return count;
    }

    Formula sum() {
        Formula result = product();
        while (token_ == "+" || token_ == "-") {
            const Op op = token_ == "+" ? Op::plus : Op::minus;
            advance();
            result = Formula::of(op, std::move(result), product());
        }
        return result;
    }
    Formula product() {
        for (Formula result = factor();;) {
            if (accept("*")) {
                result = Formula::of(Op::times, std::move(result), factor());
            } else if (accept("%")) {
                const std::size_t start = start_;
                Formula divisor = factor();
                if (!divisor.is_always_true()) {
                    start_ = start;
                    throw fault("the right of '%' must be a positive number");
                }
                result = Formula::of(Op::remainder, std::move(result), std::move(divisor));
            } else {
                return result;
            }
        }
    }
    Formula factor() {
        if (accept("-")) return Formula::of(Op::minus, {}, nested(&FormulaParser::factor));
        if (accept("+")) return nested(&FormulaParser::factor);
        if (accept("(")) {
            Formula inside = nested(&FormulaParser::disjunction);
            expect(")");
            return inside;
        }
        if (accept("true")) return Formula::number(1);
        if (accept("false")) return Formula::number(0);
        if (accept("x")) return {Op::x};
        if (accept("y")) return {Op::y};
        if (accept("has")) return kind(Op::has, "kind of key", names_.key_kinds);
        if (accept("on")) return kind(Op::on, "kind of switch", names_.switch_kinds);
        if (accept("min")) return extreme(Op::min);
        if (accept("max")) return extreme(Op::max);
        if (!token_.empty() && is_a_digit(token_[0])) return number();
        return {Op::variable, variable("a number, a name or '('")};
    }

    Formula number() {
        std::int64_t value = max_formula_number + 1;
        if (std::from_chars(token_.data(), token_.data() + token_.size(), value).ptr !=
            token_.data() + token_.size())
            throw unexpected("a whole number");
        if (value > max_formula_number)
            throw fault(concat("the number is past the limit of ", max_formula_number));
        advance();
        return Formula::number(value);
    }

    std::uint32_t variable(std::string_view wanted) {
        if (token_.empty() || !is_in_a_word(token_[0]) || is_a_digit(token_[0]) ||
            std::ranges::count(own_words, token_) > 0)
            throw unexpected(wanted);
        const auto found = std::ranges::find(names_.variables, token_);
        if (found == names_.variables.end()) throw unknown_variable();
        advance();
        return found - names_.variables.begin();
    }
    Error unknown_variable() const {
        for (const auto& [function, kinds] :
             {std::pair("has", &names_.key_kinds), {"on", &names_.switch_kinds}}) {
            if (*kinds && std::ranges::count(**kinds, token_) > 0)
                return fault(
                    concat('\'', token_, "' is a kind and no variable; write ", function, '(', token_, ')'));
        }
        if (text_.substr(start_ + token_.size()).starts_with('('))
            return unknown("function", token_, {"has", "on", "min", "max"});
        if (names_.variables.empty())
            return fault(concat("unknown variable '", token_, "'; list it in the setting 'variables'"));
        return unknown("variable", token_, names_.variables);
    }

    Formula kind(Op op, std::string_view what, const std::optional<std::vector<std::string>>& known) {
        expect("(");
        const bool is_quoted = token_.starts_with('\'') || token_.starts_with('"');
        if (token_.empty() || !(is_quoted || is_in_a_word(token_[0]))) throw unexpected(concat("a ", what));
        const std::string name = is_quoted ? token_.substr(1, token_.size() - 2) : token_;
        if (known && std::ranges::count(*known, name) == 0) throw unknown(what, name, *known);
        advance();
        if (token_ != ")" && !token_.empty() && !is_quoted)
            throw fault("expected ')'; a kind that is no plain word must be in quotes");
        expect(")");
        return {op, 0, name};
    }

    Formula extreme(Op op) {
        expect("(");
        Formula result = nested(&FormulaParser::disjunction);
        expect(",");
        do {
            result = Formula::of(op, std::move(result), nested(&FormulaParser::disjunction));
        } while (accept(","));
        expect(")");
        return result;
    }

    Assignment effect() {
        const std::uint32_t target = variable("the name of a variable");
        if (accept("=")) return {target, disjunction()};
        if (accept("+=")) return {target, Formula::of(Op::plus, {Op::variable, target}, disjunction())};
        if (accept("-=")) return {target, Formula::of(Op::minus, {Op::variable, target}, disjunction())};
        throw unexpected("'=', '+=' or '-='");
    }

    std::string_view text_;
    const ScriptNames& names_;
    std::string token_;      ///< In lower case. It is empty at the end.
    std::size_t start_ = 0;  ///< Of the token.
    int depth_ = 0;
    std::size_t copied_terms_ = 0;
};

}  // namespace

Formula parse_condition(std::string_view text, const ScriptNames& names) {
    return FormulaParser(text, names).whole_condition();
}

std::vector<Assignment> parse_effects(std::string_view text, const ScriptNames& names) {
    return FormulaParser(text, names).whole_effects();
}

void require_variable_name(std::string_view name) {
    if (name.empty() || is_a_digit(name[0]) || !std::ranges::all_of(name, is_in_a_word))
        throw Error(concat('\'', name,
                           "' cannot name a variable: use letters, digits and '_', and begin with a letter"));
    if (std::ranges::count(own_words, lower_case(name)) > 0)
        throw Error(concat('\'', name, "' cannot name a variable, since conditions use that word"));
}

}  // namespace keymaze
