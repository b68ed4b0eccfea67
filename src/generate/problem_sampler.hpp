#pragma once

#include "generate/by_limits.hpp"
#include "generate/mutants.hpp"

namespace keymaze::contest {

/// Mazes of every size and sort that a problem's limits allow. Each call throws `Error` if it finds none.
class ProblemSampler {
public:
    ProblemSampler(const Problem& problem, Random& random);

    /// Of about this many cells at most, or as few as the limits allow. Given a twist, it has that if one
    /// turns up soon.
    Instance any(std::int64_t cells, const Mutant* mutant = nullptr);
    /// The same, with each twist and none by turns.
    Instance next(std::int64_t cells);
    /// As near to this size as the limits allow and the contents need.
    Instance sized(Family family, std::int64_t rows, std::int64_t columns, Density density = Density::few,
                   bool solvable = true);
    Instance largest(Family family, Density density) { return sized(family, max_cells, max_cells, density); }

    const std::vector<Mutant> mutants;

private:
    Recipe fitted(Family family, std::int64_t rows, std::int64_t columns) const;
    Recipe any_recipe(std::int64_t cells);

    const Problem& problem_;
    Random& random_;
    Solver solver_;
    std::size_t turn_ = 0;
};

}  // namespace keymaze::contest
