#include "solve/required_stops.hpp"
#include "search/tuning.hpp"

#include <algorithm>
#include <map>

namespace keymaze {

RequiredStops::RequiredStops(const GraphTask& task, Flood& flood, Watchdog& watchdog)
    : task_(task), flood_(flood), allowance_(watchdog) {
    assert(task.walker_count() == 1);
    for_each_bit(task.required, [&](int flag) {
        if (const std::vector<VertexId> keys = task.keys_of(flag); keys.size() == 1)
            stops_.push_back({keys[0], flag_bit(flag)});
    });

    std::map<VariableId, std::vector<std::pair<VertexId, Effect>>> writers;
    for (VertexId vertex = 0; vertex < task.graph->terminal_count; ++vertex) {
        const Node* node = task.graph->places[vertex].node;
        if (node == nullptr || !task.labels[vertex].is_complex) continue;
        for (const Edge& edge : source_.edges_of(*node)) {
            for (const Effect& effect : source_.effects_of(edge))
                writers[effect.variable].emplace_back(vertex, effect);
        }
    }
    for (const auto& [variable, list] : writers) add_stops_of(variable, list);
    add_single_use_cells();

    for (const Required& stop : std::span(stops_).first(stops_.size() - optional_count_)) {
        visit_bits_[0] |= task.labels[stop.vertex].gives;
        for (const Effect& effect :
             source_.effects_of(source_.edges_of(*task.graph->places[stop.vertex].node)[0])) {
            if (source_.properties.uses[effect.variable] != Use::arbitrary)
                source_.variables[effect.variable].bits.fill(visit_bits_);
        }
    }
    has_precedences_ = find_precedences();
}

/// A vertex is required if the task cannot be won with what the other vertices can do to a variable. Of a
/// counter, that is all that they can add. Of any other variable, it is nothing, so the vertex must be the
/// only one that changes it.
void RequiredStops::add_stops_of(VariableId variable, std::span<const std::pair<VertexId, Effect>> writers) {
    const Use use = source_.properties.uses[variable];
    const std::int64_t first = source_.variables[variable].first;
    const bool is_counter = use == Use::rising_counter;
    const auto is_first_writer = [&](const auto& writer) { return writer.first == writers[0].first; };
    if (!is_counter && (use != Use::arbitrary || !std::ranges::all_of(writers, is_first_writer))) return;

    std::map<VertexId, std::int64_t> shares;
    std::int64_t most = first;
    for (const auto& [vertex, effect] : writers) {
        shares[vertex] += is_counter ? effect.value : 0;
        most += is_counter ? effect.value : 0;
    }
    std::map<std::int64_t, bool> is_needed;  // By share.
    for (const auto& [vertex, share] : shares) {
        const Condition limit{variable, first, most - share};
        const auto [known, is_new] = is_needed.try_emplace(share);
        if (is_new) known->second = !task_.may_win_within(limit, flood_);
        if (!known->second || task_.labels[vertex].ends) continue;
        const auto stop = std::ranges::find(stops_, vertex, &Required::vertex);
        (stop != stops_.end() ? *stop : stops_.emplace_back(Required{vertex})).limit = limit;
    }
}

void RequiredStops::add_single_use_cells() {
    if (source_.properties.single_use_cells > tuning::most_optional_stops) return;
    const auto terminals = std::span(task_.graph->places).first(task_.graph->terminal_count);
    for (VertexId vertex = 0; vertex < terminals.size(); ++vertex) {
        const Node* node = terminals[vertex].node;
        if (node == nullptr || task_.labels[vertex].is_out_of_reach || task_.labels[vertex].ends ||
            !source_.only_wears_out(*node) || std::ranges::count(terminals, node, &Graph::Place::node) > 1)
            continue;
        stops_.push_back({vertex});
        ++optional_count_;
    }
}

bool RequiredStops::find_precedences() {
    std::vector<Steps> steps(task_.graph->size(), endless);
    steps[task_.starts[0]] = 0;
    flood_.spread(*task_.graph, task_.starts, steps.data(), [&](VertexId, const Graph::Arc& arc, Steps) {
        return task_.labels[arc.to].needs & visit_bits_[0] ? Flood::Verdict::refuse : Flood::Verdict::go_on;
    });
    return std::ranges::any_of(stops_, [&](const Required& stop) { return steps[stop.vertex] == endless; });
}

bool RequiredStops::measure() {
    const VertexId terminals = task_.graph->terminal_count;
    allowance_.raise_to((std::size_t{terminals} + size()) * size() * sizeof(Steps));
    std::vector<bool> is_single_use(task_.graph->size());
    for (const Required& stop : std::span(stops_).last(optional_count_)) is_single_use[stop.vertex] = true;

    std::vector<Steps> steps;
    const auto add_walks_to = [&](std::span<const VertexId> targets, const auto& is_shut) {
        steps.assign(task_.graph->size(), endless);
        for (const VertexId target : targets) steps[target] = 0;
        flood_.spread(task_.graph->backward(), targets, steps.data(),
                      [&](VertexId, const Graph::Arc& arc, Steps) {
                          const GraphTask::Label& label = task_.labels[arc.to];
                          if (label.is_out_of_reach || label.ends || is_shut(arc.to))
                              return Flood::Verdict::refuse;
                          return is_single_use[arc.to] ? Flood::Verdict::record : Flood::Verdict::go_on;
                      });
        walks_.insert(walks_.end(), steps.begin(), steps.begin() + terminals);
    };
    walks_.assign(terminals, endless);
    for (const Required& stop : stops_) {
        // The walk to the only key of a flag passes no door of that flag, nor of one that comes after it.
        const FlagSet too_late = stop.flag != 0 ? stop.flag | task_.after[std::countr_zero(stop.flag)] : 0;
        add_walks_to({&stop.vertex, 1}, [&](VertexId vertex) {
            return (task_.labels[vertex].needs & too_late) ||
                   (stop.limit && task_.is_shut_within(vertex, *stop.limit));
        });
    }
    if (task_.ends_at_exit) add_walks_to(task_.exits, [](VertexId) { return false; });
    walks_.resize(std::size_t{size()} * terminals, 0);

    Steps longest = 0;
    for (Stop from = 0; from + 1 < size(); ++from) {
        for (Stop to = 1; to < size(); ++to) {
            if (const Steps length = walk(vertex_of(from), to); length < endless)
                longest = std::max(longest, length);
        }
    }
    if (longest >= TourProblem::greatest_cost / size()) return false;
    impossible_ = (longest + 1) * size();
    return true;
}

TourProblem RequiredStops::problem_of(std::span<const Stop> stops) const {
    TourProblem problem(stops.size());
    problem.impossible = impossible_;
    for (Stop from = 0; from < problem.end(); ++from) {
        const VertexId vertex = vertex_of(stops[from]);
        problem.precedences[from].gives = from == 0 ? 0 : stops_[stops[from] - 1].flag;
        for (Stop to = 1; to < problem.size; ++to) {
            problem.cost(from, to) = std::min(impossible_, walk(vertex, stops[to]));
            if (has_precedences_ && to < problem.end() && problem.cost(from, to) == impossible_)
                problem.precedences[from].needs |= stops_[stops[to] - 1].flag & task_.flags_before(vertex);
        }
    }
    return problem;
}

bool RequiredStops::is_known_visited(Stop stop, State state) const {
    const VertexId vertex = vertex_of(stop);
    for (const Effect& effect : source_.effects_of(source_.edges_of(*task_.graph->places[vertex].node)[0])) {
        const Use use = source_.properties.uses[effect.variable];
        if ((use == Use::marker || use == Use::single_use) && task_.labels[vertex].is_complex)
            return task_.is_done(state, effect.variable);
    }
    return (task_.labels[vertex].gives & flags_of(state)) != 0;
}

void RequiredStops::forget_visits(MutableState state) const {
    for (std::size_t word = 0; word < visit_bits_.size(); ++word) state[word] &= ~visit_bits_[word];
}

}  // namespace keymaze
