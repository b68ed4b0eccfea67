#include "solve/decoupled_search.hpp"

namespace keymaze {

DecoupledSearch::DecoupledSearch(const Task& task, std::vector<BitGrid> zones, Watchdog& watchdog)
    : task_(task), watchdog_(watchdog), centre_(centre_of(std::move(zones))) {}

Task DecoupledSearch::centre_of(std::vector<BitGrid> zones) {
    owners_.assign(task_.open().end(), no_leaf);
    Task centre = task_;
    centre.crates = {};
    for (BitGrid& zone : zones) {
        zone.for_each_cell([&](Index cell) { owners_[cell] = leaves_.size(); });
        for (const VariableId variable :
             leaves_.emplace_back(task_, std::move(zone), watchdog_).own_variables) {
            if (variable != task_.crates.placed) centre.variables[variable] = {};
        }
    }
    outside_ = BitGrid(task_.open().width(), task_.open().height());
    for (Cell cell; cell.y < outside_.height(); ++cell.y) {
        for (cell.x = 0; cell.x < outside_.width(); ++cell.x) {
            if (owners_[outside_.index(cell)] == no_leaf) outside_.set(cell);
        }
    }
    centre.seal();
    return centre;
}

std::vector<std::size_t>& DecoupledSearch::rivals_of(const Label& label) {
    std::uint64_t placed = 0;
    for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf)
        placed |= std::uint64_t{leaves_[leaf].is_placed(label.prices[leaf])} << leaf % 64;
    return expanded_[{label.centre, placed}];
}

bool DecoupledSearch::is_dominated(const Label& label) {
    const std::vector<std::size_t>& rivals = rivals_of(label);
    watchdog_.spend(rivals.size() * (10 + 5 * leaves_.size()));
    return std::ranges::any_of(rivals, [&](std::size_t rival) {
        Steps slack = label.cost - labels_[rival].cost;
        for (std::size_t leaf = 0; leaf < leaves_.size() && slack >= 0; ++leaf)
            slack -= leaves_[leaf].gap(labels_[rival].prices[leaf], label.prices[leaf]);
        return slack >= 0;
    });
}

void DecoupledSearch::add(Label label, State centre) {
    label.centre = centres_.insert(centre).first;
    if (!label.wins && is_dominated(label)) return;
    heap_.emplace_back(label.cost, labels_.size());
    std::ranges::push_heap(heap_, std::greater());
    labels_.push_back(std::move(label));
    watchdog_.spend(200);
    allowance_.raise_to(labels_.size() * (sizeof(Label) + 4 * leaves_.size() + 100));
}

void DecoupledSearch::visit(std::size_t from, std::uint32_t leaf, Index cell, Steps walked) {
    const Label& before = labels_[from];
    const ZoneLeaf::Visit visit{leaves_[leaf].shared_of(centre_, state_), static_cast<std::uint32_t>(cell),
                                before.prices[leaf]};
    for (PackedState next; const ZoneLeaf::Ending& ending : leaves_[leaf].endings(visit)) {
        Label label{{}, before.prices, before.cost + walked + ending.cost, false, from, leaf, visit, ending};
        label.prices[leaf] = ending.prices;
        leaves_[leaf].write_shared(ending.shared, centre_, next = state_);
        Task::set_position(next, 0, ending.cell);
        bool is_placed = true;
        for (std::size_t other = 0; other < leaves_.size(); ++other)
            is_placed &= leaves_[other].is_placed(label.prices[other]);
        if (task_.crates.placed) centre_.variables[*task_.crates.placed].bits.set(next, is_placed);
        label.wins = ending.cell == 0;
        if (!label.wins || is_placed || leaves_[leaf].wins_by_keys(ending)) add(std::move(label), next);
    }
}

void DecoupledSearch::expand(std::size_t number) {
    const Label& label = labels_[number];
    rivals_of(label).push_back(number);
    ++watchdog_.progress.states;
    const State centre = centres_.state(label.centre);
    state_.assign(centre.begin(), centre.end());
    // A visit that has just ended has tried all that can be done in its zone. But a walker may start in one,
    // or press a switch from there.
    const Index position = Task::position(state_, 0);
    if (owners_[position] != no_leaf && label.leaf == no_leaf) visit(number, owners_[position], position, 0);

    const auto on_action = [&](ScriptedMacros::Action action, Steps cost, bool wins, State after) {
        add({.centre = {},
             .prices = label.prices,
             .cost = label.cost + cost,
             .wins = wins,
             .parent = number,
             .action = action},
            after);
    };
    macros_.for_each(state_, on_action, [&](Index cell, Steps walked) {
        std::vector<std::uint32_t> visited{no_leaf, owners_[cell]};
        for (const Direction way : task_.ways()) {
            const std::uint32_t leaf = owners_[cell + outside_.offset(way)];
            if (std::ranges::count(visited, leaf) == 0)
                visit(number, visited.emplace_back(leaf), cell, walked);
        }
    });
}

std::optional<Steps> DecoupledSearch::solve(State state) {
    first_.assign(state.begin(), state.end());
    labels_.clear();
    heap_.clear();
    expanded_.clear();
    state_ = centre_.first_state();
    state_[0] = flags_of(state);
    Task::set_position(state_, 0, Task::position(state, 0));
    for (VariableId id = 0; id < centre_.variables.size(); ++id) {
        if (centre_.variables[id].most > 0) centre_.variables[id].bits.set(state_, task_.value(state, id));
    }
    Label first{};
    for (ZoneLeaf& leaf : leaves_) first.prices.push_back(leaf.prices_of(state));
    add(std::move(first), state_);

    const Steps unit = task_.crates.counts_pushes ? ScriptedMacros::push_cost : 1;
    while (!heap_.empty()) {
        std::ranges::pop_heap(heap_, std::greater());
        const auto [cost, number] = heap_.back();
        heap_.pop_back();
        watchdog_.progress.lower_bound = std::max(watchdog_.progress.lower_bound, cost / unit);
        winner_ = number;
        if (labels_[number].wins) return cost / unit;
        if (!is_dominated(labels_[number])) expand(number);
    }
    return {};
}

/// The visits are traced from the last to the first, since a later one says which layout an earlier one must
/// leave.
Route DecoupledSearch::route() {
    const auto unwatched = watchdog_.look_away();
    std::vector<ScriptedMacros::Action> actions;
    std::vector<std::optional<std::uint32_t>> layouts(leaves_.size());
    for (std::size_t number = winner_; number != 0; number = labels_[number].parent) {
        const Label& label = labels_[number];
        const std::vector some =
            label.leaf == no_leaf ? std::vector{label.action}
                                  : leaves_[label.leaf].trace(label.visit, label.ending, layouts[label.leaf]);
        actions.insert(actions.end(), some.rbegin(), some.rend());
    }
    std::ranges::reverse(actions);
    BitGrid everywhere = outside_;
    for (const ZoneLeaf& leaf : leaves_) leaf.zone.for_each_cell([&](Index cell) { everywhere.set(cell); });
    return ScriptedMacros(task_, watchdog_, &everywhere).route_of(first_, actions);
}

}  // namespace keymaze
