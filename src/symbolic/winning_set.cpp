#include "symbolic/winning_set.hpp"

#include <algorithm>

namespace keymaze {

WinningSet::WinningSet(const Task& task, const PlaceGraph& places, Watchdog& watchdog)
    : encoding_(task, places, watchdog),
      store_(encoding_.sizes, watchdog),
      forwards_(store_, encoding_.events, Relation::Sense::forwards),
      backwards_(store_, encoding_.events, Relation::Sense::backwards) {
    encoding_.any_valuation(task.first_state(), [&](const Valuation& only) {
        first_ = only;
        return true;
    });
}

bool WinningSet::contains(Diagram set, State state) {
    return encoding_.any_valuation(state, [&](const Valuation& one) { return store_.contains(set, one); });
}

Diagram WinningSet::where_possible(const Event& event) {
    return store_.product([&](Level level, std::uint32_t value) {
        const auto updates = event.find(level);
        return updates == event.end() ||
               std::ranges::count(updates->second, value, &Updates::value_type::first) > 0;
    });
}

void WinningSet::compute() {
    if (!reachable_)
        reachable_ = forwards_.closure(
            store_.product([&](Level level, std::uint32_t value) { return value == first_[level]; }));
    if (winning_) return;
    for (const Event& win : encoding_.wins) about_to_win_ = store_.unite(about_to_win_, where_possible(win));
    winning_ = backwards_.closure_within(about_to_win_, *reachable_);
}

void WinningSet::take_aim(Aim aim) {
    std::vector<Diagram>& within = within_[static_cast<int>(aim)];
    if (within.empty()) {
        const Diagram all = aim == Aim::win ? store_.intersect(*reachable_, about_to_win_)
                                            : store_.subtract(*reachable_, *winning_);
        const Valuation nearest = store_.nearest(all, first_, encoding_.changes_once);
        within.push_back(store_.intersect(all, store_.product([&](Level level, std::uint32_t value) {
            return !encoding_.changes_once[level] || value == nearest[level];
        })));
    }
    while (!store_.contains(within.back(), first_)) {
        const Diagram earlier = store_.intersect(backwards_.image(within.back()), *reachable_);
        within.push_back(store_.unite(within.back(), earlier));
    }
}

std::optional<std::size_t> WinningSet::events_left(Aim aim, State state) {
    const std::vector<Diagram>& within = within_[static_cast<int>(aim)];
    if (!contains(within.back(), state)) return {};
    return std::ranges::partition_point(within, [&](Diagram set) { return !contains(set, state); }) -
           within.begin();
}

}  // namespace keymaze
