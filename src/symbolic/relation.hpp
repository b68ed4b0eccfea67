#pragma once

#include <span>
#include <vector>

#include "symbolic/event.hpp"

namespace keymaze {

/// Applies events to whole sets of states, forwards or backwards. Each call throws `LimitReached`, and a call
/// that is made again finds most of its earlier work in the cache.
class Relation {
public:
    enum class Sense : std::uint8_t { forwards, backwards };

    /// The store must outlive this.
    Relation(Diagrams& store, std::span<const Event> events, Sense sense);

    /// The states that one event leads to from a set.
    Diagram image(Diagram set) { return image(set, 0); }

    /// The states that any number of events lead to from a set.
    ///
    /// This is *saturation* (Ciardo, Lüttgen and Siminiceanu, 2001). Each node is closed under the events
    /// that touch nothing above its level, before it is stored. So a level's own events are fired to
    /// exhaustion before any of a higher level, and the unfinished sets that make breadth-first search slow
    /// never arise.
    Diagram closure(Diagram set) { return saturate(set, anywhere, 0); }
    /// The same, by way of the states in `bounds` alone (Zhao and Ciardo, 2009).
    Diagram closure_within(Diagram set, Diagram bounds) { return saturate(set, bounds, 0); }

private:
    /// In place of the bounds, where there are none.
    static constexpr Diagram anywhere{~0U};

    /// What an event does from some level down. Events that end alike share a tail, and so share their
    /// results.
    struct Tail {
        static constexpr std::uint32_t none = ~0U;

        Level level;
        Updates updates;
        std::uint32_t rest;

        friend auto operator<=>(const Tail&, const Tail&) = default;
    };

    Diagram below(Diagram bounds, std::uint32_t value) const {
        return bounds == anywhere ? bounds : store_.child(bounds, value);
    }
    void for_each_update(std::uint32_t tail, Level level, const auto& visit) const;
    Diagram image(Diagram set, Level level);
    Diagram fire(std::uint32_t tail, Diagram set, Level level);
    Diagram saturate(Diagram set, Diagram bounds, Level level);
    Diagram fire_and_saturate(std::uint32_t tail, Diagram set, Diagram bounds, Level level);
    /// Closes a node, whose children are closed already, under the events that begin at its level.
    Diagram finish_saturated(Diagrams::Draft& node, Diagram bounds, Level level);

    Diagrams& store_;
    std::vector<Tail> tails_;
    std::vector<std::vector<std::uint32_t>> events_at_;  ///< By their top levels, as tails.
    Diagrams::Operation imaging_, saturating_, firing_, firing_and_saturating_;
};

}  // namespace keymaze
