#include "keymaze/measure.hpp"

#include "measure/small_maze.hpp"
#include "measure/walls.hpp"
#include "mechanics/compile.hpp"
#include "mechanics/what_if.hpp"
#include "overlays/rounds.hpp"
#include "reduce/reduce.hpp"
#include "repair/edit_search.hpp"
#include "search/tuning.hpp"
#include "verify/state_graph.hpp"

namespace keymaze {
namespace {

/// Works out the measures of a maze of any kind. Each of its functions may throw `LimitReached`.
class Surveyor {
public:
    Surveyor(const Maze& maze, const Limits& limits, Engine& engine)
        : maze_(maze), engine_(engine), watchdog_(limits, &engine.techniques) {}

    std::int64_t value_of(Measure which) {
        const auto hidden = watchdog_.hide_bounds();
        if (which == Measure::regions) return count_regions(data_.open);
        if (which == Measure::longest) return longest_walk(data_.open, watchdog_);
        if (data_.features.empty()) return Measures::none;
        switch (which) {
            case Measure::steps: return least_steps(maze_);
            case Measure::open_steps: return least_steps(with_locks_open());
            case Measure::rounds: return std::ranges::max(rounds().by_cell.in_reading_order()) + 1;
            case Measure::reachable: return within_budget([&] { return reachable(); });
            case Measure::walls_to_open:
                return can_finish() ? 0 : within_budget([&] { return walls_to_open(); });
            case Measure::regions:
            case Measure::longest:
            case Measure::softlock: break;
        }
        return can_finish() ? mending::Examiner({}, engine_, watchdog_).fault_of(maze_, false).has_value()
                            : Measures::none;
    }

private:
    /// These two measures can take very long where a verdict is quick, so they give up even if there is no
    /// limit.
    std::int64_t within_budget(const auto& find) {
        std::int64_t value = Measures::unproved;
        watchdog_.within_budget(tuning::work_for_a_measure + 1000 * data_.open.end(),
                                [&] { value = find(); });
        return value;
    }

    std::int64_t least_steps(const Maze& maze) {
        return examiner_.solve(maze, false).steps.value_or(Measures::none);
    }
    bool can_finish() {
        return can_finish_ ? *can_finish_ : can_finish_.emplace(examiner_.can_finish(maze_));
    }
    const Rounds& rounds() { return rounds_ ? *rounds_ : rounds_.emplace(find_rounds(Rules(data_))); }

    Maze with_locks_open() const {
        const std::vector<Constraint> constraints = constraints_of(Rules(data_));
        std::vector<const Constraint*> locks;
        for (const Constraint& one : constraints) {
            if (one.sort == Constraint::Sort::locks || one.sort == Constraint::Sort::gates)
                locks.push_back(&one);
        }
        return locks.empty() ? maze_ : Maze(std::make_shared<const MazeData>(without(data_, locks)));
    }

    /// The rounds have the answer where they are exact, unless a key ends the game and so hides what is
    /// behind it.
    std::int64_t reachable() {
        const Rules rules(data_);
        const auto is_a_spent_exit = [&](const Feature& one) {
            return one.role == Role::exit && rules.uses_up_keys(one);
        };
        if (rules.ends_at_exit && mending::LockGraph::suits(data_) &&
            std::ranges::none_of(data_.features, is_a_spent_exit) && rounds().is_exact)
            return std::ranges::count_if(rounds().by_cell.in_reading_order(),
                                         [](int round) { return round != Wave::unreached; });
        const Task task = compile(rules);
        const RelaxedReach reach(task, task.first_state(), watchdog_);
        std::int64_t at_most = data_.own ? max_cells : 0;
        data_.open.for_each_cell([&](Index cell) { at_most += reach.visits(cell); });
        return count_resting_cells(task, at_most, watchdog_);
    }

    std::int64_t walls_to_open() {
        const mending::EditSpace space(data_);
        mending::EditSearch search(space, examiner_, watchdog_, {EditSort::open}, /*wanted=*/1);
        search.run(max_cells);
        return search.found.empty() ? Measures::none : std::ssize(search.found[0].changes);
    }

    const Maze& maze_;
    const MazeData& data_ = maze_.data();
    Engine& engine_;
    Watchdog watchdog_;
    mending::Examiner examiner_{{.has_no_trap = false}, engine_, watchdog_};
    std::optional<bool> can_finish_;
    std::optional<Rounds> rounds_;
};

}  // namespace

Measures measure(const Maze& maze, const MeasureOptions& options, Solver& solver) {
    MeasureSet wanted;
    for (const Measure one : options.only) wanted.set(static_cast<int>(one));
    if (wanted.none()) wanted.set();
    if (is_small_and_plain(maze.data()) && solver.engine().techniques.fires(Technique::small_measures))
        return measure_small(maze.data(), wanted);
    Measures found;
    Surveyor surveyor(maze, options.limits, solver.engine());
    // The quick ones come first, so that a limit costs as few as it can.
    using enum Measure;
    for (const Measure one :
         {regions, rounds, longest, steps, open_steps, softlock, reachable, walls_to_open}) {
        if (wanted[static_cast<int>(one)] && within_limits([&] { found[one] = surveyor.value_of(one); }))
            found[one] = Measures::unproved;
    }
    return found;
}

Measures measure(const Maze& maze, const MeasureOptions& options) {
    Solver solver;
    return measure(maze, options, solver);
}

}  // namespace keymaze
