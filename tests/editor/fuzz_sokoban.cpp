// Any bytes are read as Sokoban levels or refused, and each route that is found for them replays.
#include <cstdlib>

#include "keymaze/read.hpp"
#include "keymaze/replay.hpp"
#include "keymaze/solve.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace keymaze;
    static const ReadOptions sokoban = with_format("sokoban");
    std::vector<Maze> levels;
    try {
        levels = parse({bytes, size}, size % 2 == 0 ? sokoban : ReadOptions());
    } catch (const Error&) {
        return 0;
    }
    for (const Maze& level : levels) {
        const Solution solution = solve(level, {.route = true, .limits = {std::chrono::milliseconds(20)}});
        const Replay walk = replay(level, solution.route);
        if (solution.steps && (!walk.finished || walk.cost != solution.steps)) std::abort();
    }
    return 0;
}
