#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solve/classic/board.hpp"
#include "solve/result.hpp"

namespace keymaze::classic {

/// A method's answer, and the waves that led to it, for drawing.
struct Lesson {
    struct TitledWave {
        std::string_view title;
        Wave wave;
    };

    std::optional<std::string> route;
    std::vector<TitledWave> waves;
};

/// Separate searches from the start to the exit, from the start to a key, and from that key to the exit.
Lesson legs(Board& board);
/// One search that marks each cell as visited without the key, and again with it.
Lesson marking(Board& board);
/// One wave from the start and one from the exits, summed at the best key.
Lesson two_wave(Board& board);

/// Runs a named method.
Lesson teach(Board& board, Method method);
/// The same, for its answer alone. Throws `LimitReached`.
void solve(const OneKeyProblem& problem, Method method, Watchdog& watchdog, Result& result);

}  // namespace keymaze::classic
