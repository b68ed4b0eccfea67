#include "solve/walk_table.hpp"

#include <algorithm>
#include <tuple>

#include "search/tuning.hpp"

namespace keymaze {

void WalkTable::reset(const GraphTask& task, std::uint64_t calls_to_wait, Watchdog& watchdog) {
    assert(task.has_only_flags());
    task_ = &task;
    calls_ = 0;
    calls_to_wait_ = calls_to_wait;
    watchdog_ = &watchdog;
    watchdog.reserve_memory(task.graph->size() * (sizeof(std::vector<Walk>) + 2 * sizeof(Walk)));
    sources_.assign(task.graph->terminal_count, {});
    for (const VertexId vertex : std::exchange(met_, {})) found_[vertex].clear();
    found_.resize(task.graph->size());
    is_overrun_ = false;
    needs_.clear();
    for (const GraphTask::Label& label : task.labels) needs_.push_back(with_earlier(label.needs));
}

FlagSet WalkTable::with_earlier(FlagSet flags) const {
    FlagSet all = flags;
    for_each_bit(flags, [&](int flag) { all |= task_->before[flag]; });
    return all;
}

bool WalkTable::is_dominated(const Label& label) const {
    return std::ranges::any_of(found_[label.vertex],
                               [&](const Walk& walk) { return !(walk.needs & ~label.walk.needs); });
}

bool WalkTable::measure(VertexId from, Steps most) {
    Source& source = sources_[from];
    const Steps reach = std::max(most, source.reach + source.reach / 2);
    for (const VertexId vertex : met_) found_[vertex].clear();
    met_.clear();
    const FlagSet held = with_earlier(task_->labels[from].gives);
    // The order is total, so any library's heap gives the same.
    const auto is_behind = [](const Label& a, const Label& b) {
        if (a.walk.steps != b.walk.steps) return a.walk.steps > b.walk.steps;
        return std::tie(a.walk.needs, a.walk.passes, a.vertex) >
               std::tie(b.walk.needs, b.walk.passes, b.vertex);
    };
    queue_.assign(1, {{0, 0, 0}, from});
    for (std::size_t count = 0; !queue_.empty();) {
        std::ranges::pop_heap(queue_, is_behind);
        const auto [walk, vertex] = queue_.back();
        queue_.pop_back();
        if (is_dominated({walk, vertex})) continue;
        if (found_[vertex].empty()) met_.push_back(vertex);
        found_[vertex].push_back(walk);
        is_overrun_ = ++count > tuning::most_walks_a_vertex * met_.size();
        if (is_overrun_) return false;
        const GraphTask::Label& here = task_->labels[vertex];
        if (here.ends) continue;
        for (const auto [to, length] : task_->graph->arcs_of(vertex)) {
            const Label onward{
                {walk.steps + length, walk.needs | (needs_[to] & ~held), walk.passes | here.gives}, to};
            if (onward.walk.steps >= reach || task_->labels[to].is_out_of_reach || is_dominated(onward))
                continue;
            queue_.push_back(onward);
            std::ranges::push_heap(queue_, is_behind);
        }
        watchdog_->spend(40 + 10 * task_->graph->arcs_of(vertex).size());
    }
    list_targets(source);
    source.reach = reach;
    return true;
}

void WalkTable::list_targets(Source& source) {
    const std::size_t known = source.walks.size();
    source.targets.clear();
    source.walks.clear();
    for (const VertexId vertex : met_) {
        const GraphTask::Label& label = task_->labels[vertex];
        if (label.gives == 0 && !label.ends) continue;
        source.targets.push_back({label.gives, vertex, static_cast<std::uint32_t>(source.walks.size())});
        source.walks.insert(source.walks.end(), found_[vertex].begin(), found_[vertex].end());
        source.walks.push_back({endless, 0, 0});
    }
    watchdog_->reserve_memory((source.walks.size() - known) * (sizeof(Walk) + sizeof(Target) / 2));
}

}  // namespace keymaze
