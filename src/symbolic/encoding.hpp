#pragma once

#include <vector>

#include "graph/place_graph.hpp"
#include "symbolic/event.hpp"

namespace keymaze {

/// A task, written as events on the levels of a decision diagram. Each flag and each variable has a level. So
/// has each place, for each walker, as in a Petri net: it is 1 while the walker is there. An event then
/// touches only a few levels, and those are put close together, which is what keeps the diagrams small.
class Encoding {
public:
    /// False if a variable has too many values, or there would be too many levels. Nor may the goal be lost
    /// again once it is met, or a second walker move while the first is in the middle of a slide.
    static bool suits(const Task& task, const PlaceGraph& places);

    /// Both must outlive this. Throws `LimitReached`.
    Encoding(const Task& task, const PlaceGraph& places, Watchdog& watchdog);

    std::vector<std::uint32_t> sizes;  ///< By level.
    /// By level: whether it is a flag or a marker, which changes at most once.
    std::vector<bool> changes_once;
    std::vector<Event> events;
    /// The task is won in a state in which one of these is possible.
    std::vector<Event> wins;

    /// Whether `test` holds for one of the valuations of a state. It has several where a walker's cell was
    /// left out of the places.
    bool any_valuation(State state, const auto& test) {
        assign_values(state);
        return any_placing(state, 0, test);
    }

private:
    /// A flag, a variable or a place, before it has a level. They are numbered in that order.
    using Item = std::uint32_t;

    Item item_of(VariableId variable) const { return max_flags + variable; }
    Item item_of(PlaceGraph::PlaceId place, int walker) const {
        return max_flags + task_.variables.size() + place * task_.walkers() + walker;
    }
    std::vector<Item> items_of(const Guard& guard) const;
    void choose_levels();

    Updates& updates_of(Event& event, Item item) const;
    /// False if the event has become impossible.
    bool restrict(Event& event, Item item, const auto& allows) const;
    bool require(Event& event, const Guard& guard) const;
    /// Events that do not overlap, and together are those of `cases` in which a guard does not hold.
    std::vector<Event> unless(const Guard& guard, std::vector<Event> cases) const;
    void apply(Event& event, const Edge& edge) const;
    void add_events(const PlaceGraph::Arc& arc);

    void assign_values(State state);
    bool any_placing(State state, int walker, const auto& test) {
        if (walker == task_.walkers()) return test(std::as_const(valuation_));
        return std::ranges::any_of(places_.places_at(Task::position(state, walker)), [&](auto place) {
            std::uint32_t& is_there = valuation_[levels_[item_of(place, walker)]];
            is_there = 1;
            const bool holds = any_placing(state, walker + 1, test);
            is_there = 0;
            return holds;
        });
    }

    static constexpr Level no_level = ~0U;

    const Task& task_;
    const PlaceGraph& places_;
    Watchdog& watchdog_;
    std::vector<Level> levels_;       ///< By item. One that no event mentions has none.
    std::vector<Item> valued_items_;  ///< The flags and variables that have levels.
    Valuation valuation_;
};

}  // namespace keymaze
