#include "graph/route_builder.hpp"

#include <ranges>
#include <set>

namespace keymaze {

RouteBuilder::RouteBuilder(const MoveTable& moves, Watchdog& watchdog) : moves_(moves), allowance_(watchdog) {
    const std::uint64_t spots = std::uint64_t{cells_} * task_.walkers();
    if (spots >> 32 != 0) throw LimitReached{.by_memory = true};
    allowance_.raise_to(spots * (sizeof(Visit) + sizeof(Spot)));
    watchdog.fill(visits_, spots, {endless, 0, {}});
    restart();
}

void RouteBuilder::restart() {
    state_ = task_.first_state();
    route_ = Route(task_.walkers());
}

void RouteBuilder::reach(Spot to, Visit visit) {
    if (visit.cost >= visits_[to].cost) return;
    if (visits_[to].cost == endless) touched_.push_back(to);
    visits_[to] = visit;
    queue_.bucket(visit.cost).push_back(to);
}

void RouteBuilder::try_move(Spot from, Move move, const std::function<Choice(const Candidate&)>& choose) {
    const Index cell = from % cells_, stands = Task::position(state_, move.walker);
    trial_ = state_;
    Task::set_position(trial_, move.walker, cell);
    const std::optional<Outcome> outcome = task_.play(trial_, move);
    allowance_.watchdog().spend(50 + state_.size());
    if (!outcome) return;
    const Index end = Task::position(trial_, move.walker);
    Task::set_position(trial_, move.walker, stands);
    const Candidate candidate{move.walker, move.jump == 0 ? moves_.node_met(cell, move.direction) : nullptr,
                              trial_ != state_, end, outcome->wins};
    const Visit visit{visits_[from].cost + outcome->cost, from, move};
    const Choice choice = choose(candidate);
    if (choice == Choice::pass && !candidate.wins) reach(from - cell + end, visit);
    if (choice != Choice::take || visit.cost >= best_.cost) return;
    best_ = visit;
    best_candidate_ = candidate;
}

std::optional<RouteBuilder::Candidate> RouteBuilder::add_leg(
    const std::function<Choice(const Candidate&)>& choose) {
    for (const Spot spot : std::exchange(touched_, {})) visits_[spot].cost = endless;
    queue_.clear();
    best_.cost = endless;
    best_candidate_.reset();
    for (int walker = 0; walker < task_.walkers(); ++walker) {
        const Spot spot = walker * cells_ + Task::position(state_, walker);
        reach(spot, {0, spot, {}});
    }

    std::set<std::tuple<int, std::uint32_t, std::uint32_t>> jumps;  // By walker, hub and cost.
    std::vector<Spot> spots;
    for (Steps cost = 0; cost < best_.cost; cost = queue_.next()) {
        queue_.take(cost, spots);
        for (const Spot spot : spots) {
            if (visits_[spot].cost != cost) continue;
            const auto walker = static_cast<std::uint8_t>(spot / cells_);
            const Index cell = spot % cells_;
            for (const Direction way : task_.ways()) {
                if (moves_.is_plain_step(cell, way)) {
                    const Steps total = cost + task_.passage(cell + moves_.offsets[way]).cost();
                    reach(spot + moves_.offsets[way], {total, spot, {walker, way}});
                } else if (moves_.cells[cell] & MoveTable::has_other_steps) {
                    try_move(spot, {walker, way}, choose);
                }
            }
            const Departure* departure = task_.departure_at(cell);
            if (departure == nullptr || !jumps.emplace(walker, departure->hub, departure->cost).second)
                continue;
            for (std::uint32_t stop = 1; stop <= task_.hubs[departure->hub].size(); ++stop)
                try_move(spot, {.walker = walker, .jump = stop}, choose);
        }
        allowance_.watchdog().spend(20 * spots.size());
    }
    if (!best_candidate_) return {};

    std::vector<Move> leg{best_.move};
    for (Spot at = best_.from; visits_[at].from != at; at = visits_[at].from) leg.push_back(visits_[at].move);
    for (const Move move : leg | std::views::reverse) route_.add(move, task_.play(state_, move).value().cost);
    return best_candidate_;
}

}  // namespace keymaze
