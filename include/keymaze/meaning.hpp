// What a cell can be. docs/mechanics.md and docs/own-rules.md give the rules, and each field is named as in a
// legend.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keymaze/unpacking.hpp"

namespace keymaze {

/// The most that a `cost`, `jump_cost`, `worth` or `needs` can be, or a number of keys that are held.
inline constexpr int max_amount = 1'000'000;

/// A cell of a maze's rectangle, from 0 at the top left.
struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;
    friend auto operator<=>(Cell, Cell) = default;
};

enum class Role : std::uint8_t {
    wall,
    floor,
    start,
    exit,
    key,
    door,
    switch_,
    gate,
    portal,
    landing,
    crate,
    target
};

/// What becomes of a crate that is pushed into a cell.
enum class CrateFate : std::uint8_t { stop, pass, sink, fill };

/// What the steps of a route count.
enum class Count : std::uint8_t { moves, pushes };

/// A cell's conditions and effects, as the text that a legend would have. It is parsed, and never run as
/// code.
struct Script {
    std::optional<std::string> condition{};  ///< A legend's `if`.
    std::optional<std::string> effects{};    ///< A legend's `do`.
    std::optional<std::string> deadly{};     ///< "true", or a condition.
    std::optional<std::string> slippery{};   ///< A condition, in place of `Ground::slippery`.
    std::optional<std::string>
        sends{};  ///< A move such as "R", or one for each entry, such as "R = D, U = L".
    std::optional<std::string> becomes{};  ///< "wall", "floor", or one of `Settings::named`.
    std::optional<bool> at_rest{};         ///< Only a move that ends in the cell is deadly.
    std::optional<bool> momentum{};
    std::optional<std::string> name{};  ///< What messages and pictures call such a cell, such as "lava".
    std::optional<CrateFate> crates{};  ///< A wall may have this field too.
    std::optional<bool> restores{};

    friend auto operator<=>(const Script&, const Script&) = default;
};

/// A field that is not set leaves a cell's as it was.
struct Ground {
    std::optional<int> cost{};
    std::optional<std::string> enter{}, leave{};  ///< Some of "UDLR".
    std::optional<bool> slippery{}, crumbles{};
    Script script{};
};

enum class Action : std::uint8_t { toggle, set, reset, hold };

/// How a thing works, beyond its role.
struct Behaviour {
    static constexpr int all = -1;

    int worth = 1;
    int needs = 1;  ///< Or `all`.
    /// A door is merged with the doors that it touches, if their kind and behaviour are equal.
    bool joined = false;
    std::optional<bool> passable{};  ///< By default a key is, and an exit is not.
    bool at_rest = false;
    Action does = Action::toggle;  ///< In a maze, a start that lies on a plate has the plate's behaviour.
    bool solid = false;
    bool open = false;
    bool forced = true;
    int jump_cost = 0;
    /// The link of a portal or a landing. In a maze, this also holds the kind of a switch or a gate.
    std::string link{};
    /// Of a switch: more kinds of gate that it works. Of an exit or a portal: the kind of the gate that lies
    /// on it, if one does; `open` is then the gate's.
    std::vector<std::string> targets{};
    std::optional<Cell> to{};  ///< Where a portal leads, in place of its link.
    bool slides = false;       ///< Of a crate: it slides on any ground.

    friend auto operator<=>(const Behaviour&, const Behaviour&) = default;
};

/// What a symbol, a tile or a value of an array stands for.
struct Meaning {
    Role role = Role::floor;
    std::optional<std::string> kind{};  ///< For keys, locks, switches, gates, crates and targets.
    bool spent = false;
    Behaviour behaviour{};
    Ground ground{};
    std::vector<Meaning> on{};  ///< What lies beneath a crate or a start, if anything does.

    /// Sets a field by its name in a legend, from text such as "3", "true" or "all". The role and the kind
    /// come first. Throws `Error` if this thing cannot have the field, or the value is not one of its own.
    void set(std::string_view field, std::string_view value);
};

/// A variable is a whole number from 0 to `max`.
struct VariableRange {
    int max = 1;
    int start = 0;
};

/// What holds for a whole maze. Kinds go by name, and one that the maze lacks is passed over.
struct Settings {
    std::map<std::string, int> holds{};
    std::vector<std::string> order{};
    bool empty_goal = false;
    Ground ground{};  ///< For each cell that does not set a field itself.

    std::map<std::string, VariableRange> variables{};
    std::string each_move{};
    bool wait = false;
    int moves = 4;  ///< Or 8.
    int corners = 2;
    std::map<std::string, Meaning> named{};  ///< The walls and floors that a cell may become.

    int strength = 1;  ///< How many crates in a row can be pushed.
    Count count = Count::moves;
};

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Ground, &Self::cost, &Self::enter, &Self::leave, &Self::slippery,
                     &Self::crumbles);
KEYMAZE_UNPACKS_INTO(keymaze::Settings, &Self::holds, &Self::order, &Self::empty_goal, &Self::ground);
KEYMAZE_UNPACKS_INTO(keymaze::Script, &Self::condition, &Self::effects, &Self::deadly, &Self::slippery,
                     &Self::sends, &Self::becomes, &Self::at_rest, &Self::momentum, &Self::name,
                     &Self::crates, &Self::restores);
KEYMAZE_UNPACKS_INTO(keymaze::VariableRange, &Self::max, &Self::start);
KEYMAZE_UNPACKS_INTO(keymaze::Behaviour, &Self::worth, &Self::needs, &Self::joined, &Self::passable,
                     &Self::at_rest, &Self::does, &Self::solid, &Self::open, &Self::forced, &Self::jump_cost,
                     &Self::link, &Self::targets, &Self::to);
KEYMAZE_UNPACKS_INTO(keymaze::Meaning, &Self::role, &Self::kind, &Self::spent, &Self::behaviour,
                     &Self::ground);
