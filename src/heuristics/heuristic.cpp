#include "heuristics/heuristic.hpp"

#include <algorithm>

namespace keymaze {

void Heuristic::reset(const GraphTask& task, Flood& flood, Watchdog& watchdog) {
    task_ = &task;
    use_exit_ = task.ends_at_exit && watchdog.fires(Technique::exit_bound);
    finisher_is_known_ = use_exit_ && task.walker_count() == 1;
    if (use_exit_) {
        watchdog.reserve_memory(task.graph->size() * sizeof(Steps));
        task.measure_with_doors_open(task.exits, flood, to_exit_);
    }

    FlagSet seen = 0, repeated = 0;
    onward_.fill(endless);
    for (VertexId vertex = 0; vertex < task.graph->terminal_count; ++vertex) {
        const FlagSet gives = task.labels[vertex].gives;
        repeated |= seen & gives;
        seen |= gives;
        for_each_bit(gives, [&](int flag) { onward_[flag] = std::min(onward_[flag], from_vertex(vertex)); });
    }

    const FlagSet single = task.required & ~repeated;
    use_spanning_ = use_landmarks_ = false;
    has_doors_among_single_keys_ = single == task.required && task.stocks.empty() &&
                                   task.walker_count() == 1 &&
                                   std::ranges::any_of(task.labels, &GraphTask::Label::is_door);
    use_crossings_ = single != 0 && task.graph->shape == Graph::Shape::symmetric &&
                     watchdog.fires(Technique::crossing_bound);
    if (!use_crossings_) return;
    watchdog.reserve_memory(task.graph->size() * CutFinder::bytes_a_vertex);
    if (std::ssize(crossings_) < task.walker_count()) crossings_.resize(task.walker_count());
    for (int walker = 0; walker < task.walker_count(); ++walker) {
        const VertexId start = task.starts[walker];
        crossings_[walker].reset(task, cut_finder_.explore(task, start, single), start, onward_);
        watchdog.spend(8 * task.graph->arcs.size());
    }
}

void Heuristic::strengthen(Steps cutoff, Flood& flood, Watchdog& watchdog) {
    if (task_->required == 0 || !watchdog.fires(Technique::spanning_bound)) return;
    const PackedState first = task_->first_state();
    focus(first);
    const Steps by_crossings = at(first);
    spanning_.reset(*task_, onward_, cutoff, flood, watchdog);
    const Steps by_spanning = spanning_.at(first);
    // A bound that is well behind at the first state seldom leads later.
    use_spanning_ = by_spanning * 10 >= by_crossings * 9;
    use_crossings_ &= by_crossings * 10 >= by_spanning * 9;
}

bool Heuristic::improve_landmarks(std::uint64_t work, Steps cutoff, Flood& flood, Watchdog& watchdog) {
    if (!watchdog.is_on(Technique::landmark_bound)) return false;
    // Until its tables are built, the bound is made anew each time, since a lower cutoff may leave it fewer
    // keys.
    if (!use_landmarks_)
        landmarks_ = std::make_unique<LandmarkBound>(
            *task_, finisher_is_known_ ? std::span<const Steps>(to_exit_) : std::span<const Steps>(), cutoff,
            flood, watchdog);
    // This bound opens every door. So where the doors are why the other bounds fall short, it gets less work.
    const bool doors_decide = use_spanning_ && has_doors_among_single_keys_;
    if (landmarks_->next_work().value_or(~std::uint64_t{0}) > (doors_decide ? work / 8 : work)) return false;
    watchdog.fires(Technique::landmark_bound);
    landmarks_->improve(cutoff, flood);

    const PackedState first = task_->first_state();
    use_spanning_ = use_spanning_ && spanning_.at(first) * 20 >= landmarks_->at(first) * 19;
    return use_landmarks_ = true;
}

void Heuristic::use_every_bound(Flood& flood, Watchdog& watchdog) {
    const bool has_crossings = use_crossings_;
    strengthen(endless, flood, watchdog);
    improve_landmarks(endless, endless, flood, watchdog);
    use_crossings_ = has_crossings;
    use_spanning_ = task_->required != 0;
}

void Heuristic::focus(State state) {
    for (int walker = 0; use_crossings_ && walker < task_->walker_count(); ++walker) {
        crossings_[walker].focus(GraphTask::collected(state));
    }
}

Heuristic::Bounds Heuristic::each_at(State state) {
    Steps crossing = 0, to_exit = use_exit_ ? endless : 0;
    for (int walker = 0; walker < task_->walker_count(); ++walker) {
        const VertexId vertex = GraphTask::position(state, walker);
        if (use_crossings_) crossing += crossings_[walker].at(vertex, GraphTask::collected(state));
        if (to_exit > 0) to_exit = std::min(to_exit, to_exit_[vertex]);
    }
    return {to_exit, crossing, use_spanning_ ? spanning_.at(state) : 0,
            use_landmarks_ ? landmarks_->at(state) : 0};
}

}  // namespace keymaze
