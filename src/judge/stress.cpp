#include "keymaze/judge.hpp"

#include "generate/layout.hpp"
#include "generate/sampler.hpp"
#include "judge/shrinker.hpp"
#include "os/program.hpp"

#include "generate/problem_sampler.hpp"
#include "judge/verifier.hpp"

namespace keymaze::contest {
namespace {

using Clock = std::chrono::steady_clock;

struct Failure {
    Input input;
    Run run;
    std::string cause;
    std::size_t maze = 0;  ///< The first maze with a wrong answer, counted from 0.
    std::int64_t round = 0;
    bool is_fully_shrunk = false;
};

/// Sizes grow over this many rounds, then start again from the smallest.
constexpr std::int64_t longest_cycle = 1000;
/// An input of this many cells is small enough to follow by hand.
constexpr std::int64_t few_cells = 30;

constexpr std::array largest_families{Family::longest, Family::open, Family::maze, Family::random,
                                      Family::snake};

std::int64_t count_cells(const Input& input) {
    std::int64_t cells = 0;
    for (const Instance& one : input) cells += std::ssize(one.rows) * std::ssize(one.rows.front());
    return cells;
}

std::string how_it_ended(const Run& run) {
    if (run.end == Run::End::timeout) return "the program passed the time limit";
    if (run.end == Run::End::flood) return "the program passed the limit on output";
    return "the program " + run.crash;
}

class Stress {
public:
    Stress(Program& program, const Problem& problem, const StressOptions& options)
        : program_(program),
          options_(options),
          problem_(problem),
          random_(options.seed),
          sampler_(problem, random_) {}

    std::optional<Failure> run() {
        for (std::int64_t round = 0; round < options_.rounds; ++round) {
            const Input input = input_for(round);
            tell([&] {
                return concat("round ", round + 1, " of ", options_.rounds, ": ",
                              counted(count_cells(input), "cell"));
            });
            if (std::optional<Failure> failure = attempt(input, options_.time_limit)) {
                failure = shrunk(*failure);
                failure->round = round + 1;
                return failure;
            }
        }
        return {};
    }

private:
    /// Most bugs show on a tiny maze, and tiny mazes are cheap, so only a few rounds use the largest size.
    Input input_for(std::int64_t round) {
        const std::int64_t cycle = std::min(options_.rounds, longest_cycle);
        const std::int64_t rounds_left = cycle - round % cycle, percent = 100 * (round % cycle) / cycle;
        const bool is_last = rounds_left <= (cycle + 150) / 200;
        if (!problem_.dialect) return is_last ? largest_input(rounds_left - 1) : small_input(percent);
        if (is_last) return {{largest_maze(options_.format, largest_families[rounds_left - 1], random_)}};
        const int side = percent < 15 ? 4 : percent < 50 ? 6 : percent < 80 ? 10 : percent < 96 ? 24 : 100;
        Input input(cases_at(percent));
        for (Instance& one : input) one.rows = any_maze(options_.format, side, options_.loose, random_);
        return input;
    }

    std::int64_t cases_at(std::int64_t percent) {
        const int mazes = percent >= 50 && percent < 80 && random_.chance(3) ? 50 : random_.between(1, 4);
        return std::clamp<std::int64_t>(mazes, problem_.constraints.cases.least, problem_.most_cases());
    }

    Input small_input(std::int64_t percent) {
        const std::int64_t cells = percent < 3    ? few_cells / 2
                                   : percent < 55 ? few_cells
                                   : percent < 80 ? 100
                                   : percent < 96 ? 500
                                                  : 5000;
        Input input(cases_at(percent));
        for (Instance& one : input) one = sampler_.next(cells);
        return input;
    }

    Input largest_input(std::size_t number) {
        Input input(problem_.constraints.cases.least);
        for (Instance& one : input)
            one =
                sampler_.largest(largest_families[number], number % 2 == 0 ? Density::most : Density::crowd);
        return input;
    }

    bool is_allowed(const Input& input) const {
        if (!options_.loose) {
            return problem_.constraints.cases.allows(std::ssize(input)) &&
                   std::ranges::all_of(input, [&](const Instance& one) { return problem_.allows(one.rows); });
        }
        try {
            return !parse(file_of(problem_, input), {options_.format}).empty();
        } catch (const Error&) {
            return false;
        }
    }

    std::optional<Failure> attempt(const Input& input, Seconds time_limit) {
        const std::string text = file_of(problem_, input);
        const std::size_t room_for_routes = (1 << 20) + 32 * text.size();
        Run run = program_.run(text, time_limit, room_for_routes);
        if (run.end != Run::End::normal) return Failure{input, run, how_it_ended(run)};
        Verifier verifier("", run.output);
        for (std::size_t i = 0; i < input.size(); ++i) {
            const Case which = problem_.case_of(input[i], static_cast<std::int64_t>(i) + 1);
            if (const auto fault = verifier.judge(which, solver_.solve(which.maze)))
                return Failure{input, run, fault->cause(), i};
        }
        if (const auto fault = verifier.finish())
            return Failure{input, run, fault->cause(), input.size() - 1};
        slowest_pass_ = std::max(slowest_pass_, run.time);
        quickest_pass_ = std::min(quickest_pass_.value_or(run.time), run.time);
        return {};
    }

    /// Shrinks a failure. Waiting for the whole time limit at every step would take minutes, so a run counts
    /// as timed out once it takes far longer than the runs that passed. The final input is then checked
    /// against the real limit.
    Failure shrunk(const Failure& first) {
        const bool is_timeout = first.run.end == Run::End::timeout;
        const Seconds usual = is_timeout ? slowest_pass_ : std::max(slowest_pass_, first.run.time);
        const Seconds patience = std::clamp(4 * usual, options_.time_limit / 20, options_.time_limit);
        const Seconds allowance = std::clamp(500 * quickest_pass_.value_or(usual), Seconds(3), Seconds(60));

        Failure least = first;
        const auto still_fails = [&](const Input& candidate) {
            tell([&] { return concat("shrinking: ", counted(count_cells(least.input), "cell")); });
            std::optional<Failure> failure =
                is_allowed(candidate) ? attempt(candidate, patience) : std::nullopt;
            if (!failure || failure->run.end != first.run.end) return false;
            least = std::move(*failure);
            return true;
        };
        Input input = first.input;
        const auto deadline = Clock::now() + std::chrono::ceil<Clock::duration>(allowance);
        bool is_done = shrink(input, problem_, still_fails, deadline);
        // Shrinking can get stuck in a local minimum, where removing any line hides the bug. So fresh small
        // mazes are tried too.
        for (int fresh = 0; !problem_.dialect && fresh < longest_cycle && count_cells(input) > few_cells &&
                            Clock::now() < deadline;
             ++fresh) {
            Input other(input.size());
            for (Instance& one : other) one = sampler_.next(few_cells / std::ssize(input));
            if (count_cells(other) >= count_cells(input) || !still_fails(other)) continue;
            is_done = shrink(input = other, problem_, still_fails, deadline);
        }
        if (is_timeout && input != first.input) {
            const std::optional<Failure> confirmed = attempt(input, options_.time_limit);
            if (!confirmed) return first;
            least = *confirmed;
        }
        least.is_fully_shrunk = is_done;
        return least;
    }

    void tell(const auto& news) {
        if (!options_.progress || Clock::now() < next_news_) return;
        next_news_ = Clock::now() + std::chrono::milliseconds(100);
        options_.progress(news());
    }

    Program& program_;
    const StressOptions& options_;
    const Problem& problem_;
    Random random_;
    ProblemSampler sampler_;
    Solver solver_;
    Seconds slowest_pass_{};
    std::optional<Seconds> quickest_pass_;
    Clock::time_point next_news_;
};

}  // namespace
}  // namespace keymaze::contest

std::optional<keymaze::Counterexample> keymaze::stress(const std::vector<std::string>& command,
                                                       const StressOptions& options) {
    using namespace contest;
    if (command.empty()) throw Error("there is no program to run");
    if (options.loose && options.legend)
        throw Error("only a dialect can be tried loosely; for a legend, widen its limits");
    const Problem problem = options.legend ? Problem(*options.legend) : Problem(options.format);
    Program program(command);
    const std::optional<Failure> failure = Stress(program, problem.with_usual_cells(), options).run();
    if (!failure) return {};
    return Counterexample{
        .wrong = problem.case_of(failure->input[failure->maze], static_cast<std::int64_t>(failure->maze) + 1),
        .input = file_of(problem, failure->input),
        .expected = answers_to(problem, failure->input),
        .output = failure->run.output,
        .errors = failure->run.errors,
        .cause = failure->cause,
        .round = failure->round,
        .is_fully_shrunk = failure->is_fully_shrunk};
}
