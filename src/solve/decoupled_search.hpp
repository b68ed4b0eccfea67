#pragma once

#include <deque>
#include <optional>

#include "solve/zone_leaf.hpp"

namespace keymaze {

/// Decoupled search, for a task whose crates are in several zones (Gnad and Hoffmann, "Star-topology
/// decoupled state space search", 2018). It is Dijkstra's search over the *centre*, which is all of a state
/// that is not a zone's layout. In place of a layout, a state has the price of each that the walker's visits
/// to the zone could have left. So the layouts of the zones add up, and do not multiply.
class DecoupledSearch {
public:
    /// The zones are those of `crate_zones`. The task and the watchdog must outlive this.
    DecoupledSearch(const Task& task, std::vector<BitGrid> zones, Watchdog& watchdog);

    /// The least steps from a state that does not meet the goal. Later calls are quicker. Throws
    /// `LimitReached`.
    std::optional<Steps> solve(State state);
    /// Of the last call, which must have found one.
    Route route();

private:
    static constexpr std::uint32_t no_leaf = ~0U;

    struct Label {
        StateId centre;
        std::vector<ZoneLeaf::PriceId> prices;  ///< By leaf.
        Steps cost = 0;
        bool wins = false;
        // How it was reached: by a visit to a leaf, or else by an action.
        std::size_t parent = 0;
        std::uint32_t leaf = no_leaf;
        ZoneLeaf::Visit visit{};
        ZoneLeaf::Ending ending{};
        ScriptedMacros::Action action{};
    };

    Task centre_of(std::vector<BitGrid> zones);
    /// The expanded labels that have the same centre, and the crates of the same zones in place.
    std::vector<std::size_t>& rivals_of(const Label& label);
    /// Whether a label that has been expanded is as cheap for every choice of layouts.
    bool is_dominated(const Label& label);
    void add(Label label, State centre);
    void visit(std::size_t from, std::uint32_t leaf, Index cell, Steps walked);
    void expand(std::size_t number);

    const Task& task_;
    Watchdog& watchdog_;
    std::deque<ZoneLeaf> leaves_;
    std::vector<std::uint32_t> owners_;  ///< By cell.
    BitGrid outside_;
    const Task centre_;
    ScriptedMacros macros_{centre_, watchdog_, &outside_};
    StateTable<bool> centres_{centre_.first_state().size(), watchdog_};
    MemoryAllowance allowance_{watchdog_};

    PackedState first_, state_;
    std::deque<Label> labels_;
    std::map<std::pair<StateId, std::uint64_t>, std::vector<std::size_t>> expanded_;
    std::vector<std::pair<Steps, std::size_t>> heap_;
    std::size_t winner_ = 0;
};

}  // namespace keymaze
