#include "solve/scripted_macros.hpp"

#include "search/tuning.hpp"

namespace keymaze {

ScriptedMacros::ScriptedMacros(const Task& task, Watchdog& watchdog, const BitGrid* region)
    : task_(task), watchdog_(watchdog), next_(task.first_state()) {
    if (region == nullptr &&
        (task.crates.pieces.empty() || !allows_walks(task) || !watchdog.fires(Technique::walks_to_pushes)))
        return;
    const BitGrid& open = task.open();
    allowance_.raise_to(9 * open.end());
    watchdog.spend(10 * open.end());
    sorts_.resize(open.end());
    std::uint64_t quiet = 0, played = 0;
    for (Index cell = 0; cell < open.end(); ++cell) {
        if (!open.test(cell) && task.node_at(cell) == nullptr && task.script_at(cell) == nullptr) continue;
        sorts_[cell] = region != nullptr && !region->test(cell) ? Sort::outside
                       : is_quiet(cell)                         ? Sort::quiet
                                                                : Sort::played;
        ++(sorts_[cell] == Sort::quiet ? quiet : played);
    }
    for (const Crates::Spot plate : task.crates.plates)
        sorts_[plate.cell] = std::max(sorts_[plate.cell], Sort::played);
    // Each way into a room would flood all of it.
    if (region == nullptr && played > std::max(tuning::few_special_cells, quiet / 16)) sorts_.clear();
    distances_.assign(sorts_.size(), unreached);
}

bool ScriptedMacros::is_quiet(Index cell) const {
    if (!task_.open().test(cell) || !task_.passage(cell).is_plain() || task_.node_at(cell) != nullptr ||
        task_.departure_at(cell) != nullptr)
        return false;
    const ScriptedCell* scripted = task_.script_at(cell);
    return scripted == nullptr ||
           (task_.scripts.chains[scripted->chain].size() == 1 && !scripted->is_bumped &&
            task_.scripts.chains[scripted->chain][0].script.ignores_walkers());
}

void ScriptedMacros::flood(State state) {
    for (const auto* cells : {&reached_, &crate_cells_}) {
        for (const std::uint32_t cell : *cells) distances_[cell] = unreached;
    }
    crate_cells_.clear();
    for (const Crates::Piece& piece : task_.crates.pieces)
        distances_[crate_cells_.emplace_back(task_.value(state, piece.cell))] = has_crate;
    reached_.assign(1, Task::position(state, 0));
    distances_[reached_[0]] = 0;
    for (std::size_t next = 0; next < reached_.size() && sorts_[reached_[0]] == Sort::quiet;
         ++next) {  // NOLINT(modernize-loop-convert): it grows.
        const std::uint32_t cell = reached_[next];
        for (const Direction way : task_.ways()) {
            const std::uint32_t to = cell + task_.open().offset(way);
            if (sorts_[to] != Sort::quiet || distances_[to] != unreached || !task_.clears_corners(cell, way))
                continue;
            distances_[to] = distances_[cell] + 1;
            reached_.push_back(to);
        }
    }
    watchdog_.spend(25 * reached_.size());
}

void ScriptedMacros::play(State state, Action action, Steps walked, const Visit& visit) {
    watchdog_.spend(80 + 4 * next_.size() + 12 * task_.crates.pieces.size());
    std::ranges::copy(state, next_.begin());
    Task::set_position(next_, action.move.walker, action.from);
    if (const std::optional<Outcome> outcome = task_.play(next_, action.move))
        visit(action,
              walked + outcome->cost + (outcome->pushes && task_.crates.counts_pushes ? push_cost : 0),
              outcome->wins, next_);
}

void ScriptedMacros::for_each(State state, const Visit& visit, const OnBorder& on_border) {
    if (sorts_.empty())
        return task_.for_each_move(
            state, [&](Move move) { play(state, {Task::position(state, move.walker), move}, 0, visit); });
    flood(state);
    const bool walks = sorts_[reached_[0]] == Sort::quiet;
    for (const std::uint32_t cell : reached_) {
        bool is_on_border = false;
        for (const Direction way : task_.ways()) {
            const Index to = cell + task_.open().offset(way);
            is_on_border |= sorts_[to] == Sort::outside;
            if (sorts_[to] == Sort::played ||
                (sorts_[to] == Sort::quiet && (!walks || distances_[to] == has_crate)))
                play(state, {cell, {0, way}}, distances_[cell], visit);
        }
        if (is_on_border) on_border(cell, distances_[cell]);
    }
    if (task_.departure_at(reached_[0]) == nullptr || sorts_[reached_[0]] == Sort::outside) return;
    task_.for_each_move(state, [&](Move move) {
        if (move.jump != 0) play(state, {reached_[0], move}, 0, visit);
    });
}

Route ScriptedMacros::route_of(State state, std::span<const Action> actions) {
    const auto unwatched = watchdog_.look_away();
    Route route(task_.walkers());
    PackedState now(state.begin(), state.end());
    Steps cost = 0;
    const auto add = [&](Move move) {
        const Outcome outcome = task_.play(now, move).value();
        route.add(move, task_.crates.counts_pushes ? outcome.pushes : outcome.cost);
        cost += outcome.cost;
    };
    for (const auto [from, move] : actions) {
        std::vector<Direction> walk;
        if (from != Task::position(now, move.walker)) flood(now);
        for (Index cell = from; cell != Task::position(now, move.walker);
             cell += task_.open().offset(opposite(walk.back()))) {
            walk.push_back(*std::ranges::find_if(task_.ways(), [&](Direction way) {
                const Index before = cell - task_.open().offset(way);
                return distances_[before] == distances_[cell] - 1 && task_.clears_corners(before, way);
            }));
        }
        std::for_each(walk.rbegin(), walk.rend(), [&](Direction way) { add({0, way}); });
        add(move);
    }
    // So dear a route could have passed for one with a push more.
    if (task_.crates.counts_pushes && cost >= push_cost) throw LimitReached{.by_memory = true};
    return route;
}

}  // namespace keymaze
