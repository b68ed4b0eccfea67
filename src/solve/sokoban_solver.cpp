#include "solve/sokoban_solver.hpp"

#include "sokoban/portfolio.hpp"

namespace keymaze {
namespace {

/// It is cut to the least rectangle that holds all the floor.
sokoban::Puzzle puzzle_of(const Task& task) {
    const BitGrid& open = task.open();
    Cell least{open.width(), open.height()}, most;
    for (int y = 0; y < open.height(); ++y) {
        for (int x = 0; x < open.width(); x += 64) {
            const std::uint64_t bits = open.bits_at(open.index({x, y})) & low_bits(open.width() - x);
            if (bits == 0) continue;
            least = {std::min(least.x, x + std::countr_zero(bits)), std::min(least.y, y)};
            most = {std::max(most.x, x + 63 - std::countl_zero(bits)), y};
        }
    }
    sokoban::Puzzle puzzle;
    puzzle.width = most.x - least.x + 1;
    puzzle.height = most.y - least.y + 1;
    puzzle.is_floor.resize(puzzle.cells());
    auto is_floor = puzzle.is_floor.begin();
    for (Cell cell = least; cell.y <= most.y; ++cell.y) {
        for (cell.x = least.x; cell.x <= most.x; ++cell.x) *is_floor++ = open.test(cell);
    }
    const auto cell_of = [&](Index index) {
        return (open.cell(index).y - least.y) * puzzle.width + open.cell(index).x - least.x;
    };
    puzzle.walker = cell_of(task.starts[0]);
    puzzle.crates.reserve(task.crates.pieces.size());
    puzzle.targets.reserve(task.crates.pieces.size());
    for (const Crates::Piece& piece : task.crates.pieces)
        puzzle.crates.push_back(cell_of(task.value(task.first_state(), piece.cell)));
    for (const Crates::Spot target : task.crates.targets) puzzle.targets.push_back(cell_of(target.cell));
    return puzzle;
}

}  // namespace

bool is_plain_sokoban(const Task& task) {
    const Crates& crates = task.crates;
    if (crates.pieces.empty() || crates.pieces.size() != crates.targets.size()) return false;
    const auto takes_the_crates = [&](Crates::Spot target) {
        return target.number == Crates::any_kind || target.number == crates.pieces[0].kind;
    };
    return task.goal && task.walkers() == 1 && !task.has_diagonals && !task.passages && task.nodes.empty() &&
           task.departures.empty() && task.scripts.is_empty() && crates.barriers.empty() &&
           crates.strength == 1 && crates.pieces.front().is_like(crates.pieces.back()) &&
           !crates.pieces[0].slides && std::ranges::all_of(crates.targets, takes_the_crates);
}

void solve_sokoban(const Task& task, Watchdog& watchdog, Result& result) {
    using sokoban::Aim;
    const bool takes_any = result.effort != Effort::least;
    const Aim aim = takes_any                    ? Aim::pushes
                    : !task.crates.counts_pushes ? Aim::moves
                    : result.wants_route         ? Aim::pushes_then_moves
                                                 : Aim::pushes;
    sokoban::Knowledge known;
    const std::optional<LimitReached> limit = within_limits(
        [&] { sokoban::solve(puzzle_of(task), {aim, result.wants_route, takes_any}, watchdog, known); });
    result.steps = known.least;
    result.may_be_beaten = takes_any;
    if (known.path && result.wants_route) {
        Route& route = result.route.emplace();
        for (const Direction way : *known.path) route.add({0, way}, 0);
        route.add_cost(known.count);
    }
    if (limit) throw LimitReached(*limit);
}

}  // namespace keymaze
