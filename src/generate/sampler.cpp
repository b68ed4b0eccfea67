#include "generate/sampler.hpp"
#include "generate/problem.hpp"

#include <algorithm>

namespace keymaze::contest {
namespace {

/// With more keys than this, collecting them all in an open maze is slow, for the program under test as well.
constexpr int most_keys_to_collect = 10;

Recipe any_recipe(Format format, int longest_side, bool loose, Random& random) {
    const Dialect& dialect = dialect_of(format);
    const DialectLimits& limits = limits_of(format);
    Recipe recipe{
        .format = format, .solvable = random.chance(40), .needs_no_wall = loose && random.chance(50)};
    if (random.chance(60)) recipe.family = static_cast<Family>(random.below(families_of_formats));
    const int ring = limits.walled && !recipe.needs_no_wall ? 2 : 0;
    for (int* side : {&recipe.rows, &recipe.columns}) {
        *side = std::min(ring + random.between(1, longest_side), limits.longest_side);
    }

    const int room = (recipe.rows - ring) * (recipe.columns - ring);
    const auto some = [&](Interval allowed, int most) {
        const int wanted = random.between(0, std::min(most, room / 4 + 1));
        return loose ? wanted
                     : static_cast<int>(std::clamp<std::int64_t>(wanted, allowed.least, allowed.most));
    };
    if (!is_trap(recipe.family) || random.chance(30)) {
        recipe.keys = some(limits.keys, dialect.exit_is_locked && random.chance(10) ? 50 : 6);
    }
    if (!dialect.doors.empty()) recipe.doors = some(limits.doors, 8);
    if (dialect.several_starts && random.chance(25))
        recipe.starts = random.between(2, static_cast<int>(limits.starts.most));
    if (dialect.goal || (loose && random.chance(30))) {
        const int least = dialect.exit_may_be_absent && random.chance(20) ? 0 : 1;
        recipe.exits = std::max(some(limits.exits, 2), least);
    }
    return recipe;
}

}  // namespace

Rows any_maze(Format format, int longest_side, bool loose, Random& random) {
    for (;;) {
        try {
            return make_maze(any_recipe(format, longest_side, loose, random), random);
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the contents did not fit, so draw again.
        }
    }
}

Rows largest_maze(Format format, Family family, Random& random) {
    const DialectLimits& limits = limits_of(format);
    const bool has_no_loops = family == Family::maze || family == Family::hub || family == Family::longest;
    const int most = !limits.distinct_keys ? 50 : has_no_loops ? 26 : most_keys_to_collect;
    Recipe recipe{format, family, limits.longest_side, limits.longest_side};
    if (!is_trap(family) || family == Family::longest) {
        recipe.keys = static_cast<int>(std::min<std::int64_t>(most, limits.keys.most));
        recipe.solvable = true;
    }
    return make_maze(recipe, random);
}

}  // namespace keymaze::contest
