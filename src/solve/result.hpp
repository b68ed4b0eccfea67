#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "keymaze/solve.hpp"
#include "task/route.hpp"

namespace keymaze {

/// What a search is asked for, and what it fills in. What it has written stands even if a limit then cuts it
/// short.
struct Result {
    bool wants_route = false;
    bool wants_the_least = true;  ///< If not, the search may end at any route.
    bool is_relaxed = false;  ///< The task is a relaxation, so its routes must not be reported as progress.

    std::optional<Steps> steps{};  ///< Proved least, if that was wanted.
    std::optional<Route> route{};  ///< The best that was found.
    Stats work{};
    std::string solvers{};  ///< The names of those that have run, with commas between.

    void note_solver(std::string_view name) {
        if (solvers.find(name) == std::string::npos) solvers.append(solvers.empty() ? "" : ",").append(name);
    }
};

}  // namespace keymaze
