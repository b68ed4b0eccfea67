// Reads conditions and effects. The text is only ever data. Each function throws an `Error` whose column
// counts the characters of that text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "script/formula.hpp"

namespace keymaze {

inline constexpr std::size_t max_formula_length = 4000;
inline constexpr int max_formula_depth = 32;
inline constexpr std::int64_t max_formula_number = 1'000'000'000;

/// The names that a formula may use, in lower case.
struct ScriptNames {
    std::vector<std::string> variables{};  ///< A variable's number is its place here.
    /// If these are unset, any kind may be named.
    std::optional<std::vector<std::string>> key_kinds{}, switch_kinds{};
};

Formula parse_condition(std::string_view text, const ScriptNames& names);
std::vector<Assignment> parse_effects(std::string_view text, const ScriptNames& names);

/// Throws `Error` unless a formula could refer to a variable of this name.
void require_variable_name(std::string_view name);

}  // namespace keymaze
