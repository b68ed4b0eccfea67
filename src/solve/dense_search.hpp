#pragma once

#include <unordered_map>

#include "search/bucket_queue.hpp"
#include "search/state_table.hpp"
#include "search/tuning.hpp"
#include "solve/glide_table.hpp"
#include "solve/result.hpp"
#include "task/move_table.hpp"

namespace keymaze {

/// Dijkstra's search for one walker, on a copy of the grid for each *layer* that it meets. A layer is all of
/// a state but the walker's position. A cell of a layer takes two bytes, and nothing is faster while the
/// layers are few.
class DenseSearch {
public:
    /// The task must outlive this.
    DenseSearch(const Task& task, Watchdog& watchdog, Result& result);

    /// False if it gives up, since the layers are too many or it has taken about `budget` cells. Throws
    /// `LimitReached`.
    bool solve(std::uint64_t budget);

private:
    /// A layer's number times its size, plus a place in the grid.
    using Place = std::uint32_t;

    /// A cell's byte from the move table, and more. Every plain step into a cell costs the same, so the first
    /// step that `queued` a cell is the cheapest. The same holds for a guarded cell whose outcome does not
    /// depend on the side from which it is entered, so such a cell is `tried` once in a layer. A gate that is
    /// shut in a layer has both marks from the start.
    using Marks = std::uint16_t;
    static constexpr Marks queued = 64, settled = 128, tried = 256;
    /// The top bits hold what a step into the cell costs, less 1, or all ones if it must be looked up.
    static constexpr int cost_shift = 9, looked_up = 127;

    /// A move that is no plain step.
    struct Origin {
        Place from;
        Move move;
    };

    struct Leap {
        Place to;
        std::uint32_t origin;
    };

    struct GiveUp {};

    /// What the moves are like that need no probe.
    enum class Stride : std::uint8_t { unit_steps, costly_steps, glides };
    /// A parent below this is a direction, plus 4 times the cells that were crossed.
    static constexpr std::uint32_t first_origin = 1024;

    void search();
    /// The first place of the layer of `state_`, which is added if it is new.
    Place layer_of_state();
    void fill_layer(Marks* cells) const;
    std::uint32_t count_changes(State state) const;
    std::uint32_t note_origin(Place from, Move move);
    bool settle(Place place, std::uint32_t origin);
    /// Takes the plain steps from some places. While every step is plain and the cost is under `until`, it
    /// goes on from the places that those steps lead to, without the queues.
    template <bool keeps_route, Stride stride>
    void step_from(std::span<const Place> places, Steps until);
    void leap_from(Place place);
    void play_from(Place layer, Place index, Move move, Index decisive);
    void jump_from(Place place);
    void land(Leap hub);
    Route route();

    const Task& task_;
    Watchdog& watchdog_;
    MoveTable moves_{task_, watchdog_.is_on(Technique::gates_by_layer) ? MoveTable::Gates::are_floor
                                                                       : MoveTable::Gates::are_guarded};
    std::optional<GlideTable> glides_;
    Result& result_;
    const std::size_t layer_size_ = moves_.cells.size();
    PackedState state_ = task_.first_state();
    std::uint64_t most_cells_ = 0;
    const std::uint64_t cells_before_ = result_.work.cells;
    /// With each layer: how many of the nodes that would change its state have not been tried yet.
    StateTable<std::uint32_t> layers_{state_.size(), watchdog_};
    MemoryAllowance allowance_{watchdog_};
    Scratch<Marks> cells_;
    bool closes_layers_ = false;

    Steps now_ = 0, best_ = BucketQueue<Place>::never;
    Origin winning_{};
    BucketQueue<Place> steps_;
    BucketQueue<Leap> leaps_, hubs_;  ///< One entry of `hubs_` is all the jumps from a cell.
    std::unordered_map<std::uint64_t, Steps> hub_costs_;  ///< By layer and hub.
    static constexpr std::size_t chunk = 1024;
    std::array<std::array<Place, 4 * chunk>, 2> fresh_;  ///< What the places of a chunk lead to.
    std::array<Place, chunk> special_;                   ///< The places of a chunk that have other moves.

    /// If a route is wanted, by place: the step or glide that led there, or `first_origin` more than an
    /// origin.
    Scratch<std::uint32_t> parents_;
    std::vector<Origin> origins_;
};

}  // namespace keymaze
