#include <algorithm>

#include "api/measured.hpp"
#include "arrays/array_parser.hpp"
#include "base/strings.hpp"
#include "engine/engine.hpp"
#include "host/thread_pool.hpp"
#include "keymaze/batch.hpp"
#include "measure/small_maze.hpp"

namespace keymaze {
namespace {

/// Threads take runs of mazes in order from one counter, so that every maze before a bad one is looked at.
/// An `Answer` is the least steps, or `Measures`.
template <class Answer>
class ArrayBatch {
public:
    ArrayBatch(const ArrayParser& parser, const MazeArray& array, std::span<Answer> answers,
               const BatchOptions& options, bool mark_bad_mazes, std::vector<Measure> only = {})
        : parser_(parser),
          array_(array),
          answers_(answers),
          only_(std::move(only)),
          options_(options),
          mark_bad_mazes_(mark_bad_mazes),
          first_bad_(array.count),
          pool_(options, [this] { work(); }) {
        constexpr std::int64_t cells_a_run = 1 << 16, runs_a_thread = 16;
        const std::int64_t cells = std::max<std::int64_t>(array.width * array.height, 256);
        run_ = std::max<std::int64_t>(
            1, std::min(cells_a_run / cells, array.count / pool_.size() / runs_a_thread));
    }

    void run() {
        if (std::ssize(answers_) != array_.count) throw Error("there must be room for one result a maze");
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
    static constexpr bool measures = std::is_same_v<Answer, Measures>;

    /// An answer of which every number is the same.
    static Answer all(std::int64_t value) {
        if constexpr (measures) {
            Measures answer;
            for (std::size_t one = 0; one < names<Measure>.size(); ++one)
                answer[static_cast<Measure>(one)] = value;
            return answer;
        } else {
            return value;
        }
    }

    void work() {
        Solver solver;
        const MeasureOptions unshared{only_, pool_.limits_with({})};
        for (std::int64_t first = 0; (first = next_.fetch_add(run_)) < first_bad_ && !pool_.has_failed();
             pool_.poll()) {
            for (std::int64_t index = first;
                 index < std::min(first + run_, array_.count) && index < first_bad_; ++index) {
                const int steps = measures ? ArrayParser::not_tiny : parser_.tiny_steps(array_, index);
                const bool is_settled = steps >= no_route || (steps == bad_maze && mark_bad_mazes_);
                answers_[index] = is_settled ? all(steps) : answer(index, solver, unshared);
            }
        }
    }

    Answer search(const Maze& maze, Solver& solver, const MeasureOptions& unshared) {
        if constexpr (measures) {
            if (is_small_and_plain(maze.data())) return measure(maze, unshared, solver);
            return pool_
                .share_memory([&](const Limits& limits) { return Measured(maze, {only_, limits}, solver); })
                .values;
        } else {
            const auto solve = [&](const Limits& limits) { return solver.solve(maze, {.limits = limits}); };
            const Solution solution = is_linear(maze) ? solve(unshared.limits) : pool_.share_memory(solve);
            return solution.status == Status::limit ? limit_reached : solution.steps.value_or(no_route);
        }
    }

    Answer answer(std::int64_t index, Solver& solver, const MeasureOptions& unshared) {
        pool_.poll();
        if (pool_.has_failed()) return all(limit_reached);
        try {
            const Maze maze = parser_.read(array_, index, /*allows_bare_walls=*/measures);
            inspect(maze, index);
            return search(maze, solver, unshared);
        } catch (const Error& error) {
            const std::lock_guard lock(mutex_);
            if (!mark_bad_mazes_ && index < first_bad_) {
                first_bad_ = index;
                cause_ = error.cause();
            }
            return all(bad_maze);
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
    std::span<Answer> answers_;
    std::vector<Measure> only_;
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
    ArrayBatch<std::int64_t>(reader.parser(), array, steps, options, mark_bad_mazes).run();
}

void measure_batch(const ArrayReader& reader, const MazeArray& array, std::span<Measures> measures,
                   const std::vector<Measure>& only, const BatchOptions& options, bool mark_bad_mazes) {
    ArrayBatch<Measures>(reader.parser(), array, measures, options, mark_bad_mazes, only).run();
}

}  // namespace keymaze
