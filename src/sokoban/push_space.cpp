#include "sokoban/push_space.hpp"

namespace keymaze::sokoban {

PushSpace::PushSpace(const Puzzle& puzzle, Aim aim, int greed, Watchdog& watchdog)
    : puzzle_(puzzle),
      watchdog_(watchdog),
      walk_cost_(aim != Aim::pushes),
      push_cost_(aim == Aim::pushes_then_moves ? std::int64_t{1} << 34 : 1),
      greed_(greed) {
    allowance_.raise_to(puzzle.cells() * (4 * puzzle.targets.size() + 32));
    beside_.resize(puzzle.cells());
    for (int cell = 0; cell < puzzle.cells(); ++cell) {
        for (const Direction way : directions) beside_[cell][way] = puzzle.beside(cell, way);
    }
    contents_.resize(puzzle.cells());
    distances_.assign(puzzle.cells(), no_cell);
    measure_pushes();
}

/// Breadth-first search by pulls, from each target.
void PushSpace::measure_pushes() {
    const std::size_t count = puzzle_.targets.size();
    // With this cap, no sum of real costs can pass for an impossible one.
    const std::int32_t most = (Matching::impossible - 1) / static_cast<std::int32_t>(count);
    watchdog_.fill(pushes_, puzzle_.cells() * count, Matching::impossible);
    is_live_.assign(puzzle_.cells(), !watchdog_.fires(Technique::dead_cells));
    is_target_.resize(puzzle_.cells());
    for (std::size_t target = 0; target < count; ++target) {
        std::vector<int> queue{puzzle_.targets[target]};
        is_target_[queue[0]] = true;
        pushes_[queue[0] * count + target] = 0;
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const int cell = queue[next];
            is_live_[cell] = true;
            for (const Direction way : directions) {
                const int from = beside_[cell][way];
                if (from == no_cell || beside_[from][way] == no_cell ||
                    pushes_[from * count + target] != Matching::impossible)
                    continue;
                pushes_[from * count + target] = std::min(pushes_[cell * count + target] + 1, most);
                queue.push_back(from);
            }
        }
        watchdog_.spend(20 * queue.size());
    }
}

void PushSpace::pack(const Placement& crates, int walker) {
    packed_.assign(crates.size() / 2 + 1, 0);
    for (std::size_t i = 0; i <= crates.size(); ++i)
        packed_[i / 2] |= static_cast<std::uint64_t>(i < crates.size() ? crates[i] : walker) << 32 * (i % 2);
}

void PushSpace::load(std::span<const std::uint64_t> state) {
    const auto cell_at = [&](std::size_t i) { return static_cast<int>(state[i / 2] >> 32 * (i % 2)); };
    for (const int cell : crates_) contents_[cell] = Contents::nothing;
    crates_.resize(puzzle_.crates.size());
    for (std::size_t i = 0; i < crates_.size(); ++i) contents_[crates_[i] = cell_at(i)] = Contents::crate;
    walker_ = cell_at(crates_.size());
}

std::vector<std::uint64_t> PushSpace::first_state() {
    pack(puzzle_.crates, puzzle_.walker);
    return packed_;
}

void PushSpace::match() {
    if (!has_bound_) return;
    rows_.clear();
    for (const int cell : crates_) rows_.push_back(pushes_from(cell));
    watchdog_.spend(rows_.size() * rows_.size() * (6 + rows_.size() / 4));
    matching_.solve(rows_);
}

std::int64_t PushSpace::estimate(std::span<const std::uint64_t> state) {
    load(state);
    match();
    return has_bound_ && matching_.cost() < Matching::impossible ? matching_.cost() * push_cost_ * greed_ : 0;
}

void PushSpace::flood() {
    for (const int cell : reached_) distances_[cell] = no_cell;
    reached_.assign(1, walker_);
    distances_[walker_] = 0;
    for (std::size_t next = 0; next < reached_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
        for (const int cell : beside_[reached_[next]]) {
            if (cell == no_cell || contents_[cell] != Contents::nothing || distances_[cell] != no_cell)
                continue;
            distances_[cell] = distances_[reached_[next]] + 1;
            reached_.push_back(cell);
        }
    }
    watchdog_.spend(10 * reached_.size());
}

/// While a crate's neighbours are asked, it counts as a wall: if they cannot move before it does, none of
/// them can be the first.
bool PushSpace::is_frozen(int cell, bool& strands_a_crate) {
    watchdog_.spend(10);
    const auto is_wall = [&](int side) {
        return side == no_cell || contents_[side] == Contents::taken_for_wall;
    };
    bool strands = !is_target_[cell];
    const auto is_blocked = [&](Direction way) {
        const int one = beside_[cell][way], other = beside_[cell][opposite(way)];
        return is_wall(one) || is_wall(other) || (!is_live_[one] && !is_live_[other]) ||
               (contents_[one] == Contents::crate && is_frozen(one, strands)) ||
               (contents_[other] == Contents::crate && is_frozen(other, strands));
    };
    contents_[cell] = Contents::taken_for_wall;
    const bool is_fast = is_blocked(left) && is_blocked(up);
    contents_[cell] = Contents::crate;
    strands_a_crate |= is_fast && strands;
    return is_fast;
}

void PushSpace::try_push(const Expansion& from, int crate, Direction way, AStar<PushSpace>& search) {
    const int cell = crates_[crate], behind = beside_[cell][opposite(way)], to = beside_[cell][way];
    if (behind == no_cell || distances_[behind] == no_cell || to == no_cell || !is_live_[to] ||
        contents_[to] != Contents::nothing)
        return;
    std::swap(contents_[cell], contents_[to]);
    bool is_lost = false;
    if (skips_frozen_) is_frozen(to, is_lost);
    std::swap(contents_[cell], contents_[to]);
    if (is_lost) return;

    next_crates_ = crates_;
    next_crates_[crate] = to;
    std::ranges::sort(next_crates_);
    watchdog_.spend(150 + 30 * crates_.size() + crates_.size() * crates_.size());
    const std::int64_t cost = from.cost + walk_cost_ * distances_[behind] + push_cost_;
    if (next_crates_ == puzzle_.targets) return search.finish({cell, way}, cost);
    if (!allowed_.empty() && !allowed_.contains(next_crates_)) return;
    if (has_bound_) (next_matching_ = matching_).replace(crate, pushes_from(to));
    const std::int64_t pushes = has_bound_ ? next_matching_.cost() : 0;
    if (pushes >= Matching::impossible) return;
    pack(next_crates_, cell);
    search.reach({cell, way}, packed_, cost, pushes * push_cost_ * greed_);
}

void PushSpace::expand(const Expansion& from, AStar<PushSpace>& search) {
    load(from.state);
    flood();
    match();
    for (int crate = 0; crate < std::ssize(crates_); ++crate) {
        for (const Direction way : directions) try_push(from, crate, way, search);
    }
}

Path PushSpace::path_of(const Plan<Action>& plan) {
    const auto unwatched = watchdog_.look_away();
    load(first_state());
    Path path;
    for (const auto [crate, way] : plan.actions) {
        flood();
        const std::size_t walked = path.size();
        for (int cell = beside_[crate][opposite(way)]; cell != walker_;) {
            const Direction back = *std::ranges::find_if(directions, [&](Direction one) {
                return beside_[cell][one] != no_cell &&
                       distances_[beside_[cell][one]] == distances_[cell] - 1;
            });
            path.push_back(opposite(back));
            cell = beside_[cell][back];
        }
        std::reverse(path.begin() + walked, path.end());
        path.push_back(way);
        std::swap(contents_[crate], contents_[beside_[crate][way]]);
        *std::ranges::find(crates_, crate) = beside_[crate][way];
        walker_ = crate;
    }
    return path;
}

}  // namespace keymaze::sokoban
