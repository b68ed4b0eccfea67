#pragma once

#include <functional>
#include <vector>

#include "search/bucket_queue.hpp"
#include "search/watchdog.hpp"
#include "task/move_table.hpp"

namespace keymaze {

/// Builds a route a leg at a time. Each leg is a cheapest walk to the nearest move that its caller wants, and
/// takes time only for the cells that are nearer than that.
class RouteBuilder {
public:
    /// A legal move.
    struct Candidate {
        int walker;
        const Node* node;  ///< The first guarded node that it meets, if any.
        bool changes;      ///< Whether it changes more than where the walker is.
        Index end;
        bool wins = false;  ///< Such a move cannot be passed.
    };
    enum class Choice : std::uint8_t { avoid, pass, take };

    /// The table must outlive this.
    RouteBuilder(const MoveTable& moves, Watchdog& watchdog);

    /// Goes back to the first state, with no moves.
    void restart();
    /// Adds a leg that ends in a move to `take`, by moves to `pass`, and gives its last move. What those
    /// moves change must not shut the way. Nothing if there is no such leg. Throws `LimitReached`.
    std::optional<Candidate> add_leg(const std::function<Choice(const Candidate&)>& choose);

    State state() const { return state_; }
    const Route& route() const { return route_; }

private:
    /// A walker's number times the size of the grid, plus a cell.
    using Spot = std::uint32_t;

    struct Visit {
        Steps cost;
        Spot from;
        Move move;
    };

    void try_move(Spot from, Move move, const std::function<Choice(const Candidate&)>& choose);
    void reach(Spot to, Visit visit);

    const MoveTable& moves_;
    const Task& task_ = moves_.task;
    MemoryAllowance allowance_;
    const Spot cells_ = moves_.cells.size();
    PackedState state_, trial_;
    Route route_;

    // Of one leg.
    std::vector<Visit> visits_;
    std::vector<Spot> touched_;
    BucketQueue<Spot> queue_;
    Visit best_{};
    std::optional<Candidate> best_candidate_;
};

}  // namespace keymaze
