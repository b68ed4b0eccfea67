// Routes as plain Python values. A cell is `(x, y)` or `(x, y, level)`, as its editor names it.
#pragma once

#include <pybind11/pybind11.h>

#include <string>

#include "keymaze/maze.hpp"

namespace keymaze::python {

/// The cell that `route` leaves first, then each cell that it enters. The moves of `before` are played first,
/// and are not listed.
pybind11::list cells_of(const Maze& maze, const std::string& before, const std::string& route);

/// Plays a route, and returns the fields of the Python class `Replay` in their order.
pybind11::tuple replay_fields(const Maze& maze, const std::string& route);

/// The cells of the crates, and those of the targets.
pybind11::tuple crate_fields(const Maze& maze);

}  // namespace keymaze::python
