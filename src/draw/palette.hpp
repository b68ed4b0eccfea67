#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "keymaze/maze.hpp"

namespace keymaze::drawing {

/// 0xRRGGBB.
enum class Colour : std::uint32_t {};

inline constexpr Colour paper{0xffffff}, ink{0x16181d}, wall_colour{0x3a3f4b}, floor_colour{0xf7f5ef};
inline constexpr Colour never_colour{0xb9b4b0}, alarm_colour{0xe4002b};
inline constexpr Colour ice_colour{0xcdeaf7}, mud_colour{0xd9bd92}, crumbling_colour{0xe6dfd3};
inline constexpr Colour lava_colour{0xf59a78}, belt_colour{0xdcdfe6};
inline constexpr Colour crate_colour{0xd9a05b}, water_colour{0x5b9bd5}, edit_colour{0x0a9447};

constexpr int red(Colour colour) { return static_cast<int>(colour) >> 16; }
constexpr int green(Colour colour) { return static_cast<int>(colour) >> 8 & 255; }
constexpr int blue(Colour colour) { return static_cast<int>(colour) & 255; }

/// A `share` of 0 gives `from`, and 1 gives `to`.
Colour mix(Colour from, Colour to, double share);
int squared_distance(Colour a, Colour b);
/// `ink` or `paper`, whichever is easier to read on the background.
Colour legible_on(Colour background);

/// The levels of the heat map are few, so that they fit in a GIF's palette and give long runs in an SVG.
inline constexpr int heat_levels = 24;
/// From pale yellow at level 0 to violet. Each level is darker than the last, so the scale works without
/// colour vision.
Colour heat(int level);

/// The colour of a leg, which is the part of a route between two keys. A lone walker changes hue at each key.
/// Several walkers keep one hue each, and change its shade.
Colour leg_colour(int leg, int walker, int walkers);

/// The colour and label that pair a key with its doors, a switch with its gates, or the portals of a link.
struct Look {
    Colour colour;
    std::string label;  ///< An upper-case letter, and a digit once the letters are used up.
};

/// A look for each name. A name that mentions a colour gets that colour, and the others take the palette's
/// colours in turn, from `first_colour` on.
std::vector<Look> looks_of(std::span<const std::string> names, std::size_t first_colour = 0);

}  // namespace keymaze::drawing
