#pragma once

#include <map>
#include <tuple>

#include "search/state_table.hpp"
#include "solve/scripted_macros.hpp"

namespace keymaze {

/// One zone of a decoupled search, as a task of its own. Its state has two parts. The *layout* is its crates
/// and what its cells have become, which nothing outside can see. The *shared* part is the flags and
/// variables that its cells or plates read or change.
class ZoneLeaf {
public:
    using PriceId = std::uint32_t;

    /// One way for a visit to end.
    struct Ending {
        std::uint32_t shared;
        std::uint32_t cell;  ///< On the zone's border, or 0 if the route is to end in the zone.
        Steps cost;          ///< The least, for which some layout can be had.
        PriceId prices;
    };
    struct Visit {
        std::uint32_t shared, cell;
        PriceId prices;

        friend auto operator<=>(const Visit&, const Visit&) = default;
    };

    /// `whole` and the watchdog must outlive this.
    ZoneLeaf(const Task& whole, BitGrid its_zone, Watchdog& watchdog);

    const BitGrid zone;
    std::vector<VariableId> own_variables;  ///< Those of the layout.

    /// *Prices* say what each layout costs more than the cheapest. These have just the layout of one state.
    PriceId prices_of(State whole_state);
    /// The shared part of a state of another task that has the same variables, and the reverse.
    std::uint32_t shared_of(const Task& other, State state);
    void write_shared(std::uint32_t shared, const Task& other, MutableState state) const;
    /// Whether the layouts have the crates where the goal wants them. All those of one `PriceId` agree.
    bool is_placed(PriceId prices) const { return prices_[prices].is_placed; }
    /// Whether the keys that were picked up on the way to that ending meet the goal.
    bool wins_by_keys(const Ending& ending) const { return ending.cell == 0 && task_.goal; }

    /// The result lasts as long as this does. A visit that begins outside the zone steps in first.
    const std::vector<Ending>& endings(const Visit& visit);
    /// The least that must be added to `dearer` for it to be nowhere below `cheaper`, or
    /// `ScriptedMacros::too_much`.
    Steps gap(PriceId cheaper, PriceId dearer);
    /// The actions of a visit that ends in a layout, or in the cheapest if none is given. `layout` becomes
    /// the one that it begins in.
    std::vector<ScriptedMacros::Action> trace(const Visit& visit, const Ending& ending,
                                              std::optional<std::uint32_t>& layout);

private:
    /// For each layout that the visits so far could have left, what it costs more than the cheapest. They are
    /// in the order of their numbers.
    struct Prices {
        std::vector<std::pair<std::uint32_t, Steps>> by_layout;
        bool is_placed = false;

        friend bool operator==(const Prices&, const Prices&) = default;
    };
    static constexpr std::uint32_t unexpanded = ~0U;
    struct Vertex {
        std::uint32_t layout, shared;
        std::uint32_t first_arc = unexpanded, last_arc = 0;
        // These are of the latest search.
        std::uint32_t search = 0, parent = 0, arc = 0;
        Steps cost = 0;
    };
    /// It leads to a vertex, or else ends the visit in `action.from`.
    struct Arc {
        std::optional<StateId> to;
        Steps cost;
        ScriptedMacros::Action action;
    };

    Task cut_out(const Task& whole);
    void note_variables(const Task& whole, Index cell, std::vector<bool>& is_shared);
    bool can_postpone_visits(const Task& whole) const;
    bool is_more_always_better(const Task& whole) const;
    /// Whether a visit leaves the outside no better off, so that it may as well wait.
    bool gains_nothing(const Visit& visit, std::uint32_t shared, bool placed) const;
    PackedState mask_of(std::span<const VariableId> variables, FlagSet flags) const;
    std::uint32_t number_of_part(StateTable<bool>& table, const PackedState& mask, State state);
    StateId vertex_of(State state);
    void expand(StateId id);
    PriceId intern(Prices prices);
    /// Dijkstra's search from every layout that has a price. `on_ending` hears of each arc that ends the
    /// visit, with its vertex.
    void search(const Visit& visit, const std::function<void(StateId, const Arc&)>& on_ending);

    const Task& whole_;
    Watchdog& watchdog_;
    std::vector<VariableId> shared_variables_;
    FlagSet shared_flags_ = 0;
    bool has_effects_ = false, reads_others_ = false;
    const Task task_ = cut_out(whole_);
    const bool postpones_visits_ = can_postpone_visits(whole_),
               more_is_better_ = is_more_always_better(whole_);
    const PackedState layout_mask_ = mask_of(own_variables, 0),
                      shared_mask_ = mask_of(shared_variables_, shared_flags_);
    ScriptedMacros macros_{task_, watchdog_, &zone};

    PackedState state_ = task_.first_state(), part_ = state_;
    StateTable<bool> layouts_{state_.size(), watchdog_}, shareds_{state_.size(), watchdog_};
    StateTable<Vertex> vertices_{state_.size(), watchdog_};
    std::vector<Arc> arcs_;
    std::vector<Prices> prices_;
    std::map<Visit, std::vector<Ending>> endings_;
    std::map<std::pair<PriceId, PriceId>, Steps> gaps_;
    MemoryAllowance allowance_{watchdog_};
    std::uint64_t priced_ = 0;
    std::uint32_t searches_ = 0;
};

}  // namespace keymaze
