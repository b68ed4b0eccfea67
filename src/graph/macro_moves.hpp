#pragma once

#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "search/bucket_queue.hpp"
#include "search/watchdog.hpp"
#include "task/move_table.hpp"

namespace keymaze {

/// A guarded move, and the cell that it is made from.
struct GuardedMove {
    std::uint32_t from;
    Move move;
};

/// A *macro-move* is the cheapest walk of fixed moves to some cell, and then one guarded move from that cell.
///
/// A search needs no other moves. Fixed moves change nothing and walkers never block each other, so any route
/// can be reordered until each walker makes its fixed moves just before a guarded move of its own.
class MacroMoves {
public:
    struct Macro {
        GuardedMove last;
        Steps cost;  ///< Of the walk, without the last move.
    };

    enum class Crossings : std::uint8_t { all, one_a_component };

    /// If `components` gives a number to each cell, a fixed move from one component into another ends a
    /// macro-move too. No macro-move ends at a node that `is_avoided`, which is by node.
    MacroMoves(const MoveTable& moves, Watchdog& watchdog, std::span<const std::uint32_t> components = {},
               Crossings crossings = Crossings::all, const std::vector<bool>* is_avoided = nullptr);

    /// The macro-moves from a cell. They are worked out on the first call for that cell. Throws
    /// `LimitReached`.
    std::span<const Macro> from(Index index);

    /// Calls `visit` for each macro-move that is legal in a state, with its last move, its whole cost, and
    /// whether it wins. During the call, `next` is the state after the macro-move.
    void for_each_successor(State state, MutableState next, const auto& visit) {
        for (int walker = 0; walker < task_.walkers(); ++walker) {
            for (auto [last, cost] : from(task_.position(state, walker))) {
                last.move.walker = walker;
                std::ranges::copy(state, next.begin());
                task_.set_position(next, walker, last.from);
                if (const auto outcome = task_.play(next, last.move))
                    visit(last, cost + outcome->cost, outcome->wins);
                allowance_.watchdog().spend(60 + 2 * state.size());
            }
        }
    }

    /// The single moves of the macro-move from a cell that ends in `last`.
    std::vector<Move> walk(Index index, GuardedMove last);
    /// The route from the first state whose macro-moves end in these moves.
    Route route(std::span<const GuardedMove> actions);

    static constexpr Steps unreached = BucketQueue<int>::never;
    /// The cost of the fixed moves from `source` to each cell. The search may end once it has come to
    /// `stop_at`.
    std::span<const Steps> flood(Index source, Index stop_at = 0);

    std::uint64_t cells_taken = 0;

private:
    void reach(Index to, Steps cost, GuardedMove by);
    void take(Index index, Steps cost);

    const MoveTable& moves_;
    const Task& task_ = moves_.task;
    std::span<const std::uint32_t> components_;
    Crossings crossings_;
    const std::vector<bool>* is_avoided_;
    MemoryAllowance allowance_;
    std::uint64_t bytes_;
    std::unordered_map<std::uint32_t, std::vector<Macro>> known_;

    // Of one flood.
    std::vector<Steps> costs_;
    std::vector<GuardedMove> came_by_;
    std::vector<std::uint32_t> touched_;
    std::unordered_map<std::uint32_t, Steps> hub_costs_;
    std::unordered_set<std::uint32_t> components_met_;
    /// The guarded cells that some macro-move enters. The first that is found is the cheapest.
    BitGrid has_macro_into_;
    std::vector<Macro> found_;
    BucketQueue<std::uint32_t> queue_;
};

}  // namespace keymaze
