#include "explain/crates.hpp"

#include "task/crate_reach.hpp"

namespace keymaze {
namespace {

std::string name_targets(const MazeData& maze, std::span<const Cell> cells) {
    return concat("the ",
                  cells.size() == 1 ? kind_adjective(maze.target_at(cells[0])->kind) + "target" : "targets",
                  " at ", describe(maze, cells));
}

bool reaches(const Task& task, State state, const Crates::Piece& piece, Index cell) {
    return std::ranges::binary_search(task.crate_reach().ends(task.value(state, piece.cell), piece.slides),
                                      cell);
}

/// The targets that no crate which they take can reach.
std::vector<Cell> bare_targets(const Task& task, State state) {
    std::vector<Cell> cells;
    for (const Crates::Spot target : task.crates.targets) {
        const auto may_cover = [&](const Crates::Piece& piece) {
            return (target.number == Crates::any_kind || target.number == piece.kind) &&
                   reaches(task, state, piece, target.cell);
        };
        if (std::ranges::none_of(task.crates.pieces, may_cover))
            cells.push_back(task.open().cell(target.cell));
    }
    return cells;
}

Features plates_of(const Rules& rules, std::uint32_t circuit) {
    return features_where(rules, [&](const Feature& one, Purpose) {
        return is_plate(rules.maze.behaviour(one)) &&
               std::ranges::count(rules.links().circuits_of(one), circuit) > 0;
    });
}

/// Such as "no crate can reach the plate at (1, 2)", where crates can hold only so many of a circuit's
/// plates.
Finding too_few_held(const Rules& rules, const Task& task, State state, std::uint32_t circuit,
                     std::int64_t held) {
    const Features plates = plates_of(rules, circuit);
    Features bare = plates;
    std::erase_if(bare, [&](const Feature* plate) {
        return std::ranges::any_of(task.crates.pieces, [&](const Crates::Piece& piece) {
            return reaches(task, state, piece, task.open().index(plate->cell));
        });
    });
    if (!bare.empty())
        return {.message = "no crate can reach " + describe(rules.maze, bare, "or"), .cells = cells_of(bare)};
    return {
        .message = concat("only ", counted(held, "crate"), " can reach ", describe(rules.maze, plates, "or")),
        .cells = cells_of(plates)};
}

std::string_view places_for(const Crates& crates) {
    return crates.must_all_go ? "cell in which it would vanish" : "target";
}

}  // namespace

std::optional<Finding> unplaceable_crates(const MazeData& maze, const Task& task) {
    const Crates& crates = task.crates;
    if (!crates.placed) return {};
    const CrateReach::Prospects prospects = task.crate_reach().prospects(task.first_state());
    if (prospects.may_place_all) return {};
    std::vector<Cell> targets, stuck;
    std::ranges::transform(maze.targets, std::back_inserter(targets), &Target::cell);
    for (const Target& target : maze.targets) {
        const auto is_of_its_kind = [&](const auto& one) {
            return target.kind.empty() || one.kind == target.kind;
        };
        const std::int64_t supply = std::ranges::count_if(maze.crates, is_of_its_kind),
                           demand = std::ranges::count_if(maze.targets, is_of_its_kind);
        const std::string kind = kind_adjective(target.kind);
        if (supply < demand)
            return Finding{"too-few-crates", Severity::error,
                           concat("the level has ", counted(supply, kind + "crate"), " for ",
                                  counted(demand, kind + "target")),
                           targets};
    }
    for (const Crates::Piece& piece : crates.pieces) {
        const Index cell = task.value(task.first_state(), piece.cell);
        if (!task.crate_reach().can_be_placed(piece, cell)) stuck.push_back(task.open().cell(cell));
    }
    if (crates.pieces.size() - stuck.size() <
        (crates.must_all_go ? crates.pieces.size() : crates.targets.size()))
        return Finding{"stuck-crate", Severity::error,
                       concat(stuck.size() == 1 ? "the crate" : "the crates", " at ", describe(maze, stuck),
                              " can reach no ", places_for(crates)),
                       stuck};
    if (const std::vector<Cell> bare = bare_targets(task, task.first_state()); !bare.empty())
        return Finding{"stuck-crate", Severity::error, "no crate can reach " + name_targets(maze, bare),
                       bare};
    return Finding{"too-few-crates", Severity::error,
                   concat("the crates can cover at most ", prospects.placed, " of the ", targets.size(),
                          " targets at once"),
                   targets};
}

std::optional<Finding> unheld_plates(const Rules& rules, const Task& task, const Constraint& gates) {
    const Feature& gate = *rules.maze.feature_at(gates.cells[0]);
    const std::uint32_t circuit = rules.links().circuits_of(gate)[0];
    if (std::ranges::count(task.crates.gauges, circuit, &Crates::Gauge::circuit) == 0) return {};
    const CrateReach::Prospects prospects = task.crate_reach().prospects(task.first_state());
    for (std::size_t i = 0; i < task.crates.gauges.size(); ++i) {
        const Crates::Gauge& gauge = task.crates.gauges[i];
        if (gauge.circuit != circuit || prospects.held[i] >= gauge.needs) continue;
        const Finding cause = too_few_held(rules, task, task.first_state(), circuit, prospects.held[i]);
        return Finding{"unheld-plate", Severity::error,
                       concat(describe_gate(rules.maze, gate), " needs ", counted(gauge.needs, "plate"),
                              " to be held, but ", cause.message),
                       cause.cells};
    }
    return {};
}

Finding describe_push(const MazeData& maze, const Playthrough& game) {
    const std::size_t crate = game.last_crate_moves().front().crate;
    Cell end;
    for (const CrateMove& move : game.last_crate_moves())
        end = move.crate == crate && move.steps == 1 ? move.to.value_or(end) : end;
    const Step& step = game.last_move().front();
    const Cell from =
        neighbour(*game.last_crate_moves().front().to, opposite(direction_between(step.from, step.to)));
    return {.message = concat(describe_crate(maze, maze.crates[crate], from), " is pushed ",
                              game.crates()[crate] ? "to " : "into the hole at ", describe(maze.place(end))),
            .cells = {end}};
}

std::optional<Finding> lost_by_crates(const Rules& rules, const Task& task, const Playthrough& game,
                                      State state) {
    const MazeData& maze = rules.maze;
    const CrateReach& reach = task.crate_reach();
    const CrateReach::Prospects before = reach.prospects(task.first_state()), after = reach.prospects(state);
    if (task.crates.placed && !after.may_place_all) {
        const std::optional<Cell> cell = game.crates()[game.last_crate_moves().front().crate];
        if (cell &&
            !reach.can_be_placed(*task.crate_at(state, maze.open.index(*cell)), maze.open.index(*cell)))
            return Finding{.message = concat("it can reach no ", places_for(task.crates))};
        const std::vector<Cell> bare = bare_targets(task, state);
        return Finding{.message = bare.empty() ? "too few crates can reach the targets"
                                               : "no crate can reach " + name_targets(maze, bare),
                       .cells = bare};
    }
    for (std::size_t i = 0; i < task.crates.gauges.size(); ++i) {
        if (const Crates::Gauge& gauge = task.crates.gauges[i];
            after.held[i] < gauge.needs && before.held[i] >= gauge.needs)
            return too_few_held(rules, task, state, gauge.circuit, after.held[i]);
    }
    std::vector<Cell> unfilled;
    for (const Index cell : before.filled) {
        if (std::ranges::count(after.filled, cell) == 0 &&
            game.new_rule_at(maze.open.cell(cell)) == nullptr &&
            std::ranges::count(unfilled, maze.open.cell(cell)) == 0)
            unfilled.push_back(maze.open.cell(cell));
    }
    if (unfilled.empty()) return {};
    return Finding{.message = concat("no crate can fill the ",
                                     maze.chain_at(unfilled[0])->front().source.name.value_or("hole"), " at ",
                                     describe(maze, unfilled)),
                   .cells = unfilled};
}

std::optional<Finding> lost_by_the_crate(const MazeData& maze, const Task& task, const Playthrough& game) {
    const auto [steps, crate, to] = game.last_crate_moves().front();
    const Step& step = game.last_move().front();
    const auto ends_from =
        [&, slides = maze.crates[crate].slides](std::optional<Cell> cell) -> const std::vector<Index>& {
        return task.crate_reach().ends(cell ? maze.open.index(*cell) : 0, slides);
    };
    std::vector<Index> lost;
    std::ranges::set_difference(ends_from(neighbour(*to, opposite(direction_between(step.from, step.to)))),
                                ends_from(game.crates()[crate]), std::back_inserter(lost));
    if (lost.empty() || !game.crates()[crate]) return {};
    std::ranges::stable_partition(
        lost, [&](Index one) { return maze.open.test(one); });  // Walls of water come last.
    const Cell cell = maze.open.cell(lost[0]);
    return Finding{.message = "it can no longer reach " + (maze.target_at(cell) != nullptr
                                                               ? name_targets(maze, {&cell, 1})
                                                               : describe_cell(maze, cell)),
                   .cells = {cell}};
}

}  // namespace keymaze
