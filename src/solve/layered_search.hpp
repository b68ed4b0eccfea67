#pragma once

#include "search/bucket_queue.hpp"
#include "search/state_table.hpp"
#include "solve/result.hpp"
#include "task/grouped.hpp"
#include "task/task.hpp"

namespace keymaze {

/// What `DenseSearch` is for straight steps and edges, this is for a task with diagonals or scripts:
/// Dijkstra's search for one walker, on a copy of the grid for each *layer*, which is all of a state but the
/// position.
///
/// A *plain step* costs 1, ends in the next cell, and changes the state only as every move does. So all the
/// plain steps of a layer lead to the same layer, and a cell that only admits or refuses a walker is judged
/// once for each layer. Any other move is played by the task.
class LayeredSearch {
public:
    /// The task must outlive this.
    LayeredSearch(const Task& task, Watchdog& watchdog, Result& result);

    /// False if it gives up, since there are more than `most_layers` or they are mostly empty. Throws
    /// `LimitReached`.
    bool solve(std::uint64_t most_layers);

private:
    /// A layer's number times its size, plus a place in the grid.
    using Place = std::uint32_t;
    static constexpr Place nowhere = ~0U, unknown = ~1U;

    /// A cell's byte says what a step into it is in this layer, and how far the search has come with it.
    static constexpr std::uint8_t is_plain = 1, must_be_played = 2, has_odd_moves = 4, is_safe = 8,
                                  queued = 16, settled = 32;

    struct Leap {
        Place to, from;
    };
    struct GiveUp {};

    void mark_cells();
    bool only_admits_or_refuses(const ScriptedCell& cell) const;
    /// The first place of the layer of `state_`, which is added if it is new.
    Place layer_of_state();
    void fill_layer(std::uint8_t* cells);
    void load(Place place);
    /// The first place of the layer that plain steps lead to, or `nowhere` if they are illegal.
    Place layer_after(Place layer);
    /// Takes the plain steps from the first places, as long as they are in one layer, and says how many those
    /// were.
    template <int way_count, bool keeps_route>
    std::size_t step_from(std::span<const Place> places);
    void play_from(Place place);
    void search();
    Route route();

    const Task& task_;
    Watchdog& watchdog_;
    Result& result_;
    const Place layer_size_ = task_.open().end() + 64;
    std::uint64_t most_layers_ = 0, taken_ = 0;
    std::vector<std::uint8_t> pattern_;      ///< What each layer starts from.
    std::vector<std::uint8_t> legal_ways_;   ///< By cell, if the corners forbid some.
    std::vector<const Node*> gates_;         ///< The nodes that only admit or refuse.
    Grouped<std::uint32_t> scripted_gates_;  ///< Likewise the scripted cells, by chain.
    PackedState state_ = task_.first_state();
    StateTable<Place> layers_{state_.size(), watchdog_};  ///< With `layer_after`.
    MemoryAllowance allowance_{watchdog_};
    Scratch<std::uint8_t> cells_;
    Scratch<Place> parents_;

    Steps now_ = 0, best_ = BucketQueue<Leap>::never;
    Place winning_ = 0;
    Scratch<Place> fresh_;  ///< What the plain steps have led to, at the cost `now_` + 1.
    std::size_t fresh_count_ = 0;
    std::vector<Place> odd_;  ///< The places of this cost that have moves to be played.
    BucketQueue<Leap> leaps_;
};

}  // namespace keymaze
