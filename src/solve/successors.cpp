#include "solve/successors.hpp"

#include <algorithm>

namespace keymaze {

void SuccessorGenerator::reset(const GraphTask& task, Heuristic& heuristic, Flood& flood,
                               Watchdog& watchdog) {
    task_ = &task;
    heuristic_ = &heuristic;
    flood_ = &flood;
    watchdog_ = &watchdog;
    watchdog.reserve_memory(task.graph->size() * sizeof(Steps));
    steps_.clear();
    watchdog.fill(steps_, task.graph->size(), endless);
    touched_.resize(steps_.size() + 1);
    touched_count_ = 0;
    shared_steps_.clear();
    keeps_walks_ = false;

    FlagSet flags = 0;
    int keys = 0;
    for (VertexId vertex = 0; vertex < task.graph->terminal_count; ++vertex) {
        flags |= task.labels[vertex].gives;
        keys += task.labels[vertex].gives != 0;
    }
    const int flag_count = std::popcount(flags);
    shares_floods_ = task.walker_count() == 1 && task.has_only_flags() &&
                     watchdog.is_on(Technique::shared_floods) && flag_count <= 10 && keys > 2 * flag_count &&
                     steps_.size() << flag_count < 1 << 25;
}

void SuccessorGenerator::forget() {
    watchdog_->release_memory(shared_steps_.size() * steps_.size() * sizeof(Steps));
    shared_steps_.clear();
}

void SuccessorGenerator::keep_walks(std::uint64_t floods_first) {
    keeps_walks_ = task_->has_only_flags() && watchdog_->fires(Technique::cached_walks);
    if (keeps_walks_)
        walks_.reset(*task_,
                     std::ranges::any_of(task_->labels, &GraphTask::Label::is_door) ? floods_first : 0,
                     *watchdog_);
}

void SuccessorGenerator::clear_steps() {
    if (touched_count_ < steps_.size() / 4) {
        for (const VertexId vertex : std::span(touched_).first(touched_count_)) steps_[vertex] = endless;
    } else {
        std::ranges::fill(steps_, endless);
    }
    touched_count_ = 0;
}

void SuccessorGenerator::flood_from(State state, int walker, Steps steps, Steps cutoff, Steps* table,
                                    const auto& on_arrival) {
    const VertexId source = GraphTask::position(state, walker);
    clear_steps();
    if (table[source] <= steps) return;
    const std::size_t most_noted = table == steps_.data() ? steps_.size() / 4 : 0;
    const GraphTask::Inventory inventory = task_->inventory(state);
    const Steps after_event = heuristic_->after_event(state);
    const auto arrive = [&](VertexId from, const Graph::Arc& arc, Steps total) {
        const GraphTask::Entry entry = task_->entry(arc.to, state, inventory);
        if (entry == GraphTask::Entry::barred ||
            total + std::max(heuristic_->from_vertex(arc.to), after_event) >= cutoff)
            return Flood::Verdict::refuse;
        on_arrival(from, arc, total, entry);
        if (touched_count_ < most_noted) touched_[touched_count_++] = arc.to;
        return entry == GraphTask::Entry::free ? Flood::Verdict::go_on : Flood::Verdict::record;
    };

    // A walker on a switch may step off and on again, so the flood from a complex vertex may come back to it.
    seeds_.clear();
    if (task_->labels[source].is_complex) {
        for (const Graph::Arc& arc : task_->graph->arcs_of(source)) {
            const Steps total = steps + arc.length, known = table[arc.to];
            const Flood::Verdict verdict =
                total < known ? arrive(source, arc, total) : Flood::Verdict::refuse;
            if (verdict != Flood::Verdict::refuse) table[arc.to] = total;
            if (verdict == Flood::Verdict::go_on && known == endless) seeds_.push_back(arc.to);
        }
    } else {
        table[source] = steps;
        touched_[touched_count_++] = seeds_.emplace_back(source);
    }
    flood_->spread(*task_->graph, seeds_, table, arrive);
}

std::span<const SuccessorGenerator::Option> SuccessorGenerator::options(State state, Steps steps,
                                                                        Steps cutoff, bool skip_repeats) {
    options_.clear();
    const std::optional<int> sliding = task_->sliding_walker(state);
    const int last_walker = sliding.value_or(task_->walker_count() - 1);
    for (int walker = sliding.value_or(task_->first_free_walker(state)); walker <= last_walker; ++walker) {
        const auto add_option = [&](VertexId to, Steps length) {
            options_.push_back({{static_cast<std::uint32_t>(walker), to}, steps + length});
        };
        watchdog_->spend(100);
        if (keeps_walks_ &&
            walks_.for_each_walk(GraphTask::position(state, walker), GraphTask::collected(state),
                                 cutoff - steps - heuristic_->after_event(state), add_option))
            continue;
        std::vector<Steps>* table = &steps_;
        if (skip_repeats && shares_floods_ && watchdog_->fires(Technique::shared_floods)) {
            table = &shared_steps_[GraphTask::collected(state)];
            if (table->empty()) watchdog_->reserve_memory(steps_.size() * sizeof(Steps));
            table->resize(steps_.size(), endless);
        }
        // An event is listed again each time that its walk gets shorter. The last listing is the true one.
        const std::size_t first = options_.size();
        flood_from(state, walker, steps, cutoff, table->data(),
                   [&](VertexId, const Graph::Arc& arc, Steps total, GraphTask::Entry entry) {
                       if (entry == GraphTask::Entry::eventful)
                           options_.push_back({{static_cast<std::uint32_t>(walker), arc.to}, total});
                   });
        const auto is_outdated = [&](const Option& option) {
            return option.steps != (*table)[option.action.vertex];
        };
        options_.erase(std::remove_if(options_.begin() + first, options_.end(), is_outdated), options_.end());
    }
    return options_;
}

std::vector<SuccessorGenerator::Leg> SuccessorGenerator::walk(State state, MacroAction action) {
    std::vector<Leg> last_leg(steps_.size());
    flood_from(state, action.walker, 0, endless, steps_.data(),
               [&](VertexId from, const Graph::Arc& arc, Steps, GraphTask::Entry) {
                   last_leg[arc.to] = {from, &arc};
               });
    std::vector<Leg> legs{last_leg[action.vertex]};
    while (legs.back().from != GraphTask::position(state, action.walker))
        legs.push_back(last_leg[legs.back().from]);
    std::ranges::reverse(legs);
    return legs;
}

}  // namespace keymaze
