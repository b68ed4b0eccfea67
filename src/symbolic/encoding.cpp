#include "symbolic/encoding.hpp"

#include <algorithm>

#include "search/tuning.hpp"
#include "symbolic/variable_order.hpp"

namespace keymaze {

bool Encoding::suits(const Task& task, const PlaceGraph& places) {
    const auto stays_true = [&](const Condition& condition) {
        return task.properties.uses[condition.variable] == Use::rising_counter;
    };
    const auto is_small = [](const Variable& variable) {
        return variable.most < tuning::most_diagram_values;
    };
    const std::size_t variables = task.variables.size() -
                                  std::ranges::count(task.variables, 0, &Variable::most) -
                                  std::ranges::count(places.is_idle, true);
    return std::ranges::all_of(task.variables, is_small) &&
           variables + std::size_t{places.count()} * task.walkers() <= tuning::most_diagram_levels &&
           (!task.goal || std::ranges::all_of(task.conditions_of(*task.goal), stays_true)) &&
           (task.walkers() == 1 || !places.splits_slides);
}

Encoding::Encoding(const Task& task, const PlaceGraph& places, Watchdog& watchdog)
    : task_(task), places_(places), watchdog_(watchdog) {
    choose_levels();
    for (const PlaceGraph::Arc& arc : places.arcs) add_events(arc);
    if (Event goal; task.goal && require(goal, *task.goal)) wins.push_back(std::move(goal));
}

std::vector<Encoding::Item> Encoding::items_of(const Guard& guard) const {
    std::vector<Item> items;
    for_each_bit(guard.flags, [&](int flag) { items.push_back(flag); });
    for (const Condition& condition : task_.conditions_of(guard))
        items.push_back(item_of(condition.variable));
    return items;
}

void Encoding::choose_levels() {
    const Item first_place = item_of(0, 0);
    std::vector<Link> links;
    for (const PlaceGraph::Arc& arc : places_.arcs) {
        Link& link = links.emplace_back(Link{arc.from, arc.to == PlaceGraph::won ? arc.from : arc.to});
        if (arc.node == nullptr) continue;
        for (const Edge& edge : task_.edges_of(*arc.node)) {
            std::ranges::copy(items_of(edge.guard), std::back_inserter(link.variables));
            for_each_bit(edge.raises, [&](int flag) { link.variables.push_back(flag); });
            for (const Effect& effect : task_.effects_of(edge))
                link.variables.push_back(item_of(effect.variable));
        }
    }
    if (task_.goal) links.push_back({0, 0, items_of(*task_.goal)});

    levels_.assign(item_of(places_.count(), 0), no_level);
    const auto add_level = [&](Item item, std::uint32_t size, bool is_one_way) {
        levels_[item] = sizes.size();
        sizes.push_back(size);
        changes_once.push_back(is_one_way);
    };
    for (const Item item : order_variables(first_place, places_.count(), links)) {
        if (item >= first_place) {
            for (int walker = 0; walker < task_.walkers(); ++walker)
                add_level(item_of(item - first_place, walker), 2, false);
            continue;
        }
        valued_items_.push_back(item);
        if (item < max_flags) {
            add_level(item, 2, true);
        } else {
            const Use use = task_.properties.uses[item - max_flags];
            add_level(item, task_.variables[item - max_flags].most + 1,
                      use == Use::marker || use == Use::single_use);
        }
    }
    watchdog_.spend(1000 * links.size());
}

Updates& Encoding::updates_of(Event& event, Item item) const {
    const auto [known, is_new] = event.try_emplace(levels_[item]);
    for (std::uint32_t value = 0; is_new && value < sizes[levels_[item]]; ++value)
        known->second.emplace_back(value, value);
    watchdog_.spend(100 + known->second.size());
    return known->second;
}

bool Encoding::restrict(Event& event, Item item, const auto& allows) const {
    Updates& updates = updates_of(event, item);
    std::erase_if(updates, [&](const auto& update) { return !allows(update.first); });
    return !updates.empty();
}

bool Encoding::require(Event& event, const Guard& guard) const {
    bool is_possible = true;
    for_each_bit(guard.flags, [&](int flag) {
        is_possible &= restrict(event, flag, [](std::uint32_t value) { return value == 1; });
    });
    for (const Condition& condition : task_.conditions_of(guard))
        is_possible &= restrict(event, item_of(condition.variable),
                                [&](std::uint32_t value) { return condition.admits(value); });
    return is_possible;
}

std::vector<Event> Encoding::unless(const Guard& guard, std::vector<Event> cases) const {
    std::vector<Event> failing;
    const auto split = [&](Item item, const Condition& condition) {
        for (Event event : cases) {
            watchdog_.spend(100 * event.size());
            if (restrict(event, item, [&](std::uint32_t value) { return !condition.admits(value); }))
                failing.push_back(std::move(event));
        }
        std::vector<Event> passing;
        for (Event& event : cases) {
            if (restrict(event, item, [&](std::uint32_t value) { return condition.admits(value); }))
                passing.push_back(std::move(event));
        }
        cases = std::move(passing);
    };
    for (const Condition& condition : task_.conditions_of(guard))
        split(item_of(condition.variable), condition);
    for_each_bit(guard.flags, [&](int flag) { split(flag, {.variable = 0, .least = 1}); });
    return failing;
}

void Encoding::apply(Event& event, const Edge& edge) const {
    for_each_bit(edge.raises, [&](int flag) {
        for (auto& [before, after] : updates_of(event, flag)) after = 1;
    });
    for (const Effect& effect : task_.effects_of(edge)) {
        const Item item = item_of(effect.variable);
        Updates& updates = updates_of(event, item);
        for (auto& [before, after] : updates) after = effect.applied_to(after);
        // No state that can be reached takes a counter out of its range.
        std::erase_if(updates, [&](const auto& update) { return update.second >= sizes[levels_[item]]; });
    }
}

void Encoding::add_events(const PlaceGraph::Arc& arc) {
    std::vector<Event> cases(1);
    if (arc.edge != nullptr && !require(cases[0], arc.edge->guard)) return;
    if (arc.node != nullptr) {
        // A walker takes the first edge whose guard holds.
        for (const Edge& edge : task_.edges_of(*arc.node)) {
            if (&edge == arc.edge) break;
            cases = unless(edge.guard, std::move(cases));
        }
    }
    const bool has_effects = arc.edge != nullptr && arc.edge->has_effects();
    if (arc.from == arc.to && !has_effects) return;
    for (Event& event : cases) {
        if (has_effects) apply(event, *arc.edge);
        for (int walker = 0; walker < task_.walkers(); ++walker) {
            Event& move = (arc.to == PlaceGraph::won ? wins : events).emplace_back(event);
            move[levels_[item_of(arc.from, walker)]] = {{1, arc.from == arc.to}};
            if (arc.to != arc.from && arc.to != PlaceGraph::won)
                move[levels_[item_of(arc.to, walker)]] = {{0, 1}};
        }
    }
}

void Encoding::assign_values(State state) {
    valuation_.assign(sizes.size(), 0);
    for (const Item item : valued_items_)
        valuation_[levels_[item]] =
            item < max_flags ? flags_of(state) >> item & 1 : task_.value(state, item - max_flags);
    watchdog_.spend(2 * sizes.size());
}

}  // namespace keymaze
