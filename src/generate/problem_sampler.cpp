#include "generate/problem_sampler.hpp"
#include <utility>

namespace keymaze::contest {

ProblemSampler::ProblemSampler(const Problem& problem, Random& random)
    : mutants(mutants_of(problem)), problem_(problem), random_(random) {}

Recipe ProblemSampler::fitted(Family family, std::int64_t rows, std::int64_t columns) const {
    constexpr std::int64_t most_cells = 1 << 25;
    const Interval heights = problem_.usable(problem_.constraints.rows),
                   widths = problem_.usable(problem_.constraints.columns);
    rows = heights.nearest(rows);
    columns = widths.nearest(columns);
    while (rows * columns > most_cells && (rows > heights.least || columns > widths.least)) {
        rows = heights.nearest(rows * 9 / 10);
        columns = widths.nearest(columns * 9 / 10);
    }
    if (problem_.layout.has(Slot::side)) rows = columns = std::max(rows, columns);
    return {.family = family, .rows = static_cast<int>(rows), .columns = static_cast<int>(columns)};
}

Recipe ProblemSampler::any_recipe(std::int64_t cells) {
    constexpr std::array families{Family::random, Family::random, Family::random, Family::dense, Family::maze,
                                  Family::braid,  Family::rooms,  Family::snake,  Family::open};
    const int least = problem_.ring() + 1;
    int root = least;
    while (std::int64_t{root + 1} * (root + 1) <= cells) ++root;
    const int across = random_.between(least, root);
    const int most = problem_.layout.has(Slot::side)
                         ? across
                         : static_cast<int>(std::clamp<std::int64_t>(cells / across, least, 3 * root));
    const int along = random_.between(std::min(across, most), most);
    const Family family = random_.pick(families);
    return random_.chance(50) ? fitted(family, across, along) : fitted(family, along, across);
}

Instance ProblemSampler::any(std::int64_t cells, const Mutant* mutant) {
    constexpr int most_failures = 3000, failures_at_a_size = 40;
    constexpr std::int64_t cells_searched = 12'000;
    std::int64_t budget = cells_searched;
    std::optional<Rows> rows;
    for (int failures = 0; !rows || (mutant != nullptr && budget > 0);) {
        Recipe recipe = any_recipe(cells);
        recipe.solvable = mutant == nullptr && failures < failures_at_a_size && random_.chance(50);
        std::optional<Rows> found =
            try_maze(problem_, recipe, Density::few, rows ? 0 : failures % 200, random_);
        budget -= std::max(recipe.rows * recipe.columns, 30);
        if (!found && !rows && ++failures % failures_at_a_size == 0)
            cells = std::min(cells + cells / 4 + 1, cells_searched);
        if (failures == most_failures) return largest(Family::open, Density::few);
        if (!found) continue;
        rows = std::move(found);
        if (mutant == nullptr) break;
        const Maze maze = problem_.maze_of(*rows);
        if (mutant->is_killed_by(*rows, maze, solver_.solve(maze, {.route = true}))) break;
    }
    return {std::move(*rows), any_slack(random_)};
}

Instance ProblemSampler::next(std::int64_t cells) {
    const std::size_t turn = turn_++ % (mutants.size() + 2);
    return any(cells, turn < mutants.size() ? &mutants[turn] : nullptr);
}

Instance ProblemSampler::sized(Family family, std::int64_t rows, std::int64_t columns, Density density,
                               bool solvable) {
    for (Recipe recipe = fitted(family, rows, columns);;) {
        recipe.solvable = solvable;
        try {
            return {make_maze(problem_, recipe, density, random_), any_slack(random_)};
        } catch (const Error&) {
            const Recipe larger =
                fitted(family, recipe.rows + recipe.rows / 4 + 1, recipe.columns + recipe.columns / 4 + 1);
            if (larger.rows == recipe.rows && larger.columns == recipe.columns &&
                !std::exchange(solvable, false))
                throw unmet_limits(problem_, "");
            recipe = larger;
        }
    }
}

}  // namespace keymaze::contest
