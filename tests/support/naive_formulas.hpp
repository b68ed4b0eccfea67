// Conditions and effects, by docs/own-rules.md alone. It trusts its text to be well formed.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace keymaze::naive {

/// Gives the value of a name such as "coat", "x" or "has:red".
using Names = std::function<std::int64_t(const std::string&)>;
using Expression = std::function<std::int64_t(const Names&)>;

Expression expression_of(const std::string& text);
/// Each variable that is set, with its new value.
std::vector<std::pair<std::string, Expression>> effects_of(const std::string& text);

}  // namespace keymaze::naive
