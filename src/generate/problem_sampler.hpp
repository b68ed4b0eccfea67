#pragma once

#include "generate/by_limits.hpp"
#include "generate/mutants.hpp"

namespace keymaze::contest {

/// Samples mazes of every size and family that a problem's limits allow. Each call throws `Error` if it finds
/// none.
class ProblemSampler {
public:
    ProblemSampler(const Problem& problem, Random& random);

    /// A maze of at most about `cells` cells, or the smallest that the limits allow. If a mutant is given,
    /// the sampler tries for a while to find a maze that kills it.
    Instance any(std::int64_t cells, const Mutant* mutant = nullptr);
    /// As `any`, but successive calls aim at each mutant in turn, and then at none.
    Instance next(std::int64_t cells);
    /// A maze as close to this size as the limits and the contents allow.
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
