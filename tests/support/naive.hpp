// The rules of a maze, written again from the manual with no thought for speed. It uses only the public API.
#pragma once

#include <optional>
#include <string_view>

#include "keymaze/maze.hpp"

namespace keymaze::naive {

/// Breadth-first search over whole states.
std::optional<std::int64_t> least_steps(const Maze& maze);

/// Whether the goal can be met, and some legal route leads to a state from which it cannot.
bool has_softlock(const Maze& maze);

/// Whether a route is legal, and the goal can no longer be met after it.
bool is_lost_after(const Maze& maze, std::string_view route);

/// Whether a route is legal and meets the goal with its last step.
bool finishes(const Maze& maze, std::string_view route);

}  // namespace keymaze::naive
