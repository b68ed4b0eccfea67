#pragma once

#include "engine/engine.hpp"
#include "keymaze/repair.hpp"

namespace keymaze {

/// `repair`, with an engine whose techniques a test may have turned off.
Repairs repair(const Maze& maze, const RepairOptions& options, Engine& engine);

}  // namespace keymaze
