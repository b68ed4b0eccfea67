#pragma once

#include <string>
#include <vector>

#include "grid/bit_grid.hpp"
#include "keymaze/parts.hpp"
#include "keymaze/words.hpp"
#include "level/tread.hpp"

namespace keymaze {

/// A set of kinds, one bit each.
using KindSet = std::uint64_t;

constexpr KindSet bit_of(Kind kind) { return KindSet{1} << static_cast<int>(kind); }
constexpr KindSet bit_of(std::optional<Kind> kind) { return kind ? bit_of(*kind) : 0; }

constexpr bool asks_for_exit(Goal goal) { return goal != Goal::keys && goal != Goal::all_keys; }

inline const Behaviour usual_behaviour{};

/// What a maze holds, in sum.
struct Census {
    explicit Census(std::span<const Feature> features);

    std::uint32_t roles = 0;  ///< Those that it has, a bit each.
    std::int64_t starts = 0;
    std::int64_t exits = 0;
    KindSet keys = 0;      ///< Kinds that have a key on the map.
    KindSet repeated = 0;  ///< Kinds that have several.
    KindSet locks = 0;     ///< Kinds that have a lock.
    std::int64_t keys_and_barriers = 0;
    bool has_locked_portal = false;
};

struct detail::MazeData {
    BitGrid open;  ///< Set where there is no wall.
    std::vector<Feature> features;
    std::vector<std::string> kind_names;
    KindSet spent = 0;
    Goal goal = Goal::exit;
    std::string name;
    std::vector<Area> areas;
    std::vector<std::string> labels;             ///< By object. Text mazes have none.
    std::map<std::string, std::string> aliases;  ///< What messages say in place of some labels.

    std::vector<Tread> treads;  ///< By place in the grid. Empty if all the ground is plain.
    Tread any_tread;            ///< The worst of them all.
    std::vector<Behaviour> behaviours;
    std::vector<std::uint32_t>
        behaviour_numbers;  ///< By object, from 1. It may stop short, and 0 is the usual.
    std::vector<std::pair<Kind, int>> holds;
    std::vector<Kind> order;
    bool empty_goal = false;
    KindSet collected = 0;  ///< The kinds whose key lay on a start. It is among those that are held.

    Reading reading;
    std::vector<Location> area_sources;
    std::vector<std::pair<Cell, std::int64_t>> lines;  ///< Of objects, in their areas' files.

    Tread tread(BitGrid::Index index) const { return treads.empty() ? Tread() : treads[index]; }
    /// Calls `visit` with every 64th place, and a bit for each of the treads from there on that passes a
    /// test.
    void for_each_word(const auto& test, const auto& visit) const {
        for (BitGrid::Index at = 0; at < treads.size(); at += 64) {
            std::array<std::uint8_t, 64> passes{};
            std::ranges::transform(
                std::span(treads).subspan(at, std::min<std::size_t>(64, treads.size() - at)), passes.begin(),
                test);
            visit(at, lowest_bits_of(passes));
        }
    }
    std::uint32_t behaviour_number(const Feature& feature) const {
        return feature.object < behaviour_numbers.size() ? behaviour_numbers[feature.object] : 0;
    }
    const Behaviour& behaviour(const Feature& feature) const {
        const std::uint32_t number = behaviour_number(feature);
        return number == 0 ? usual_behaviour : behaviours[number - 1];
    }

    /// Returns its number.
    std::uint32_t add_behaviour(Behaviour behaviour);
    void set_behaviour(std::uint32_t object, std::uint32_t number);
    /// Takes all but the ground, once the kinds are known. Throws `Error`.
    void adopt(const Settings& settings);
    /// Clears the ground of walls, and works out `any_tread`.
    void settle_ground();

    /// Adds a doubt about the reading, as severe as the legend says.
    void doubt(std::string message, std::vector<Cell> cells = {});

    /// The kind of that name, added if it is new. Throws `Error` past the limit.
    Kind kind(std::string_view kind_name);
    const Area* area_at(Cell cell) const;
    Place place(Cell cell) const;
    const Feature* feature_at(Cell cell) const;
};

using detail::MazeData;

/// Throws `Error` unless a maze may have this size. Call it before taking memory for one.
void require_size(std::int64_t width, std::int64_t height);

/// Those whose severity a legend may set.
inline constexpr auto finding_types =
    detail::words("walled-off", "soft-lock", "missing-key", "unreachable-key", "too-few-keys",
                  "missing-switch", "unreachable-switch", "shut-gate", "wrong-way", "wrong-order", "crumbles",
                  "no-foothold", "dead-end", "useless-switch", "useless-portal", "useless-door", "doubtful");

/// A kind of switch or a link whose name opens with this was made up for wiring, and is not shown.
inline constexpr char made_up = '\x01';

inline constexpr const char* no_exit_and_no_key = "the maze has no exit and no key";

/// Turns data whose features are in reading order into a maze, or throws `Error`. With no goal given, it is
/// `exit` if there is one and `keys` if not.
Maze seal(MazeData data, std::optional<Goal> goal, bool exit_may_be_absent = false);

/// "(4, 7)", or "(4, 7) in Cellar".
std::string describe(const Place& place);

/// "red ", "'a' ", or "" for the kind that has no name of its own.
std::string kind_adjective(const MazeData& data, Kind kind);

/// The same for a kind of key or of switch, by its name.
std::string kind_adjective(const std::string& name);

/// "the red key at (4, 7)", with the editor's name for it if it has one.
std::string describe(const MazeData& data, const Feature& feature);
/// The same for a gate, or "the gate on the exit at (4, 7)".
std::string describe_gate(const MazeData& data, const Feature& feature);

}  // namespace keymaze
