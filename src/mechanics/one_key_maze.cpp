#include "mechanics/one_key_maze.hpp"

#include <algorithm>
#include <cassert>

namespace keymaze {
namespace {

/// This names every field, so that a new field does not compile until it has been weighed here. Those that
/// are passed over matter only to another role or to another ground.
bool is_ordinary(const Behaviour& behaviour) {
    const auto& [worth, needs, joined, passable, at_rest, does, solid, open, forced, jump_cost, link, targets,
                 to] = behaviour;
    return needs == 1 && passable != true && targets.empty();
}

}  // namespace

bool has_only_keys_and_doors(const Rules& rules) {
    const MazeData& maze = rules.maze;
    std::uint32_t other_roles = rules.census.roles;
    for (const Role role : {Role::start, Role::landing, Role::exit, Role::key, Role::door})
        other_roles &= ~(1U << static_cast<int>(role));
    KindSet held = 0, ordered = 0;
    for (const auto& [kind, count] : maze.holds) held |= bit_of(kind);
    for (const Kind kind : maze.order) ordered |= bit_of(kind) & rules.census.keys;
    return other_roles == 0 && !maze.has_diagonals && !maze.is_scripted() && !maze.involves_crates() &&
           maze.count == Count::moves && maze.any_tread.bits() == 0 &&
           std::ranges::all_of(maze.behaviours, is_ordinary) && !(held & rules.census.locks) &&
           count_bits(ordered) < 2 && rules.wanted_whole == 0 && !rules.is_won_at_once();
}

bool is_one_key_maze(const Rules& rules) {
    const Census& census = rules.census;
    return census.starts == 1 && count_bits(census.keys | census.locks) <= 1 &&
           !(census.locks & rules.maze.spent) && has_only_keys_and_doors(rules);
}

void pose_one_key_problem(const Rules& rules, OneKeyProblem& problem) {
    assert(is_one_key_maze(rules));
    problem.reset(rules.maze.open);
    for (const Feature& feature : rules.maze.features) {
        const Purpose purpose = rules.purpose(feature);
        if (purpose.starts) problem.start = feature.cell;
        if (!rules.maze.open.test(feature.cell)) continue;
        const bool is_key = purpose.gives != 0;
        problem.add(feature.cell, is_key, purpose.needs() != 0, rules.ends_at_exit ? purpose.ends : is_key);
    }
}

}  // namespace keymaze
