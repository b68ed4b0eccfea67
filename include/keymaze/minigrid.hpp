// The fewest actions that win a level of MiniGrid or BabyAI; see docs/minigrid.md.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "keymaze/solve.hpp"
#include "keymaze/unpacking.hpp"

namespace keymaze {
struct BatchOptions;
}

namespace keymaze::minigrid {

using detail::get;  // Structured bindings of a `Plan` look for it in this namespace.

inline constexpr int max_side = 176, max_things = 250, max_locked_doors = 64;

/// Numbered as MiniGrid numbers them.
enum class Action : std::uint8_t { left, right, forward, pickup, drop, toggle, done };

enum class Tile : std::uint8_t { empty, wall, floor, goal, lava };

struct Thing {
    enum class Type : std::uint8_t { door, key, ball, box };
    enum class State : std::uint8_t { open, closed, locked };

    Type type = Type::ball;
    int colour = 0;
    State state = State::closed;    ///< Of a door.
    std::optional<Cell> cell{};     ///< An empty tile. Unset for what is in hand or in a box.
    std::optional<int> contents{};  ///< Of a box.
};

/// BabyAI's four verbs combine. Each of the others is a whole family of MiniGrid, and stands alone.
enum class Verb : std::uint8_t {
    go_to,  ///< `cells` are where members were, and are still recorded to be.
    open,
    pick_up,
    put_next,  ///< A member beside an anchor.
    enter_goal,
    remember,     ///< Memory: stand on the first of `cells`, and never on the second.
    stand_by,     ///< GoToDoor, GoToObject: `done` beside the one cell.
    unlock,       ///< Unlock: a toggle leaves the member open.
    take,         ///< UnlockPickup, KeyCorridor, ObstructedMaze: pick the member up.
    fetch,        ///< Fetch: hold a member, and nothing else.
    put_near,     ///< PutNear: drop a member within a cell of the one cell.
    open_second,  ///< RedBlueDoors: open the member while the anchor is open.
};

struct Clause {
    Verb verb = Verb::enter_goal;
    std::vector<int> members{}, anchors{};  ///< Places among the things.
    std::vector<Cell> cells{};
    bool is_later = false;   ///< It waits for all those that are not.
    bool is_strict = false;  ///< Its failure loses the episode.
    bool is_met = false;
    bool knows_hand = false;  ///< It has run, and so has seen what is in hand.
};

/// All of an environment that bears on the rest of its episode.
struct Snapshot {
    int width = 0, height = 0;
    std::vector<Tile> tiles{};  ///< In reading order.
    std::vector<Thing> things{};
    std::vector<Clause> mission{};  ///< One to four.
    Cell agent{};
    int direction = 0;  ///< 0 is east, and they go round clockwise.
    std::optional<int> held{};
    std::int64_t steps_left = INT32_MAX;
};

struct Plan {
    Status status = Status::unsolvable;
    /// The fewest that win. On `limit`: the fewest that were found, if any were.
    std::vector<Action> actions{};
    std::int64_t lower_bound = 0;  ///< On `limit`: no plan is shorter.
    bool out_of_memory = false;    ///< On `limit`: it was the one on memory.
};

// Each function throws `Error` for a snapshot that no environment could give, or one past the limits above.

/// Exponential in the mission's objects at worst.
Plan solve(const Snapshot& snapshot, const Limits& limits = {});
/// Whether any actions win, or nothing if a limit came first. It stops at the first plan that it finds, and
/// so is often far quicker than `solve`.
std::optional<bool> can_be_won(const Snapshot& snapshot, const Limits& limits = {});
/// By action, the fewest that win if it comes first: -1 if none do, and -2 on a limit.
std::array<std::int64_t, 7> action_costs(const Snapshot& snapshot, const Limits& limits = {});
/// On threads. This needs the full library.
std::vector<Plan> solve_batch(std::span<const Snapshot> snapshots, const BatchOptions& options);

enum class Outcome : std::uint8_t { goes_on, won, lost };

/// Plays an action by the environment's rules. A level whose last step passes is lost, unless that wins.
/// A loss sets `steps_left` to 0.
Outcome step(Snapshot& snapshot, Action action);

/// The level as SVG, with the way that the actions take.
std::string draw(const Snapshot& snapshot, std::span<const Action> actions = {});

}  // namespace keymaze::minigrid

KEYMAZE_UNPACKS_INTO(keymaze::minigrid::Plan, &Self::status, &Self::actions, &Self::lower_bound,
                     &Self::out_of_memory);
