#pragma once

#include "keymaze/measure.hpp"
#include "keymaze/words.hpp"

namespace keymaze {

/// Measures in the form that `ThreadPool::share_memory` takes. They do not say which limit was met, so if
/// there is none on time, a maze that has an unproved measure is measured again with all the memory.
struct Measured {
    Measured() = default;
    Measured(const Maze& maze, const MeasureOptions& options, Solver& solver)
        : values(measure(maze, options, solver)) {
        for (std::size_t one = 0; one < names<Measure>.size() && !options.limits.time; ++one)
            out_of_memory |= values[static_cast<Measure>(one)] == Measures::unproved;
    }

    Measures values;
    bool out_of_memory = false;
};

}  // namespace keymaze
