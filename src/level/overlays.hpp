// Numbers for the cells of a maze, which the analysis computes and pictures show.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grid/wave.hpp"
#include "level/maze_data.hpp"

namespace keymaze {

/// One copy of the maze, perhaps with a number in each cell.
struct Panel {
    std::string title{};
    std::optional<Wave> values{};
};

/// The order in which keys open a maze up; randomizers call these rounds spheres. Round 0 needs no key. Each
/// later round needs a key from the round before, a switch, or one more spent key.
struct Rounds {
    Wave by_cell;
    /// `opened[i]` lists the locks and gates through which round i + 1 is entered.
    std::vector<std::vector<const Feature*>> opened{};
    /// If false, some cells that have a round may be unreachable, because of what is used up on the way.
    bool is_exact = true;
};

}  // namespace keymaze
