#pragma once

#include <array>
#include <optional>

#include "symbolic/encoding.hpp"
#include "symbolic/relation.hpp"

namespace keymaze {

/// The states of a task that can be reached, and those among them that can still win, each as a decision
/// diagram. This is symbolic model checking (Burch and others, 1992) of "the goal always stays within reach".
/// Its cost goes with how tangled a level is, and not with its number of states: thirty switches that have
/// nothing to do with each other take thirty nodes.
///
/// Each call throws `LimitReached`. One that a budget has cut short may be made again, and goes on from about
/// where it was.
class WinningSet {
public:
    /// Both must outlive this, and `Encoding` must suit them.
    WinningSet(const Task& task, const PlaceGraph& places, Watchdog& watchdog);

    /// To be called before the others.
    void compute();

    /// For a state that can be reached.
    bool can_win(State state) { return contains(*winning_, state); }
    bool has_dead_ends() const { return winning_ != reachable_; }

    enum class Aim : std::uint8_t { win, lose };
    /// Picks some states that are about to win, or some dead ends, of which there must be one. It picks those
    /// that need the fewest keys and doors, and measures the ways to them.
    void take_aim(Aim aim);
    /// After that: the fewest events from a state to one of those. Nothing if that is more than from the
    /// first state.
    std::optional<std::size_t> events_left(Aim aim, State state);

private:
    bool contains(Diagram set, State state);
    Diagram where_possible(const Event& event);

    Encoding encoding_;
    Diagrams store_;
    Relation forwards_, backwards_;
    Valuation first_;
    std::optional<Diagram> reachable_, winning_;
    Diagram about_to_win_ = Diagram::empty;
    /// By aim, and then by a number of events: the states that are at most so far from the chosen ones.
    std::array<std::vector<Diagram>, 2> within_;
};

}  // namespace keymaze
