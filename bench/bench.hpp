#pragma once

#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <vector>

#include "base/strings.hpp"
#include "keymaze/solve.hpp"

namespace keymaze::bench {

using Answers = std::vector<std::int64_t>;

/// In milliseconds.
double time_once(const auto& job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The least time of a few runs. A slow job gets fewer.
double best_time(const auto& job) {
    double best = 1e300, total = 0;
    for (int run = 0; run < 15 && total < 500; ++run) {
        const double taken = time_once(job);
        best = std::min(best, taken);
        total += taken;
    }
    return best;
}

/// Times a way to answer the mazes. The first to be timed sets `answers`, and each later one must match.
double time_answers(const auto& mazes, Answers& answers, const auto& answer) {
    Answers found;
    const double time = best_time([&] {
        found.clear();
        for (const auto& maze : mazes) found.push_back(answer(maze));
    });
    if (answers.empty()) answers = found;
    if (found != answers) throw std::runtime_error("the answers differ");
    return time;
}

inline double time_solver(const std::vector<Maze>& mazes, Answers& answers,
                          const SolveOptions& options = {}) {
    Solver solver;
    return time_answers(mazes, answers,
                        [&](const Maze& maze) { return solver.solve(maze, options).steps.value_or(-1); });
}

inline std::string figure(double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%.*f", value < 1 ? 2 : value < 100 ? 1 : 0, value);
    return text;
}

/// A row of a Markdown table.
void print_row(const auto&... cells) {
    std::puts(concat(concat("| ", cells, ' ')..., '|').c_str());
    std::fflush(stdout);
}

void print_head(std::string_view title, const auto&... columns) {
    std::puts(concat('\n', title, '\n').c_str());
    print_row(columns...);
    print_row((static_cast<void>(columns), "---")...);
}

void one_key();
void scale();
void many_keys();
void key_curve();
void frontier();
void cliffs();
void checking();
void mechanics();
void own_rules();
void crates();
void repairs();
void drawn_levels();
void mixed_dungeons();
void crumbling();
void scattered_mechanics();

}  // namespace keymaze::bench
