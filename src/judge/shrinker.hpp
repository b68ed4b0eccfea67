#pragma once

#include <chrono>
#include <functional>

#include "generate/problem.hpp"

namespace keymaze::contest {

/// Removes mazes, rows, columns and cells from an input for as long as `still_fails` accepts the result.
/// Returns false if the deadline came before the input was minimal.
bool shrink(Input& input, const Problem& problem, const std::function<bool(const Input&)>& still_fails,
            std::chrono::steady_clock::time_point deadline);

}  // namespace keymaze::contest
