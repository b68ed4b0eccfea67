#pragma once

#include <pybind11/pybind11.h>

#include "keymaze/maze.hpp"

namespace keymaze::python {

/// A maze as a tuple of plain values. Stored pickles depend on its form, which docs/compatibility.md
/// describes.
pybind11::tuple pack(const Maze& maze);
/// Throws `Error` if the tuple does not describe a valid maze.
Maze unpack(const pybind11::tuple& packed);

}  // namespace keymaze::python
