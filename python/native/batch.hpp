#pragma once

#include <functional>
#include <span>

#include "array_reader.hpp"

namespace keymaze::python {

struct BatchOptions {
    Limits limits{};  ///< Those on time and memory.
    int threads = 1;
    bool mark_bad_mazes = false;
    /// Called on the caller's thread about twenty times a second. An exception from it ends the batch.
    std::function<void()> poll{};
};

/// Writes the least steps of each maze, or -1 for no route, -2 for a limit and -3 for a bad maze. Unless
/// those are to be marked, it throws an `Error` that names the first bad one.
void solve_batch(const ArrayReader& reader, const MazeArray& array, const BatchOptions& options,
                 std::span<std::int64_t> steps);

}  // namespace keymaze::python
