#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "keymaze/error.hpp"
#include "keymaze/meaning.hpp"
#include "keymaze/unpacking.hpp"

namespace keymaze {

inline constexpr std::int64_t max_cells = std::int64_t{1} << 30;
inline constexpr int max_kinds = 64;
inline constexpr int max_walkers = 8;
inline constexpr int max_crates = 1000;  ///< And as many targets.

/// A kind of key, numbered from 0 within its maze.
enum class Kind : std::uint8_t {};

enum class Goal : std::uint8_t {
    exit,            ///< A walker enters an exit.
    keys,            ///< One key of every kind on the map has been picked up.
    keys_then_exit,  ///< Exits stay shut until `keys` is met.
    all_keys,        ///< Every key on the map has been picked up.
    all_keys_then_exit,
    crates,  ///< Each target holds a crate. With no target on the map, every crate is gone.
    crates_then_exit,
};

/// A cell that holds a thing: whatever is neither wall nor floor, nor a crate or a target.
struct Feature {
    Cell cell{};
    Role role = Role::floor;
    std::optional<Kind> kind{};  ///< Set for keys and locks.
    std::uint32_t object = 0;    ///< The cells of one door share this number, as may like portals.
};

/// A crate as it is drawn. It stands on a cell, which may hold a thing too.
struct Crate {
    Cell cell{};
    std::string kind{};  ///< In lower case, or "".
    bool slides = false;
};

struct Target {
    Cell cell{};
    std::string kind{};  ///< In lower case. If it is "", any crate will do.
};

/// A cell as its editor names it: negative on an infinite Tiled map, and within its level in LDtk.
struct Place {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::string level{};
    friend bool operator==(const Place&, const Place&) = default;
};

namespace detail {
struct MazeData;
struct Draft;
}  // namespace detail

/// An immutable maze that has a start and whatever its goal asks for. Copies share their cells, and any
/// number of threads may read one at once.
class Maze {
public:
    int width() const;
    int height() const;
    Goal goal() const;
    /// The level's name, or "".
    const std::string& name() const;

    /// Everything outside the rectangle is wall, and so is a cell whose key is buried in a wall. O(1).
    bool is_wall(Cell cell) const;
    /// In reading order, at most one a cell. The order of the starts numbers the walkers.
    std::span<const Feature> features() const;
    /// The feature in a cell, or null. O(log features).
    const Feature* feature_at(Cell cell) const;
    const Behaviour& behaviour(const Feature& feature) const;
    /// Both in reading order.
    std::span<const Crate> crates() const;
    std::span<const Target> targets() const;
    /// With every field set, but for those of its script that do nothing.
    Ground ground(Cell cell) const;
    /// Its ground is in the cells, so that of the result is unset.
    Settings settings() const;

    int kind_count() const;
    const std::string& kind_name(Kind kind) const;
    /// Whether a key of this kind is used up by the door that it opens.
    bool is_spent(Kind kind) const;

    Place place(Cell cell) const;
    /// The name or id that the editor gives a feature's object, or "".
    std::string_view label(const Feature& feature) const;

    /// For the library's own use; not covered by the compatibility policy.
    explicit Maze(std::shared_ptr<const detail::MazeData> data) : data_(std::move(data)) {}
    const detail::MazeData& data() const { return *data_; }

private:
    std::shared_ptr<const detail::MazeData> data_;
};

/// Puts a maze together, starting from bare floor. The order of the calls does not matter: a door, a gate, a
/// portal or an exit replaces a wall, a door on an exit or a portal locks it and a gate there shuts it, keys
/// of one kind in one cell add up, a key on a start is picked up at once, and a key in a wall is out of
/// reach. Each call throws `Error` for a cell outside the rectangle or a limit passed.
class MazeBuilder {
public:
    MazeBuilder(std::int64_t width, std::int64_t height);

    /// The kind of that name, added if it is new. It is spent if any call says so.
    Kind kind(std::string_view name, bool spent = false);

    MazeBuilder& wall(Cell cell);
    /// Takes back an earlier `wall`.
    MazeBuilder& floor(Cell cell);
    MazeBuilder& start(Cell cell, std::string_view label = {});
    MazeBuilder& key(Cell cell, Kind kind, std::string_view label = {});
    MazeBuilder& door(Cell cell, Kind kind, std::string_view label = {});
    /// One door, however many cells it covers.
    MazeBuilder& door(std::span<const Cell> cells, Kind kind, std::string_view label = {});
    MazeBuilder& exit(Cell cell, std::optional<Kind> lock = {}, std::string_view label = {});
    MazeBuilder& exit(std::span<const Cell> cells, std::optional<Kind> lock = {},
                      std::string_view label = {});

    /// Any thing, with its ground. Of two calls that set one field of a cell's ground, the later stands. But
    /// both of two conditions must hold, and both of two effects are done.
    MazeBuilder& put(Cell cell, const Meaning& meaning, std::string_view label = {});
    /// One thing, however many cells it covers. A start or a key takes just one.
    MazeBuilder& put(std::span<const Cell> cells, const Meaning& meaning, std::string_view label = {});

    MazeBuilder& settings(Settings settings);
    /// The default is `exit` if the maze has one, else `crates` if it has targets, and else `keys`.
    MazeBuilder& goal(Goal goal);
    MazeBuilder& name(std::string_view name);
    /// Says that an editor calls the top left cell of this part of the maze `origin`.
    MazeBuilder& area(Cell corner, int width, int height, Place origin);

    /// Throws `Error` if there is no start or nothing for the goal, a start lies in a wall, a cell holds
    /// two things that exclude each other, or a forced portal does not lead to one cell.
    Maze build() const;

private:
    MazeBuilder& add(std::span<const Cell> cells, Role role, std::optional<Kind> kind,
                     std::string_view label);
    detail::Draft& draft();

    std::shared_ptr<detail::Draft> draft_;  // Shared between copies until one of them changes.
    std::optional<Goal> goal_;
};

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Feature, &Self::cell, &Self::role, &Self::kind, &Self::object);
KEYMAZE_UNPACKS_INTO(keymaze::Place, &Self::x, &Self::y, &Self::level);
KEYMAZE_UNPACKS_INTO(keymaze::Crate, &Self::cell, &Self::kind, &Self::slides);
KEYMAZE_UNPACKS_INTO(keymaze::Target, &Self::cell, &Self::kind);
