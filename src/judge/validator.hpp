#pragma once

#include <vector>

#include "generate/problem.hpp"

namespace keymaze::contest {

/// Checks a file against its problem's layout and limits, byte for byte. Returns at most the first twenty
/// faults.
std::vector<Error> validate(const Problem& problem, const std::string& file, std::string_view text);

}  // namespace keymaze::contest
