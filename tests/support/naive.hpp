// The rules of a maze, written again from the manual with no thought for speed. It uses only the public API.
#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "keymaze/maze.hpp"

namespace keymaze::naive {

/// What a test takes out of a maze or puts in, to see whether a finding names a true cause.
struct Changes {
    std::vector<Cell> unlocked{}, ungated{}, two_way{}, firm{}, thawed{};
    std::vector<Cell> crossable{};  ///< An exit is floor while it is shut, and a portal is one of choice.
    std::vector<Cell> blocked{};
    bool is_unordered = false, has_no_goal = false;
};

/// All that routes can do.
struct Possibilities {
    bool can_finish = false;
    std::set<Cell> entered{};  ///< The things that some route enters or presses.
};

/// Of the routes that begin with a legal one, only what follows it counts.
Possibilities possibilities(const Maze& maze, const Changes& changes = {}, std::string_view after_route = {});

struct Verdict {
    std::optional<std::int64_t> steps{};
    /// If the goal can be met: the least cost of a legal route after which it no longer can.
    std::optional<std::int64_t> trap_cost{};
    /// The cost of a best route, which differs from the steps if those are pushes. Only `judge` gives it.
    std::int64_t route_cost = 0;
};

/// Dijkstra's search over whole states, for the steps alone. Nothing if it meets more than `most_states`.
std::optional<Verdict> solve(const Maze& maze, std::size_t most_states, std::string_view after_route = {});

inline std::optional<std::int64_t> least_steps(const Maze& maze, std::string_view after_route = {}) {
    return solve(maze, ~std::size_t{0}, after_route)->steps;
}

/// From the graph of all states. Nothing if there are more than `most_states`.
std::optional<Verdict> judge(const Maze& maze, std::size_t most_states = ~std::size_t{0});

struct Ends {
    std::set<Cell> of_any;     ///< The cells in which a move can end, and the starts.
    std::set<Cell> of_losing;  ///< Those of the moves from a state that can be won to one that cannot.
};

Ends ends_of_moves(const Maze& maze);

inline bool has_softlock(const Maze& maze) { return judge(maze)->trap_cost.has_value(); }

/// Whether a route is legal, and the goal can no longer be met after it.
bool is_lost_after(const Maze& maze, std::string_view route);

/// The cost of a route that is legal and meets the goal with its last move.
std::optional<std::int64_t> winning_cost(const Maze& maze, std::string_view route);

}  // namespace keymaze::naive
