#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "keymaze/solve.hpp"
#include "task/route.hpp"

namespace keymaze {

/// Where a search may end: at any route, at one that the quick methods cannot improve, or only at a proof.
enum class Effort : std::uint8_t { any_route, good_route, least };

/// What a search is asked for, and what it fills in. What it has written stands even if a limit then cuts it
/// short.
struct Result {
    bool wants_route = false;
    Effort effort = Effort::least;
    bool is_relaxed = false;  ///< The task is a relaxation, so its routes must not be reported as progress.

    /// A search that has found no route for long lends some work to this, if it is set. True if it has proved
    /// that there is none.
    std::function<bool(std::uint64_t work)> proves_no_route{};

    std::optional<Steps> steps{};
    bool may_be_beaten = false;    ///< The search has ended early, as `effort` allowed.
    std::optional<Route> route{};  ///< The best that was found.
    Stats work{};
    std::string solvers{};  ///< The names of those that have run, with commas between.

    void note_solver(std::string_view name) {
        if (solvers.find(name) == std::string::npos) solvers.append(solvers.empty() ? "" : ",").append(name);
    }
};

}  // namespace keymaze
