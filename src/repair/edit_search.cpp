#include "repair/edit_search.hpp"

#include <numeric>

#include "repair/wall_distances.hpp"
#include "search/tuning.hpp"

namespace keymaze::mending {
namespace {

int& count_of(auto& quota, EditSort sort) { return quota[static_cast<int>(sort)]; }

bool has_role(const MazeData& maze, Role role) {
    return std::ranges::count(maze.features, role, &Feature::role) > 0;
}

/// The sort, and what it is done to, but not where that lands.
std::vector<Change> outline_of(std::vector<Change> changes) {
    for (Change& change : changes) (change.sort == EditSort::add ? change.cell : change.to) = 0;
    std::ranges::sort(changes);
    return changes;
}

}  // namespace

EditSearch::EditSearch(const EditSpace& space, Examiner& examiner, Watchdog& watchdog,
                       std::vector<EditSort> sorts, std::size_t wanted)
    : space_(space),
      examiner_(examiner),
      watchdog_(watchdog),
      sorts_(std::move(sorts)),
      wanted_(wanted),
      uses_lock_graphs_(!examiner.demands.steps && LockGraph::suits(space.maze) &&
                        watchdog.fires(Technique::lock_graphs)) {}

/// Raises the bound by the walls between the starts and the exits. True if that settles all: if there are too
/// many, or if they are all that is in the way.
bool EditSearch::settle_by_walls(std::int64_t most) {
    const MazeData& maze = space_.maze;
    if (!asks_for_exit(maze.goal) || has_role(maze, Role::portal) ||
        !watchdog_.fires(Technique::wall_distances))
        return false;
    const std::vector<Index> exits = cells_with(maze, Role::exit);
    const WallDistances distances(maze, cells_with(maze, Role::start), {}, exits);
    const std::int32_t walls = distances.nearest_of(exits);
    is_walled_off_ = walls > 0;
    const bool may_open_walls = std::ranges::count(sorts_, EditSort::open) > 0;
    lower_bound =
        walls == WallDistances::never || (walls > 0 && !may_open_walls) ? never : std::max(1, walls);
    if (lower_bound > most) return true;
    if (!opens_only() || !uses_lock_graphs_ || maze.goal != Goal::exit || Census(maze.features).locks != 0)
        return false;
    MazeData edited = maze;
    for (const Index wall : distances.walls_towards(exits))
        edited = space_.with(std::move(edited), made_.emplace_back(Change{EditSort::open, wall}));
    const Maze mended = *EditSpace::sealed(std::move(edited));
    if (examiner_.can_finish(mended)) keep(mended);
    return true;
}

void EditSearch::run(std::int64_t most) {
    const MazeData& maze = space_.maze;
    if (settle_by_walls(most)) return;
    MazeData all_open = maze;
    std::int64_t cells = 0;
    for (Index cell = maze.open.index({0, 0}); opens_only() && cell < maze.open.end(); ++cell) {
        if (!may_open(maze, cell)) continue;
        all_open = space_.with(std::move(all_open), {EditSort::open, cell});
        ++cells;
    }
    // If nothing slides, a route stays one when a wall is opened.
    const bool routes_stay =
        !maze.own && !maze.usual_ground && maze.crates.empty() && !maze.any_tread.is_slippery();
    if (opens_only() && routes_stay && !examiner_.can_finish(*EditSpace::sealed(std::move(all_open))))
        return void(lower_bound = never);
    if (!opens_only()) cells = std::int64_t{maze.open.width()} * maze.open.height();

    const Grain exact = uses_lock_graphs_ ? Grain::regions : Grain::every_cell;
    for (; lower_bound <= std::min(most, cells); ++lower_bound) {
        const auto size = static_cast<std::size_t>(lower_bound);
        if (exact != Grain::regions) search(size, Grain::regions);
        // To try every cell may take long, so a larger repair is sought first, in case of a limit.
        const bool may_take_long = exact != Grain::regions || size > 2;
        for (std::size_t more = size + 1;
             may_take_long && found.empty() && !opens_only() && more <= std::min<std::size_t>(most, size + 2);
             ++more)
            watchdog_.within_budget(tuning::work_for_a_larger_repair, [&] { search(more, Grain::regions); });
        if (exact != Grain::regions && has_found(size)) {
            // Some cell that was passed over may give a repair that is preferred.
            const std::vector<Found> guesses = std::exchange(found, {});
            const auto keep_guesses = [&] {
                for (const Found& guess : guesses) {
                    made_ = guess.changes;
                    if (!is_like_one_found(made_)) keep(guess.maze);
                }
            };
            const auto limit = within_limits([&] {
                watchdog_.within_budget(tuning::work_for_a_better_repair, [&] { search(size, exact); });
            });
            keep_guesses();
            if (limit) throw LimitReached(*limit);
        } else {
            search(size, exact);
        }
        if (has_found(size)) return;
    }
    if (lower_bound > cells) lower_bound = never;
}

void EditSearch::search(std::size_t size, Grain grain) {
    size_ = size;
    grain_ = grain;
    share_out({}, 0, static_cast<int>(size));
}

void EditSearch::share_out(Quota quota, std::size_t first_sort, int left_over) {
    if (first_sort + 1 < sorts_.size()) {
        for (int count = left_over; count >= 0 && !has_enough(); --count) {
            count_of(quota, sorts_[first_sort]) = count;
            share_out(quota, first_sort + 1, left_over - count);
        }
        return;
    }
    count_of(quota, sorts_.back()) = left_over;
    if ((count_of(quota, EditSort::move) > std::ssize(space_.movable)) ||
        (count_of(quota, EditSort::add) > 0 && space_.addable.empty()) ||
        count_of(quota, EditSort::remove) > std::ssize(space_.removable))
        return;
    tried_.clear();
    made_.clear();
    extend(space_.maze, quota);
}

void EditSearch::descend(const MazeData& edited, Quota quota, const Change& change) {
    constexpr std::size_t most_remembered = 200'000;
    std::vector<Change> changes = made_;
    changes.push_back(change);
    std::ranges::sort(changes);
    watchdog_.spend(500);
    if (tried_.contains(changes) || (changes.size() == size_ && is_like_one_found(changes))) return;
    if (tried_.size() < most_remembered) tried_.insert(changes);
    made_.push_back(change);
    --count_of(quota, change.sort);
    if (made_.size() < size_) {
        extend(space_.with(edited, change), quota);
    } else if (const auto maze = EditSpace::sealed(space_.with(edited, change));
               maze && !examiner_.fault_of(*maze, false)) {
        keep(*maze);
    }
    made_.pop_back();
}

void EditSearch::extend_by_walls_first(const MazeData& edited, Quota quota) {
    const Candidates candidates(space_, edited, made_, Grain::every_cell);
    const EditSort sort = count_of(quota, EditSort::remove) > 0 ? EditSort::remove
                          : count_of(quota, EditSort::open) > 0 ? EditSort::open
                                                                : EditSort::wall;
    const bool is_the_last_wall = sort == EditSort::wall && count_of(quota, sort) == 1;
    for (const Change& change : candidates.of_sort(sort, /*is_last=*/false)) {
        if (has_enough()) return;
        // If the last wall cut nothing, the repair would work without it.
        if ((made_.empty() || made_.back() < change) &&
            (!is_the_last_wall || candidates.may_cut(change.cell)))
            descend(edited, quota, change);
    }
}

bool EditSearch::focus(Candidates& candidates, const MazeData& edited, const std::optional<LockGraph>& graph,
                       bool& may_raise_walls) {
    entered_.reset();
    std::optional<LockGraph::Verdict> verdict = graph ? graph->can_be_won() : std::nullopt;
    // Walls only take routes away, so some other edit must be what makes the level finishable.
    if (verdict && !verdict->is_met) may_raise_walls = false;
    if (verdict && verdict->is_met && examiner_.demands.has_no_trap) verdict = graph->has_no_dead_end();
    if (verdict && !verdict->is_met) {
        BitGrid cells(edited.open.width(), edited.open.height());
        edited.open.for_each_cell([&](Index cell) {
            if (verdict->entered[(*candidates.parts)[cell]]) cells.set(cell);
        });
        candidates.focus_on(cells);
        if (!may_raise_walls && edited.spent == 0) entered_ = std::move(cells);
        return true;
    }
    const std::optional<Maze> maze = EditSpace::sealed(edited);
    if (!maze) return true;
    const std::optional<Fault> fault =
        examiner_.fault_of(*maze, /*wants_cells=*/watchdog_.fires(Technique::edits_at_the_proof));
    if (!fault) keep(*maze);
    // A region stands for all of its cells, so it cannot be judged by the few that a route crosses.
    if (fault && fault->cells && !uses_lock_graphs_) candidates.focus_on(*fault->cells);
    return fault.has_value();
}

bool EditSearch::keep_within_reach(const MazeData& edited, Quota quota, const BitGrid* entered,
                                   std::vector<Change>& openings) const {
    const int allowed = count_of(quota, EditSort::open);
    std::vector<Index> exits = cells_with(edited, Role::exit);
    if (is_walled_off_) {
        const std::vector<Index> starts = cells_with(edited, Role::start);
        const WallDistances to_exit(edited, exits);
        if (to_exit.nearest_of(starts) > allowed) return false;
        if (to_exit.nearest_of(starts) == allowed && allowed > 0) {
            const WallDistances from_start(edited, starts);
            std::erase_if(openings, [&](const Change& one) {
                return std::int64_t{from_start[one.cell]} + to_exit[one.cell] > allowed + 1;
            });
        }
    }
    if (entered == nullptr || std::cmp_not_equal(allowed + made_.size(), size_) ||
        !watchdog_.fires(Technique::wall_distances))
        return true;
    // With kept keys, the first thing that new openings lead to is a key or an exit, by the doors that open
    // now.
    std::vector<Index> prizes, shut;
    for (const Feature& thing : edited.features) {
        const Index cell = edited.open.index(thing.cell);
        if (!entered->test(cell) && (thing.role == Role::key || thing.role == Role::exit))
            prizes.push_back(cell);
        const auto is_met = [&](Direction way) { return entered->test(cell + edited.open.offset(way)); };
        if (thing.role == Role::door && !entered->test(cell) && std::ranges::any_of(directions, is_met))
            shut.push_back(cell);
    }
    const WallDistances to_prize(edited, prizes, shut);
    std::erase_if(openings, [&](const Change& one) { return to_prize[one.cell] > allowed; });
    return true;
}

bool EditSearch::may_mend(LockGraph graph, const std::vector<LockGraph::Part>& parts, const MazeData& edited,
                          const Change& change) const {
    watchdog_.spend(3000);
    const auto may_pass = [&](const std::optional<LockGraph>& one) {
        const auto verdict = !one                            ? std::nullopt
                             : examiner_.demands.has_no_trap ? one->has_no_dead_end()
                                                             : one->can_be_won();
        return !verdict || verdict->is_met;
    };
    LockGraph::Parts beside;
    switch (change.sort) {
        case EditSort::move: graph.move_key(change.cell, parts[change.to]); break;
        case EditSort::add: graph.add_key(change.kind, parts[change.cell]); break;
        case EditSort::remove:
            for (const Index cell : space_.cells_of(change)) graph.remove_lock(parts[cell]);
            break;
        case EditSort::open:
            for (const Direction way : directions) beside.set(parts[change.cell + edited.open.offset(way)]);
            graph.join(beside.reset(0));
            break;
        case EditSort::wall: {
            watchdog_.spend(10 * edited.open.end());
            std::vector<LockGraph::Part> new_parts;
            return may_pass(LockGraph::of(space_.with(edited, change), new_parts));
        }
    }
    return may_pass(std::move(graph));
}

void EditSearch::extend(const MazeData& edited, Quota quota) {
    watchdog_.spend(5000 + 30 * edited.open.end());
    const bool places_things = count_of(quota, EditSort::move) + count_of(quota, EditSort::add) > 0;
    if (uses_lock_graphs_ && places_things && count_of(quota, EditSort::wall) > 0)
        return extend_by_walls_first(edited, quota);

    std::vector<LockGraph::Part> parts;
    const std::optional<LockGraph> graph = uses_lock_graphs_ ? LockGraph::of(edited, parts) : std::nullopt;
    Candidates candidates(space_, edited, made_, grain_);
    if (graph) candidates.parts = &parts;
    bool may_raise_walls = true;
    if (!focus(candidates, edited, graph, may_raise_walls)) return;

    const bool is_last = made_.size() + 1 == size_;
    std::vector<Change> openings = count_of(quota, EditSort::open) > 0
                                       ? candidates.of_sort(EditSort::open, is_last)
                                       : std::vector<Change>();
    if (!keep_within_reach(edited, quota, entered_ ? &*entered_ : nullptr, openings)) return;
    for (const EditSort sort : sorts_) {
        if (count_of(quota, sort) == 0 || (sort == EditSort::wall && !may_raise_walls)) continue;
        for (const Change& change : sort == EditSort::open ? openings : candidates.of_sort(sort, is_last)) {
            if (has_enough()) return;
            if (!is_last || !graph || may_mend(*graph, parts, edited, change)) descend(edited, quota, change);
        }
    }
}

bool EditSearch::is_like_one_found(std::vector<Change> changes) const {
    changes = outline_of(std::move(changes));
    return std::ranges::any_of(found, [&](const Found& one) { return outline_of(one.changes) == changes; });
}

void EditSearch::keep(Maze maze) {
    if (!has_found(made_.size())) found.clear();
    if (!found.empty() &&
        (found[0].changes.size() < made_.size() || found.size() >= wanted_ || is_like_one_found(made_)))
        return;
    found.push_back({made_, std::move(maze)});
    std::ranges::sort(found.back().changes);
}

}  // namespace keymaze::mending
