#pragma once

#include <functional>

#include "formats/answers.hpp"
#include "formats/dialect.hpp"
#include "ordered_output.hpp"
#include "solve/engine.hpp"

namespace keymaze::cli {

struct Job {
    Maze maze;
    Case which;
    std::int64_t line;  ///< Where the maze begins; 0 in an editor file.
    const Wording* wording;

    /// The file, with the level or the case where it holds several.
    std::string title() const;
};

/// Called on several threads at once. It may throw `Error`, which becomes that maze's answer.
using Answerer = std::function<Answer(const Job&, const Limits&, Engine&)>;

/// Reads the mazes that a command line names, answers them on its `--threads` within its limits, and prints
/// the answers in order as they come. A bad file ends there, and the others are still read.
Tally answer_mazes(const Arguments& arguments, const Answerer& answer);

}  // namespace keymaze::cli
