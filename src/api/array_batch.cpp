#include <algorithm>

#include "arrays/array_parser.hpp"
#include "base/strings.hpp"
#include "engine/engine.hpp"
#include "host/thread_pool.hpp"
#include "keymaze/batch.hpp"

namespace keymaze {
namespace {

/// Threads take runs of mazes in order from one counter, so that every maze before a bad one is looked at.
class ArrayBatch {
public:
    ArrayBatch(const ArrayParser& parser, const MazeArray& array, std::span<std::int64_t> steps,
               const BatchOptions& options, bool mark_bad_mazes)
        : parser_(parser),
          array_(array),
          steps_(steps),
          options_(options),
          mark_bad_mazes_(mark_bad_mazes),
          first_bad_(array.count),
          pool_(options, [this] { work(); }) {
        constexpr std::int64_t cells_a_run = 1 << 16, runs_a_thread = 16;
        const std::int64_t cells = std::max<std::int64_t>(array.width * array.height, 256);
        run_ = std::max<std::int64_t>(
            1, std::min(cells_a_run / cells, array.count / pool_.size() / runs_a_thread));
    }

    void solve() {
        for (std::int64_t i = 1; i < std::min<std::int64_t>(pool_.size(), array_.count); ++i)
            pool_.add_thread();
        pool_.run();
        if (first_bad_ < array_.count) throw Error(concat("maze ", first_bad_.load(), ": ", cause_));
        if (without_exit_ > 0 && options_.warn) {
            options_.warn(concat("no exit in ", without_exit_, " of the ", array_.count,
                                 " mazes, first in maze ", first_without_exit_,
                                 ", so the steps there are those to collect the keys; name the goal 'exit' "
                                 "to make such a maze a bad one"));
        }
    }

private:
    void work() {
        Solver solver;
        const SolveOptions unshared{.limits = pool_.limits_with({})};
        for (std::int64_t first = 0; (first = next_.fetch_add(run_)) < first_bad_ && !pool_.has_failed();
             pool_.poll()) {
            for (std::int64_t index = first;
                 index < std::min(first + run_, array_.count) && index < first_bad_; ++index) {
                const int steps = parser_.tiny_steps(array_, index);
                const bool is_settled = steps >= no_route || (steps == bad_maze && mark_bad_mazes_);
                steps_[index] = is_settled ? steps : answer(index, solver, unshared);
            }
        }
    }

    std::int64_t answer(std::int64_t index, Solver& solver, const SolveOptions& unshared) {
        pool_.poll();
        if (pool_.has_failed()) return limit_reached;
        try {
            const Maze maze = parser_.read(array_, index);
            inspect(maze, index);
            const auto search = [&](const Limits& limits) { return solver.solve(maze, {.limits = limits}); };
            const Solution solution =
                is_linear(maze) ? solver.solve(maze, unshared) : pool_.share_memory(search);
            return solution.status == Status::limit ? limit_reached : solution.steps.value_or(no_route);
        } catch (const Error& error) {
            const std::lock_guard lock(mutex_);
            if (!mark_bad_mazes_ && index < first_bad_) {
                first_bad_ = index;
                cause_ = error.cause();
            }
            return bad_maze;
        }
    }

    /// Throws `Error` if the options make a bad maze of it. `tiny_steps` settles only a maze with one start
    /// and an exit, or a bad one, so every maze that matters here comes this way.
    void inspect(const Maze& maze, std::int64_t index) {
        if (options_.one_start) {
            const auto starts = std::ranges::count(maze.features(), Role::start, &Feature::role);
            if (starts > 1) throw Error(concat("the maze has ", starts, " starts, and must have one"));
        }
        if (parser_.expects_an_exit() && maze.goal() == Goal::keys) {
            const std::lock_guard lock(mutex_);
            first_without_exit_ = without_exit_++ == 0 ? index : std::min(first_without_exit_, index);
        }
    }

    alignas(64) std::atomic<std::int64_t> next_ = 0;
    alignas(64) const ArrayParser& parser_;
    const MazeArray& array_;
    std::span<std::int64_t> steps_;
    const BatchOptions& options_;
    bool mark_bad_mazes_;
    std::int64_t run_;
    std::atomic<std::int64_t> first_bad_;
    std::mutex mutex_;  ///< Guards the cause, the tally of mazes without an exit, and writes to `first_bad_`.
    std::string cause_;
    std::int64_t without_exit_ = 0, first_without_exit_ = 0;
    ThreadPool pool_;
};

}  // namespace

void solve_batch(const ArrayReader& reader, const MazeArray& array, std::span<std::int64_t> steps,
                 const BatchOptions& options, bool mark_bad_mazes) {
    if (std::ssize(steps) != array.count) throw Error("there must be room for one result a maze");
    ArrayBatch(reader.parser(), array, steps, options, mark_bad_mazes).solve();
}

}  // namespace keymaze
