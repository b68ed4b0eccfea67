#include "mechanics/rules.hpp"

#include <utility>

namespace keymaze {

Rules::Rules(const MazeData& its_maze)
    : maze(its_maze), census(maze.features), ends_at_exit(asks_for_exit(maze.goal)) {
    if (maze.features.empty()) throw Error("the maze has only walls, so it can only be measured");
    if (asks_for_keys(maze.goal)) wanted = census.keys;
    if (maze.goal == Goal::all_keys || maze.goal == Goal::all_keys_then_exit)
        wanted_whole = census.repeated;
    else
        wanted &= ~maze.collected;
}

std::array<KindSet, max_kinds> Rules::kinds_before() const {
    std::array<KindSet, max_kinds> before{};
    KindSet earlier = 0;
    for (const Kind kind : maze.order) {
        if (census.keys & bit_of(kind))
            before[static_cast<int>(kind)] = std::exchange(earlier, earlier | bit_of(kind));
    }
    return before;
}

}  // namespace keymaze
