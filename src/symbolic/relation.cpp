#include "symbolic/relation.hpp"

#include <algorithm>
#include <ranges>

namespace keymaze {

Relation::Relation(Diagrams& store, std::span<const Event> events, Sense sense)
    : store_(store), events_at_(store.levels()) {
    std::map<Tail, std::uint32_t> numbers;
    for (const Event& event : events) {
        std::uint32_t rest = Tail::none;
        for (const auto& [level, updates] : event | std::views::reverse) {
            Tail tail{level, updates, rest};
            for (auto& [before, after] : tail.updates) {
                if (sense == Sense::backwards) std::swap(before, after);
            }
            const auto [known, is_new] = numbers.try_emplace(tail, tails_.size());
            if (is_new) tails_.push_back(std::move(tail));
            rest = known->second;
        }
        std::vector<std::uint32_t>& its_peers = events_at_[tails_[rest].level];
        if (std::ranges::count(its_peers, rest) == 0) its_peers.push_back(rest);
    }
    imaging_ = store.new_operations(1);
    saturating_ = store.new_operations(1);
    firing_ = store.new_operations(tails_.size());
    firing_and_saturating_ = store.new_operations(tails_.size());
}

/// Calls `visit` with a value before and after, and with the tail for the levels below.
void Relation::for_each_update(std::uint32_t tail, Level level, const auto& visit) const {
    if (tails_[tail].level == level) {
        for (const auto& [before, after] : tails_[tail].updates) visit(before, after, tails_[tail].rest);
    } else {
        for (std::uint32_t value = 0; value < store_.size_of(level); ++value) visit(value, value, tail);
    }
}

Diagram Relation::fire(std::uint32_t tail, Diagram set, Level level) {
    if (set == Diagram::empty || tail == Tail::none) return set;
    return store_.cached(firing_ + tail, set, {}, [&] {
        Diagrams::Draft node(store_, level);
        for_each_update(tail, level, [&](std::uint32_t before, std::uint32_t after, std::uint32_t rest) {
            node.add(after, fire(rest, store_.child(set, before), level + 1));
        });
        return node.finish();
    });
}

Diagram Relation::image(Diagram set, Level level) {
    if (set == Diagram::empty || level == store_.levels()) return Diagram::empty;
    return store_.cached(imaging_, set, {}, [&] {
        Diagrams::Draft node(store_, level);
        for (std::uint32_t value = 0; value < store_.size_of(level); ++value)
            node.add(value, image(store_.child(set, value), level + 1));
        for (const std::uint32_t event : events_at_[level]) {
            for (const auto& [before, after] : tails_[event].updates)
                node.add(after, fire(tails_[event].rest, store_.child(set, before), level + 1));
        }
        return node.finish();
    });
}

Diagram Relation::finish_saturated(Diagrams::Draft& node, Diagram bounds, Level level) {
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const std::uint32_t event : events_at_[level]) {
            const Tail& tail = tails_[event];
            for (const auto& [before, after] : tail.updates)
                has_grown |= node.add(
                    after, fire_and_saturate(tail.rest, node[before], below(bounds, after), level + 1));
        }
    }
    return node.finish();
}

Diagram Relation::saturate(Diagram set, Diagram bounds, Level level) {
    if (set == Diagram::empty || bounds == Diagram::empty) return Diagram::empty;
    if (set == bounds || level == store_.levels()) return set;
    return store_.cached(saturating_, set, bounds, [&] {
        Diagrams::Draft node(store_, level);
        for (std::uint32_t value = 0; value < store_.size_of(level); ++value)
            node.add(value, saturate(store_.child(set, value), below(bounds, value), level + 1));
        return finish_saturated(node, bounds, level);
    });
}

Diagram Relation::fire_and_saturate(std::uint32_t tail, Diagram set, Diagram bounds, Level level) {
    if (set == Diagram::empty || bounds == Diagram::empty) return Diagram::empty;
    // What lies below the event is closed already, though perhaps within other bounds.
    if (tail == Tail::none) return bounds == anywhere ? set : saturate(set, bounds, level);
    return store_.cached(firing_and_saturating_ + tail, set, bounds, [&] {
        Diagrams::Draft node(store_, level);
        for_each_update(tail, level, [&](std::uint32_t before, std::uint32_t after, std::uint32_t rest) {
            node.add(after,
                     fire_and_saturate(rest, store_.child(set, before), below(bounds, after), level + 1));
        });
        return finish_saturated(node, bounds, level);
    });
}

}  // namespace keymaze
