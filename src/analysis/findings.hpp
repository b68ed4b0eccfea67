// The reasons behind a verdict, in the designer's terms. Each function adds what it finds.
#pragma once

#include <span>
#include <vector>

#include "base/strings.hpp"
#include "keymaze/check.hpp"
#include "solve/doors/door_search.hpp"

namespace keymaze {

/// `walled-off`, `missing-key` and `unreachable-key`. `reach` is as if no key were ever used up.
void explain_reach(const Regions& regions, const Reach& reach, std::vector<Finding>& findings);

/// `too-few-keys`: an error if a search has failed only because keys run out, else a warning.
void count_spent_keys(const Regions& regions, const DoorSearch* failed_search,
                      std::vector<Finding>& findings);

/// `useless-door`.
void find_useless_doors(const Regions& regions, std::vector<Finding>& findings);

using Features = std::vector<const Feature*>;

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

/// From the sources to each part, the way through the fewest gates that are costly. It leads through no exit.
class EasiestWays {
public:
    static constexpr std::uint32_t none = ~0U;

    EasiestWays(const Regions& regions, std::span<const PartId> sources,
                const std::function<bool(PartId)>& is_costly);

    std::vector<std::uint32_t> cost;  ///< By part, or `none`.
    std::vector<PartId> previous;     ///< By part, or `none`.
};

}  // namespace keymaze
