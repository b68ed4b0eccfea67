#pragma once

#include <string>
#include <vector>

#include "grid/bit_grid.hpp"
#include "keymaze/parts.hpp"
#include "keymaze/words.hpp"
#include "level/scripts.hpp"
#include "level/tread.hpp"

namespace keymaze {

/// A set of kinds, one bit each.
using KindSet = std::uint64_t;

constexpr KindSet bit_of(Kind kind) { return KindSet{1} << static_cast<int>(kind); }
constexpr KindSet bit_of(std::optional<Kind> kind) { return kind ? bit_of(*kind) : 0; }

constexpr bool asks_for_exit(Goal goal) {
    return goal != Goal::keys && goal != Goal::all_keys && goal != Goal::crates;
}
constexpr bool asks_for_crates(Goal goal) { return goal == Goal::crates || goal == Goal::crates_then_exit; }
constexpr bool asks_for_keys(Goal goal) { return goal != Goal::exit && !asks_for_crates(goal); }

inline const Behaviour usual_behaviour{};

/// A summary of the features of a maze.
struct Census {
    explicit Census(std::span<const Feature> features);

    std::uint32_t roles = 0;  ///< The roles that occur, one bit each.
    std::int64_t starts = 0;
    std::int64_t exits = 0;
    KindSet keys = 0;      ///< Kinds that have a key on the map.
    KindSet repeated = 0;  ///< Kinds that have several keys on the map.
    KindSet locks = 0;     ///< Kinds that have a lock.
    std::int64_t keys_and_barriers = 0;
};

struct KeptSymbols;

struct detail::MazeData {
    BitGrid open;  ///< Set where there is no wall.
    std::vector<Feature> features;
    std::vector<std::string> kind_names;
    KindSet spent = 0;
    Goal goal = Goal::exit;
    std::string name;
    std::vector<Area> areas;
    std::vector<std::string> labels;  ///< By object. Text mazes have none.
    /// By label: what messages say instead of a label that means nothing to a designer.
    std::map<std::string, std::string> aliases;

    /// The ground at each position in the grid. Empty if all the ground is plain.
    std::vector<Tread> treads;
    Tread any_tread;  ///< `Tread::worst_of` all the cells.
    std::vector<Behaviour> behaviours;
    /// For each object, 1 + its index in `behaviours`, or 0 for `usual_behaviour`. Objects past the end of
    /// this list have 0.
    std::vector<std::uint32_t> behaviour_numbers;
    std::vector<std::pair<Kind, int>> holds;
    std::vector<Kind> order;
    bool empty_goal = false;
    KindSet collected = 0;  ///< The kinds of which a key lay on a start. Such a key is counted in `holds`.

    bool has_diagonals = false;
    int corners = 2;
    std::optional<OwnRules> own;

    std::vector<Crate> crates;
    std::vector<Target> targets;
    int strength = 1;
    Count count = Count::moves;
    /// Whether it has crates or plates, or a goal that asks about crates.
    bool involves_crates() const {
        return !crates.empty() || asks_for_crates(goal) ||
               std::ranges::count(behaviours, Action::hold, &Behaviour::does) > 0;
    }
    const Target* target_at(Cell cell) const;

    /// The legend's default ground, which is what an edit lays down. Null if it has none.
    std::shared_ptr<const Ground> usual_ground;
    std::shared_ptr<const KeptSymbols> symbols;  ///< Null unless it was read with `keeps_symbols`.

    Reading reading;
    std::vector<Location> area_sources;
    /// The line on which an object is defined in its area's file.
    std::vector<std::pair<Cell, std::int64_t>> lines;

    Tread tread(BitGrid::Index index) const { return treads.empty() ? Tread() : treads[index]; }
    /// Whether a move may do more than the built-in mechanics say.
    bool is_scripted() const {
        return own && (!own->cells.empty() || !own->each_move.empty() || own->settings.wait);
    }
    const std::vector<RuleStage>* chain_at(Cell cell) const {
        return own ? own->chain_at(open.index(cell)) : nullptr;
    }
    /// The directions in which a walker may step.
    std::span<const Direction> ways() const {
        return std::span(eight_directions).first(has_diagonals ? 8 : 4);
    }
    OwnRules& own_rules() { return own ? *own : own.emplace(); }
    std::uint32_t behaviour_number(const Feature& feature) const {
        return feature.object < behaviour_numbers.size() ? behaviour_numbers[feature.object] : 0;
    }
    const Behaviour& behaviour(const Feature& feature) const {
        const std::uint32_t number = behaviour_number(feature);
        return number == 0 ? usual_behaviour : behaviours[number - 1];
    }

    /// Returns the number to pass to `set_behaviour`.
    std::uint32_t add_behaviour(Behaviour behaviour);
    void set_behaviour(std::uint32_t object, std::uint32_t number);
    /// Applies all the settings, but does not lay the ground. The kinds must be known already. Throws
    /// `Error`.
    void adopt(const Settings& settings);
    /// Resets the ground of wall cells to plain, and computes `any_tread`.
    void settle_ground();

    /// Adds a doubt about the reading, with the severity that the legend sets.
    void doubt(std::string message, std::vector<Cell> cells = {}, const std::string& type = "doubtful");

    /// The kind of that name, added if it is new. Throws `Error` past the limit.
    Kind kind(std::string_view kind_name);
    const Area* area_at(Cell cell) const;
    Place place(Cell cell) const;
    const Feature* feature_at(Cell cell) const;
};

using detail::MazeData;

/// Throws `Error` unless a maze may have this size. Call it before allocating the maze.
void require_size(std::int64_t width, std::int64_t height);

/// The types of finding whose severity a legend may set.
inline constexpr auto finding_types =
    detail::words("walled-off", "soft-lock", "missing-key", "unreachable-key", "too-few-keys",
                  "missing-switch", "unreachable-switch", "shut-gate", "wrong-way", "wrong-order", "crumbles",
                  "no-foothold", "dead-end", "useless-switch", "useless-portal", "useless-door", "doubtful",
                  "unmet-condition", "deadly", "out-of-range", "unread-variable", "never-true",
                  "too-few-crates", "stuck-crate", "unheld-plate", "crate-in-the-way", "par");

/// A kind of switch, or a link, whose name begins with this byte was generated by a reader, and is not shown
/// to users.
inline constexpr char made_up = '\x01';

inline constexpr const char* no_exit_and_no_key = "the maze has no exit and no key";

/// Validates the data and turns it into a maze, or throws `Error`. The features must be in reading order. If
/// no goal is given, the goal is `exit` if the maze has an exit, and otherwise `keys`.
Maze seal(MazeData data, std::optional<Goal> goal, bool exit_may_be_absent = false);

/// Such as "(4, 7)" or "(4, 7) in Cellar".
std::string describe(const Place& place);

/// The word to put before "key" or "door", such as "red " or "'a' ". It is "" for the default kind.
std::string kind_adjective(const MazeData& data, Kind kind);

/// As above, for a kind of key or of switch that is given by its name.
std::string kind_adjective(const std::string& name);

/// Such as "the red key at (4, 7)". It includes the editor's name for the thing, if there is one.
std::string describe(const MazeData& data, const Feature& feature);
/// The thing in a cell, or else such as "the lava at (4, 7)", by the name of its script.
std::string describe_cell(const MazeData& data, Cell cell);
/// Such as "the green crate at (4, 7)".
std::string describe_crate(const MazeData& data, const Crate& crate, Cell at);
/// Describes a gate in the same way, or as "the gate on the exit at (4, 7)".
std::string describe_gate(const MazeData& data, const Feature& feature);

}  // namespace keymaze
