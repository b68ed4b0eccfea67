#pragma once

#include <optional>

#include "base/strings.hpp"
#include "generate/plot.hpp"
#include "keymaze/solve.hpp"

namespace keymaze::contest {

/// The families come in three groups. First are the terrains, on which things are placed at random. From
/// `locked_key` on are the traps, which are built to break a common shortcut. From `dungeon` on are the
/// families that need a legend.
enum class Family : std::uint8_t {
    random,
    open,
    sparse,
    dense,
    rooms,
    maze,
    braid,
    snake,
    hub,
    halls,
    field,
    locked_key,
    decoy_key,
    spare_key,
    double_back,
    longest,
    dungeon,
    switches,
    portals,
    ledges,
    ice,
    crumbling,
    costs,
};

inline constexpr auto families_of_formats = static_cast<std::size_t>(Family::dungeon);

constexpr bool is_trap(Family family) { return family >= Family::locked_key && family < Family::dungeon; }
constexpr bool needs_legend(Family family) { return family >= Family::dungeon; }

/// Generates the walls and floor of a family, with no things.
Plot terrain(Family family, int width, int height, Random& random);

/// Everything that determines a maze, apart from the random numbers.
struct Recipe {
    Format format = Format::escape;
    Family family = Family::random;
    int rows = 0, columns = 0;
    std::optional<int> keys{};
    bool solvable = false;

    // These apply to terrains only. By default the counts are the ones that the problem prescribes.
    int starts = 1;
    std::optional<int> doors{}, exits{};
    bool needs_no_wall = false;  ///< Omit the outer wall even if the problem promises one.

    Limits limits{};  ///< On the search that proves a maze solvable.
};

/// Throws `Error` if the size is too small for the contents, or if the recipe asks for impossible contents.
Rows make_maze(const Recipe& recipe, Random& random);

}  // namespace keymaze::contest

template <>
inline constexpr auto keymaze::names<keymaze::contest::Family> =
    words("random", "open", "sparse", "dense", "rooms", "maze", "braid", "snake", "hub", "halls", "field",
          "locked-key", "decoy-key", "spare-key", "double-back", "longest", "dungeon", "switches", "portals",
          "ledges", "ice", "crumbling", "costs");
