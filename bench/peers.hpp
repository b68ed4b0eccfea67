// Other ways to the same answers. Each gives the least steps, or -1.
#pragma once

#include <functional>
#include <optional>

#include "keymaze/maze.hpp"

namespace keymaze::bench {

/// These take an `escape` maze, and sum a wave from the start and one from the exit at the best key. They
/// build their graphs first, and return the search alone for timing.
using Search = std::function<std::int64_t()>;
Search with_boost_graph(const Maze& maze);
Search with_libtcod(const Maze& maze);

/// Breadth-first search over (cell, keys) for one walker, with the goal `exit` or `keys`. Nothing if it
/// passes 100 million states or 1 GB.
std::optional<std::int64_t> plain_search(const Maze& maze);

}  // namespace keymaze::bench
