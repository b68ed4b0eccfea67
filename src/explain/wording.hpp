// Names things and lists of things in the words of a level's designer.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "keymaze/finding.hpp"
#include "mechanics/rules.hpp"

namespace keymaze {

using Features = std::vector<const Feature*>;

/// The features that pass a test, which is given each with its purpose.
Features features_where(const Rules& rules, const auto& is_wanted) {
    Features found;
    for (const Feature& feature : rules.maze.features) {
        if (is_wanted(feature, rules.purpose(feature))) found.push_back(&feature);
    }
    return found;
}

/// The features of a kind that are keys, or else those that are locks.
Features features_of(const Rules& rules, Kind kind, bool keys);
std::vector<Cell> cells_of(const Features& features);
/// A door of several cells counts once.
std::int64_t count_objects(const Features& features);
/// What to call an exit or a portal that has a gate on it.
enum class Aspect : std::uint8_t { thing, gate };

/// "the red door at (1, 2), the red door at (5, 2) and 3 more", with `conjunction` for "and".
std::string describe(const MazeData& maze, const Features& features, std::string_view conjunction,
                     Aspect aspect = Aspect::thing);
/// "(1, 2), (5, 2) and 3 more".
std::string describe(const MazeData& maze, std::span<const Cell> cells);
/// "red key", "'a' key" or just "key".
std::string key_noun(const MazeData& maze, Kind kind);

}  // namespace keymaze
