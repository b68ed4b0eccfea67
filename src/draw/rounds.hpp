#pragma once

#include "maze/maze_data.hpp"
#include "solve/wave.hpp"

namespace keymaze::drawing {

/// The order in which keys open a maze up. Round 0 needs no key, and each later one needs a key of the last,
/// or one more spent key.
struct Rounds {
    Wave by_cell;
    std::vector<KindSet> kinds_found{};  ///< By round, less the last: the kinds first found in it.
    bool is_exact = true;                ///< If not, some cells may be out of reach for want of spent keys.
};

Rounds find_rounds(const MazeData& maze);

}  // namespace keymaze::drawing
