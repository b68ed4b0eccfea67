#pragma once

#include <optional>

#include "contest/program.hpp"
#include "contest/shrinker.hpp"

namespace keymaze::contest {

struct StressOptions {
    Format format = Format::escape;
    std::uint64_t seed = 1;
    std::int64_t rounds = 1000;
    bool loose = false;
    Seconds time_limit{2};
    /// Hears what is going on, about ten times a second.
    std::function<void(const std::string&)> progress{};
};

/// An input on which the program fails.
struct Failure {
    Input input;
    Run run;
    std::string cause;
    std::size_t maze = 0;  ///< The first with a wrong answer, from 0.
    std::int64_t round = 0;
    bool is_fully_shrunk = false;
};

/// Feeds a program ever larger inputs until it fails, then shrinks that input. Throws `Error`.
std::optional<Failure> stress(Program& program, const StressOptions& options);

}  // namespace keymaze::contest
