#pragma once

#include <optional>

#include "search/watchdog.hpp"
#include "sokoban/puzzle.hpp"

namespace keymaze::sokoban {

/// What is known of a puzzle. It stands even if a limit cuts the search short.
struct Knowledge {
    std::optional<std::int64_t> least{};  ///< Proved.
    std::optional<Path> path{};           ///< The best that was found.
    std::int64_t count = 0;               ///< Of that path: its moves or its pushes, as the aim is.
};

struct Request {
    Aim aim = Aim::moves;
    bool wants_path = false;
    bool takes_any_path = false;  ///< `least` is then the count of the first path that is found.
};

/// Lets the searches take turns, since none is the best on all levels: the meeting search where crates are
/// few, A* where pushes are few, and quicker searches that only find some path, for a limit. The crates must
/// not all be on targets. Throws `LimitReached`.
void solve(const Puzzle& puzzle, Request request, Watchdog& watchdog, Knowledge& known);

}  // namespace keymaze::sokoban
