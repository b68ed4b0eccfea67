#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "keymaze/solve.hpp"
#include "keymaze/unpacking.hpp"

namespace keymaze {

/// One cell of a move. A slide has several, and a step into a forced portal has the jump after it.
struct Step {
    enum class Event : std::uint8_t { none, picked_up_key, opened_door, pressed_switch };
    /// In a `press` the walker stays, and `to` is the solid switch. In a `wait` it stays too.
    enum class Motion : std::uint8_t { walk, slide, jump, press, wait };

    Cell from{};
    Cell to{};
    std::uint8_t walker = 0;  ///< From 0, in the reading order of the starts.
    Event event = Event::none;
    Motion motion = Motion::walk;
    std::int64_t cost = 0;  ///< Of the route, up to the end of this step's move.
};

/// A move that a walker may choose on a portal. A route writes it as `[number]`.
struct Jump {
    std::uint8_t walker = 0;
    std::uint32_t number = 0;
    Cell to{};
};

/// A crate that has gone to another cell, or has left the map.
struct CrateMove {
    std::size_t steps = 0;  ///< How many of the replay's steps have been made by then.
    std::size_t crate = 0;  ///< Its place in `Maze::crates`.
    std::optional<Cell> to{};
};

struct Replay {
    std::vector<Step> steps{};           ///< Up to the first that is not legal.
    bool finished = false;               ///< The goal is met after `steps`.
    std::optional<std::string> fault{};  ///< Why the route's next step is not legal, if there is one.
    std::int64_t cost = 0;               ///< Of `steps`.
    std::int64_t moves = 0;              ///< The letters and jumps of the route that were played.
    /// Each time that a kind of gate changes: the place of the step among `steps`, and the gates' `link`.
    std::vector<std::pair<std::size_t, std::string>> flips{};
    std::vector<std::int64_t> keys{};                 ///< In hand after `steps`, by kind.
    std::vector<Jump> jumps{};                        ///< All that may follow `steps`.
    std::map<std::string, std::int64_t> variables{};  ///< After `steps`.
    /// Each time that a cell becomes another: how many of `steps` have been made by then, the cell, and the
    /// name of its new rule.
    std::vector<std::tuple<std::size_t, Cell, std::string>> becomings{};
    /// Each time that a move changes a variable: how many of `steps` have been made by its end, the variable
    /// and its new value.
    std::vector<std::tuple<std::size_t, std::string, std::int64_t>> assignments{};
    std::int64_t pushes = 0;  ///< The moves that pushed a crate.
    std::vector<CrateMove> crate_moves{};
    /// Each time that the held plates of a kind change in number, from 0: how many of `steps` have been made,
    /// the kind and the number.
    std::vector<std::tuple<std::size_t, std::string, std::int64_t>> holds{};
};

/// Walks a route such as `RRD`, `1LLU3RR`, `RR[2]D` or `R(DR)..U` by the rules of the maze. Linear in it and
/// in the maze.
Replay replay(const Maze& maze, std::string_view route);

/// The least steps that are left after a route, and a way on. It plays the maze as the general engine does,
/// and so may be slower than `solve`. Throws `Error` if the route is not legal.
Solution solve_after(const Maze& maze, std::string_view route, const Limits& limits = {});

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Step, &Self::from, &Self::to, &Self::walker, &Self::event, &Self::motion,
                     &Self::cost);
KEYMAZE_UNPACKS_INTO(keymaze::Replay, &Self::steps, &Self::finished, &Self::fault, &Self::cost, &Self::moves,
                     &Self::flips);
KEYMAZE_UNPACKS_INTO(keymaze::Jump, &Self::walker, &Self::number, &Self::to);
KEYMAZE_UNPACKS_INTO(keymaze::CrateMove, &Self::steps, &Self::crate, &Self::to);
