// A problem setter's tools; docs/contests.md describes each.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <vector>

#include "keymaze/read.hpp"
#include "keymaze/unpacking.hpp"

namespace keymaze {

/// Where an input breaks its problem's layout or limits, byte for byte: the first twenty faults at most.
std::vector<Error> validate(const Source& input, Format format);
/// Throws `Error` if the legend has no symbols, as do the others that take one.
std::vector<Error> validate(const Source& input, const Legend& problem);

/// What is wrong with someone's output.
struct Verification {
    std::vector<Error> faults{};  ///< The first twenty.
    std::int64_t fault_count = 0;
    std::int64_t mazes = 0;
    std::int64_t undecided = 0;  ///< The mazes on which a limit left an answer unproved.
};

/// Judges the answers and routes of each output, solving each maze once. Throws `Error` for bad input.
std::vector<Verification> verify(MazeReader input, const std::vector<Source>& outputs,
                                 const Limits& limits = {});

/// A verdict as testlib's XML report. `outcome` is such as "accepted", and `message` is `printable`.
std::string testlib_report(std::string_view outcome, std::string_view message);

/// Writes a judge's test set, as the `data` folder of a Kattis problem package, and returns the number of
/// tests. Throws `Error`: before writing anything, if one of its files is already there.
std::size_t write_suite(Format format, std::uint64_t seed, const std::filesystem::path& folder);
std::size_t write_suite(const Legend& problem, std::uint64_t seed, const std::filesystem::path& folder);

struct StressOptions {
    Format format = Format::escape;
    std::uint64_t seed = 1;
    std::int64_t rounds = 1000;
    bool loose = false;  ///< Also try mazes outside a dialect's limits.
    std::chrono::duration<double> time_limit{2};
    /// Hears what is going on, about ten times a second.
    std::function<void(const std::string&)> progress{};
    std::optional<Legend> legend{};  ///< A problem, in place of the format.
};

/// An input on which a program fails.
struct Counterexample {
    Case wrong;  ///< The first of its mazes with a wrong answer.
    std::string input{}, expected{}, output{}, errors{};
    std::string cause{};
    std::int64_t round = 0;
    bool is_fully_shrunk = false;
};

/// Runs a command, without a shell, on ever larger inputs until it fails, then shrinks that input. It sets
/// the process's signal handlers so that Ctrl-C ends the command too; call it on one thread at a time.
/// Throws `Error` if the command cannot be started.
std::optional<Counterexample> stress(const std::vector<std::string>& command, const StressOptions& options);

}  // namespace keymaze

KEYMAZE_UNPACKS_INTO(keymaze::Verification, &Self::faults, &Self::fault_count, &Self::mazes,
                     &Self::undecided);
KEYMAZE_UNPACKS_INTO(keymaze::Counterexample, &Self::wrong, &Self::input, &Self::expected, &Self::output,
                     &Self::errors, &Self::cause, &Self::round, &Self::is_fully_shrunk);
