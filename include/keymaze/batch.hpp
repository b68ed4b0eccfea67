// Many mazes at once, on threads. No result depends on their number.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "keymaze/array.hpp"
#include "keymaze/read.hpp"

namespace keymaze {

struct BatchOptions {
    /// The most to use, with the caller's. By default a thread a core; fewer if a `ulimit` has no room.
    std::optional<int> threads{};
    /// The time is for each maze. The memory, by default `default_memory_limit()`, is for all threads
    /// together. `progress` is not used.
    Limits limits{};
    /// Called on the caller's thread about twenty times a second. An exception from it ends the batch.
    std::function<void()> poll{};
    /// For arrays: a maze with several starts is bad, where by default it has several walkers.
    bool one_start = false;
    /// For arrays: hears once, at the end and on the caller's thread, if any mazes were scored by their keys
    /// for want of an exit, although the mapping has one and no goal was named.
    std::function<void(const std::string&)> warn{};
};

/// What `solve_batch` writes in place of steps.
inline constexpr std::int64_t no_route = -1, limit_reached = -2, bad_maze = -3;

/// Writes the least steps of each maze. Unless bad mazes are to be marked, an `Error` names the first.
void solve_batch(const ArrayReader& reader, const MazeArray& array, std::span<std::int64_t> steps,
                 const BatchOptions& options = {}, bool mark_bad_mazes = false);

/// The same for `measure`. A maze with no start or no goal still has the measures of its walls, and each
/// value of a marked one is `bad_maze`.
void measure_batch(const ArrayReader& reader, const MazeArray& array, std::span<Measures> measures,
                   const std::vector<Measure>& only = {}, const BatchOptions& options = {},
                   bool mark_bad_mazes = false);

/// The mazes of some files, as a stream: no more are held than there are threads to answer them.
/// Its functions are called on any of those, one at a time. An exception from one ends the batch.
struct FileBatch {
    std::vector<std::string> files{};  ///< "-" is standard input.
    ReadOptions reading{};
    BatchOptions options{};
    /// Hears of a bad file or maze in its turn; the next file is still read. By default it is thrown.
    std::function<void(const Error&)> on_error{};
    /// The next result may be long in coming, so it is time to flush any output.
    std::function<void()> on_pause{};
    std::function<void(const Case&, const Progress&)> on_progress{};
    /// For `check`: whether to seek the least steps, and who hears of a level's verdicts, out of turn, if
    /// that lasts.
    bool checks_steps = true;
    std::function<void(const Case&, const Report&)> on_verdicts{};
    bool checks_all_traps = false;

    /// Each calls `receive` in the order of the input.
    void solve(bool route, Method method,
               const std::function<void(const Case&, const Solution&)>& receive) const;
    void check(const std::function<void(const Case&, const Report&)>& receive) const;
    /// The limits of `wishes` are not used.
    void repair(const RepairOptions& wishes,
                const std::function<void(const Case&, const Repairs&)>& receive) const;
    void measure(const std::vector<Measure>& only,
                 const std::function<void(const Case&, const Measures&)>& receive) const;
};

}  // namespace keymaze
