#include "heuristics/landmarks.hpp"

#include <deque>
#include <map>
#include <ranges>
#include <set>

namespace keymaze {
namespace {

/// The fewest doors of a flag on any way to an exit. The cells of one door count as one place, so that a way
/// which meets two of them does not pay twice.
int fewest_doors(const GraphTask& task, int flag) {
    const auto is_door = [&](VertexId vertex) { return task.labels[vertex].spends(flag_bit(flag)); };
    std::multimap<VariableId, VertexId> cells;
    for (VertexId vertex = 0; vertex < task.graph->terminal_count; ++vertex) {
        if (is_door(vertex)) cells.emplace(task.labels[vertex].marker, vertex);
    }

    // Entering a vertex costs the same from every side, so the first time that it is queued is the cheapest.
    std::vector<bool> seen(task.graph->size());
    std::deque<std::pair<VertexId, int>> queue{{task.starts[0], 0}};
    for (;;) {
        const auto [vertex, doors] = queue.front();
        queue.pop_front();
        if (task.labels[vertex].ends) return doors;
        for (const Graph::Arc& arc : task.graph->arcs_of(vertex)) {
            if (seen[arc.to] || task.labels[arc.to].is_out_of_reach) continue;
            seen[arc.to] = true;
            if (!is_door(arc.to)) {
                queue.emplace_front(arc.to, doors);
                continue;
            }
            for (auto [cell, end] = cells.equal_range(task.labels[arc.to].marker); cell != end; ++cell) {
                seen[cell->second] = true;
                queue.emplace_back(cell->second, doors + 1);
            }
        }
    }
}

}  // namespace

FlagSet Landmarks::add_quotas(Flood& flood, const auto& is_near) {
    struct Pickup {
        VertexId vertex;
        VariableId marker;
        std::int64_t worth;
    };
    const Task& source = *task_.source;
    std::map<VariableId, std::vector<Pickup>> pickups;
    for (VertexId vertex = 0; vertex < task_.graph->terminal_count; ++vertex) {
        const Node* node = task_.graph->places[vertex].node;
        if (node == nullptr || !task_.labels[vertex].is_complex) continue;
        for (const Edge& edge : source.edges_of(*node)) {
            const std::span<const Effect> effects = source.effects_of(edge);
            const auto marker = std::ranges::find(effects, Effect::set, &Effect::operation);
            for (const Effect& effect : effects) {
                if (source.properties.uses[effect.variable] == Use::rising_counter &&
                    edge.has_outcome_of(*task_.graph->cases[vertex].edge))
                    pickups[effect.variable].push_back({vertex, marker->variable, effect.value});
            }
        }
    }

    FlagSet raised = 0;
    std::set<VariableId> counted;  // The markers. No pickup may count towards two quotas.
    for (const auto& [counter, list] : pickups) {
        const FlagSet gives = task_.labels[list[0].vertex].gives;
        const auto is_odd = [&](const Pickup& one) {
            return task_.labels[one.vertex].gives != gives || counted.contains(one.marker) ||
                   source.properties.uses[one.marker] == Use::arbitrary;
        };
        if ((gives & source.properties.spent) || std::ranges::any_of(list, is_odd)) continue;
        const Variable& variable = source.variables[counter];
        const auto values = std::views::iota(variable.first, variable.most);
        const std::int64_t least =
            variable.first +
            (std::ranges::partition_point(values,
                                          [&, id = counter](std::int64_t most) {
                                              return !task_.may_win_within({id, 0, most}, flood);
                                          }) -
             values.begin());
        if (least == variable.first) continue;
        quotas_.push_back({counter, least, std::ranges::max(list, {}, &Pickup::worth).worth});
        raised |= gives;
        std::map<VariableId, std::uint32_t> numbers;  // A pickup on ice has several vertices.
        for (const Pickup& pickup : list) {
            counted.insert(pickup.marker);
            if (!is_near(pickup.vertex)) continue;
            const auto [known, is_new] = numbers.try_emplace(pickup.marker, size());
            if (is_new) landmarks_.push_back({0, pickup.marker});
            stops.push_back({pickup.vertex, known->second});
        }
    }
    return raised;
}

Landmarks::Landmarks(const GraphTask& task, std::span<const Steps> to_exit, Steps cutoff, Flood& flood)
    : task_(task) {
    std::vector<Steps> from_start(task.graph->size(), endless);
    for (const VertexId start : task.starts) from_start[start] = 0;
    flood.spread(*task.graph, task.starts, from_start.data(),
                 [&](VertexId, const Graph::Arc& arc, Steps total) {
                     return task.labels[arc.to].is_out_of_reach || total >= cutoff ? Flood::Verdict::refuse
                                                                                   : Flood::Verdict::go_on;
                 });
    for (VertexId vertex = 0; vertex < task.graph->size(); ++vertex)
        arcs_in_reach += from_start[vertex] < cutoff ? task.graph->arcs_of(vertex).size() : 0;
    const auto is_near = [&](VertexId key) {
        return from_start[key] + (to_exit.empty() ? 0 : to_exit[key]) < cutoff;
    };

    FlagSet spent = 0;
    for (const GraphTask::Stock& stock : task.stocks) {
        if (task.walker_count() > 1) break;
        const Demand demand{&stock, task.ends_at_exit ? fewest_doors(task, stock.flag) : 0,
                            stock.door_count - GraphTask::count_in(stock.doors, stock.avoidable_doors)};
        if (demand.fewest_doors + demand.unavoidable_doors == 0) continue;
        spent |= flag_bit(stock.flag);
        demands_.push_back(demand);
        for (const VertexId key : task.keys_of(stock.flag)) {
            if (!is_near(key)) continue;
            stops.push_back({key, static_cast<std::uint32_t>(size())});
            landmarks_.push_back({stock.flag, task.labels[key].marker});
        }
    }
    if (task.walker_count() == 1 && !task.is_simple) spent |= add_quotas(flood, is_near);
    is_one_tour_ = task.stocks.empty() && quotas_.empty() && task.walker_count() == 1;
    flags_ = task.required & ~spent;
    for_each_bit(flags_, [&](int flag) {
        for (const VertexId key : task.keys_of(flag)) {
            if (is_near(key)) stops.push_back({key, static_cast<std::uint32_t>(size())});
        }
        landmarks_.push_back({flag, GraphTask::no_marker});
    });
}

int Landmarks::left(State state) const {
    int count = count_bits(flags_ & ~GraphTask::collected(state));
    for (const auto& [stock, fewest, unavoidable] : demands_) {
        const int doors = unavoidable + GraphTask::count_in(state, stock->avoidable_doors);
        count += std::max(0, std::max(fewest, doors) - GraphTask::count_in(state, stock->keys));
    }
    for (const auto& [counter, least, worth] : quotas_)
        count += static_cast<int>(
            (std::max<std::int64_t>(0, least - task_.source->value(state, counter)) + worth - 1) / worth);
    return count;
}

}  // namespace keymaze
