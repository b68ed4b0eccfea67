#include "task/crate_reach.hpp"

#include <functional>

namespace keymaze {

CrateReach::CrateReach(const Task& task) : task_(task), marks_(task.open().end()) {
    for (const auto* spots : {&task.crates.targets, &task.crates.plates}) {
        for (const Crates::Spot spot : *spots) is_end_.set(spot.cell);
    }
    for (const ScriptedCell& cell : task.scripts.cells) {
        if (may_swallow(cell.cell)) is_end_.set(cell.cell);
        for (const ScriptStage& stage : task.scripts.chains[cell.chain])
            may_restore_ |= stage.script.restores;
    }
    // A lone walker has left a plate by the time that it takes a second step.
    for (const Crates::Gauge& gauge : task.crates.gauges)
        walkers_count_.push_back(task.walkers() > 1 || gauge.needs == 0 || is_beside_its_gate(gauge));
}

bool CrateReach::is_beside_its_gate(const Crates::Gauge& gauge) const {
    const auto reads_it = [&](const Edge& edge) {
        return std::ranges::count(task_.conditions_of(edge.guard), gauge.variable, &Condition::variable) > 0;
    };
    return std::ranges::any_of(task_.crates.plates, [&](Crates::Spot plate) {
        return plate.number == gauge.circuit && std::ranges::any_of(task_.ways(), [&](Direction way) {
                   const Node* node = task_.node_at(plate.cell + is_end_.offset(way));
                   return node != nullptr && std::ranges::any_of(task_.edges_of(*node), reads_it);
               });
    });
}

bool CrateReach::may_have_fate(Index cell, CrateFate fate) const {
    const Crates::Barrier* barrier = task_.crates.barrier_at(cell);
    const bool is_passed_as_drawn = task_.drawn_grid->test(cell) && (barrier == nullptr || barrier->lifted);
    const ScriptedCell* scripted = task_.script_at(cell);
    if (scripted == nullptr) return fate == CrateFate::pass && is_passed_as_drawn;
    const std::vector<ScriptStage>& stages = task_.scripts.chains[scripted->chain];
    return std::ranges::any_of(stages, [&](const ScriptStage& stage) {
        const bool is_passed = &stage == stages.data() ? is_passed_as_drawn : !stage.is_wall;
        return stage.script.crates.value_or(is_passed ? CrateFate::pass : CrateFate::stop) == fate;
    });
}

/// A cell that may become another may be entered and left in any way.
bool CrateReach::may_step(Index from, Direction way) const {
    const Index to = from + is_end_.offset(way);
    const auto may_change = [&](Index cell) {
        return task_.script_at(cell) != nullptr &&
               task_.scripts.chains[task_.script_at(cell)->chain].size() > 1;
    };
    if (!task_.open().test(to) && task_.script_at(to) == nullptr) return false;
    return (task_.passage(from).may_leave(way) || may_change(from)) &&
           (task_.passage(to).may_enter(way) || may_change(to));
}

std::vector<Index> CrateReach::flood(Index from, bool slides) const {
    constexpr std::uint16_t is_listed = 1 << 8,
                            has_rested = 1 << 9;  // The lower bits are the directions of entry.
    std::vector<Index> cells;
    std::vector<std::pair<Index, Direction>> steps;
    const auto list = [&](Index cell) {
        if (!(marks_[cell] & is_listed)) cells.push_back(cell);
        marks_[cell] |= is_listed;
    };
    const auto rest = [&](Index cell) {
        if (marks_[cell] & has_rested) return;
        marks_[cell] |= has_rested;
        for (const Direction way : directions) {
            // What pushes it is a walker or another crate, and that must be able to follow.
            const Index behind = cell - is_end_.offset(way);
            const bool has_room = task_.open().test(behind) ||
                                  (task_.crates.strength > 1 && task_.script_at(behind) != nullptr);
            if (has_room && may_step(behind, way)) steps.emplace_back(cell, way);
        }
    };
    list(from);
    rest(from);
    while (!steps.empty()) {
        const auto [cell, way] = steps.back();
        steps.pop_back();
        const Index to = cell + is_end_.offset(way);
        if (!may_step(cell, way) || (marks_[to] >> way & 1)) continue;
        const bool may_stay = may_have_fate(to, CrateFate::pass);
        if (may_stay || may_swallow(to)) list(to);
        if (!may_stay) continue;
        marks_[to] |= 1 << way;
        rest(to);
        bool may_slide = slides || task_.passage(to).carries_on();
        if (const ScriptedCell* scripted = task_.script_at(to)) {
            for (const ScriptStage& stage : task_.scripts.chains[scripted->chain]) {
                may_slide |= stage.passage.carries_on() || !stage.script.slippery.is_never_true();
                if (stage.script.sends[way]) steps.emplace_back(to, *stage.script.sends[way]);
            }
        }
        if (may_slide) steps.emplace_back(to, way);
    }
    for (const Index cell : cells) marks_[cell] = 0;
    return cells;
}

const std::vector<Index>& CrateReach::ends(Index from, bool slides) const {
    const auto [known, is_new] = ends_.try_emplace({from, slides});
    if (is_new && from != 0) {
        std::ranges::copy_if(flood(from, slides), std::back_inserter(known->second),
                             [&](Index cell) { return is_end_.test(cell); });
        std::ranges::sort(known->second);
    }
    return known->second;
}

bool CrateReach::reaches(const Crates::Piece& piece, Index from, Index to) const {
    return std::ranges::binary_search(ends(from, piece.slides), to);
}

bool CrateReach::can_be_placed(const Crates::Piece& piece, Index from) const {
    if (task_.crates.must_all_go)
        return from == 0 ||
               std::ranges::any_of(ends(from, piece.slides), [&](Index cell) { return may_swallow(cell); });
    return std::ranges::any_of(task_.crates.targets, [&](Crates::Spot target) {
        return (target.number == Crates::any_kind || target.number == piece.kind) &&
               reaches(piece, from, target.cell);
    });
}

/// Kuhn's augmenting paths. Crates that have been put back are matched from where they were drawn.
std::size_t CrateReach::count_matched(State state, std::span<const Crates::Spot> spots,
                                      bool have_kinds) const {
    const std::vector<Crates::Piece>& pieces = task_.crates.pieces;
    std::size_t most = 0;
    for (int is_restored = 0; is_restored <= may_restore_ && most < spots.size(); ++is_restored) {
        std::vector<std::vector<std::uint32_t>> choices(spots.size());
        for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
            const std::vector<Index>& cells =
                ends(is_restored ? pieces[piece].drawn_at : task_.value(state, pieces[piece].cell),
                     pieces[piece].slides);
            for (std::size_t spot = 0; spot < spots.size() && !cells.empty(); ++spot) {
                const bool fits = !have_kinds || spots[spot].number == Crates::any_kind ||
                                  spots[spot].number == pieces[piece].kind;
                if (fits && std::ranges::binary_search(cells, spots[spot].cell))
                    choices[spot].push_back(piece);
            }
        }
        std::vector<std::size_t> owners(pieces.size(), spots.size()), tried(pieces.size(), spots.size());
        std::size_t round = 0, matched = 0;
        const std::function<bool(std::size_t)> match = [&](std::size_t spot) {
            auto piece = std::ranges::find(choices[spot], spots.size(),
                                           [&](std::uint32_t one) { return owners[one]; });
            if (piece == choices[spot].end())
                piece = std::ranges::find_if(choices[spot], [&](std::uint32_t one) {
                    return std::exchange(tried[one], round) != round && match(owners[one]);
                });
            if (piece != choices[spot].end()) owners[*piece] = spot;
            return piece != choices[spot].end();
        };
        for (; round < spots.size(); ++round) matched += match(round);
        most = std::max(most, matched);
    }
    return most;
}

CrateReach::Prospects CrateReach::prospects(State state) const {
    const Crates& crates = task_.crates;
    Prospects found;
    std::size_t sunk_as_drawn = 0;
    for (const Crates::Piece& piece : crates.pieces) {
        const Index cell = task_.value(state, piece.cell);
        for (const Index from : {cell, may_restore_ ? Index{piece.drawn_at} : 0})
            std::ranges::copy_if(ends(from, piece.slides), std::back_inserter(found.filled),
                                 [&](Index end) { return may_have_fate(end, CrateFate::fill); });
        found.placed += crates.must_all_go && can_be_placed(piece, cell);
        sunk_as_drawn += crates.must_all_go && may_restore_ && can_be_placed(piece, piece.drawn_at);
    }
    found.placed = crates.must_all_go ? std::max(found.placed, sunk_as_drawn)
                                      : count_matched(state, crates.targets, /*have_kinds=*/true);
    found.may_place_all = found.placed == (crates.must_all_go ? crates.pieces.size() : crates.targets.size());
    for (const Crates::Gauge& gauge : crates.gauges) {
        std::vector<Crates::Spot> plates;
        std::ranges::copy_if(crates.plates, std::back_inserter(plates),
                             [&](Crates::Spot plate) { return plate.number == gauge.circuit; });
        found.held.push_back(count_matched(state, plates, /*have_kinds=*/false));
    }
    return found;
}

}  // namespace keymaze
