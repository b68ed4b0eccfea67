#pragma once

#include "keymaze/check.hpp"
#include "solve/engine.hpp"

namespace keymaze {

struct CheckResult {
    Report report;
    bool out_of_memory = false;  ///< The limit that was met, if any, was the one on memory.
};

/// `check`, with scratch memory that lasts from one maze to the next.
CheckResult check(const Maze& maze, const Limits& limits, Engine& engine);

}  // namespace keymaze
