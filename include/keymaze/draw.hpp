#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "keymaze/check.hpp"
#include "keymaze/repair.hpp"
#include "keymaze/unpacking.hpp"

namespace keymaze {

enum class View : std::uint8_t {
    route,     ///< A shortest route or, if there is none, what can be reached.
    distance,  ///< The steps from the start, as a heat map.
    reach,     ///< The regions in the order in which keys open them.
    softlock,  ///< A route after which the level cannot be finished.
    maze,      ///< The maze alone, as it was read.
    repair,    ///< The first repair, with the route that it gives.
};

/// `text` is what a terminal shows without colour. A `gif` is animated.
enum class Medium : std::uint8_t { text, svg, png, gif };

inline constexpr int max_scale = 256;

struct DrawOptions {
    View show = View::route;
    Method method = Method::automatic;  ///< With a named one, `distance` shows that method's own waves.
    std::optional<int> scale{};         ///< Pixels a cell, from 1 to 256. By default it suits the maze.
    Limits limits{};                    ///< A search that meets one is drawn as far as it got.
    std::function<void()> on_limit{};   ///< Hears if that happens.
    bool colour = false;                ///< For `text`: with a terminal's escapes.
    std::optional<int> columns{};       ///< For `text`: a wider maze is scaled down to fit.
};

/// The bytes of a picture. Throws `Error` past the limits on its size, which docs/drawing.md gives.
std::string draw(const Maze& maze, Medium medium, const DrawOptions& options = {});

/// The `route` view of a solution that is known, and the `softlock` view of a report. Neither searches again.
/// Both throw `Error` too if the route is not one of this maze.
std::string draw(const Maze& maze, const Solution& solution, Medium medium, const DrawOptions& options = {});
std::string draw(const Maze& maze, const Report& report, Medium medium, const DrawOptions& options = {});

/// The `repair` view of repairs that are known. It searches only for the route.
std::string draw(const Maze& maze, const Repairs& repairs, Medium medium, const DrawOptions& options = {});

/// One panel of the `distance` view: the steps to each cell in reading order, or -1.
struct Waves {
    std::string title{};
    std::vector<std::int32_t> steps{};
};
/// Throws `Error` if a named method does not fit the maze.
std::vector<Waves> waves_of(const Maze& maze, Method method = Method::automatic);

/// The medium that a file's extension names. Throws `Error`.
Medium medium_of(const std::filesystem::path& file);

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Waves, &Self::title, &Self::steps);
