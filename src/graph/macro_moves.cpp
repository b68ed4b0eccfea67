#include "graph/macro_moves.hpp"

namespace keymaze {

MacroMoves::MacroMoves(const MoveTable& moves, Watchdog& watchdog, std::span<const std::uint32_t> components,
                       Crossings crossings, const std::vector<bool>* is_avoided)
    : moves_(moves),
      components_(components),
      crossings_(crossings),
      is_avoided_(is_avoided),
      allowance_(watchdog),
      bytes_(moves.cells.size() * (sizeof(Steps) + sizeof(GuardedMove) + sizeof(std::uint32_t))),
      has_macro_into_(task_.open().width(), task_.open().height()) {
    allowance_.raise_to(bytes_);
    costs_.assign(moves.cells.size(), unreached);
    came_by_.resize(moves.cells.size());
}

void MacroMoves::reach(Index to, Steps cost, GuardedMove by) {
    if (!components_.empty() && components_[to] != components_[by.from]) {
        if (crossings_ == Crossings::all || components_met_.insert(components_[to]).second)
            found_.push_back({by, costs_[by.from]});
        return;
    }
    if (cost >= costs_[to]) return;
    if (costs_[to] == unreached) touched_.push_back(to);
    costs_[to] = cost;
    came_by_[to] = by;
    queue_.bucket(cost).push_back(to);
}

void MacroMoves::take(Index index, Steps cost) {
    const auto from = static_cast<std::uint32_t>(index);
    moves_.for_each_step(index, [&](Direction way, const MoveTable::Probe& probe) {
        const GuardedMove last{from, {.direction = way}};
        if (probe.sort == probe.fixed) return reach(probe.to, cost + probe.cost, last);
        if (is_avoided_ != nullptr && (*is_avoided_)[moves_.node_met(index, way) - task_.nodes.data()])
            return;
        if (probe.to != 0 && has_macro_into_.test(probe.to)) return;
        if (probe.to != 0) has_macro_into_.set(probe.to);
        found_.push_back({last, cost});
    });
    if (!(moves_.cells[index] & MoveTable::has_jumps)) return;
    const auto [cell, hub, jump_cost] = *task_.departure_at(index);
    const auto [known, is_new] = hub_costs_.try_emplace(hub);
    if (!is_new && known->second <= cost + jump_cost) return;
    known->second = cost + jump_cost;
    for (std::uint32_t number = 0; const std::uint32_t stop : task_.hubs[hub])
        reach(stop, cost + jump_cost, {from, {.jump = ++number}});
}

std::span<const Steps> MacroMoves::flood(Index source, Index stop_at) {
    for (const std::uint32_t index : touched_) costs_[index] = unreached;
    for (const Macro& macro : found_) {
        if (macro.last.move.jump == 0)
            has_macro_into_.reset(macro.last.from + moves_.offsets[macro.last.move.direction]);
    }
    touched_.clear();
    found_.clear();
    hub_costs_ = {};
    components_met_ = {};
    queue_.clear();
    reach(source, 0, {static_cast<std::uint32_t>(source), {}});
    std::vector<std::uint32_t> bucket;
    for (Steps cost = 0; cost < costs_[stop_at]; cost = queue_.next()) {
        queue_.take(cost, bucket);
        for (const std::uint32_t index : bucket) {
            if (costs_[index] == cost) take(index, cost);
        }
        cells_taken += bucket.size();
        allowance_.watchdog().spend(20 * bucket.size());
    }
    return costs_;
}

std::span<const MacroMoves::Macro> MacroMoves::from(Index index) {
    if (const auto known = known_.find(index); known != known_.end()) return known->second;
    flood(index);
    constexpr std::size_t bytes_an_entry = 80;
    allowance_.raise_to(bytes_ += bytes_an_entry + found_.size() * sizeof(Macro));
    return known_[index] = found_;
}

std::vector<Move> MacroMoves::walk(Index index, GuardedMove last) {
    flood(index, last.from);
    std::vector<Move> moves{last.move};
    for (Index at = last.from; at != index; at = came_by_[at].from) {
        moves.push_back(came_by_[at].move);
        moves.back().walker = last.move.walker;
    }
    std::ranges::reverse(moves);
    return moves;
}

Route MacroMoves::route(std::span<const GuardedMove> actions) {
    const auto unwatched = allowance_.watchdog().look_away();
    Route route(task_.walkers());
    PackedState state = task_.first_state();
    for (const GuardedMove last : actions) {
        for (const Move move : walk(task_.position(state, last.move.walker), last))
            route.add(move, task_.play(state, move).value().cost);
    }
    return route;
}

}  // namespace keymaze
