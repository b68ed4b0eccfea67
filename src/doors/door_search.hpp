#pragma once

#include <optional>
#include <vector>

#include "doors/door_state.hpp"
#include "doors/region_flood.hpp"
#include "search/state_table.hpp"

namespace keymaze {

/// Decides whether a task of keys and doors can be won, and whether it can be spoiled, by searching the sets
/// of doors that keys have been spent on. Every step can be walked back, so it does not matter where the
/// walkers stand.
///
/// A win and a dead end are both easy to confirm once they are seen, so seeded greedy rollouts take turns
/// with the exhaustive searches. Each call throws `LimitReached`.
class DoorSearch {
public:
    static bool suits(const Task& task) {
        return task.properties.is_keys_and_doors && task.properties.is_undirected;
    }

    DoorSearch(const RegionGraph& regions, Watchdog& watchdog);

    /// An order of doors that wins, and that begins with those that are open in `first`.
    std::optional<DoorOrder> find_win(const DoorState& first);
    std::optional<DoorOrder> find_win() { return find_win(first_); }
    /// A quick test, which is true only if the task cannot be won from the state.
    bool is_plainly_lost(const DoorState& state);

    /// For a task that can be won: some doors after which nothing more opens and the goal is not met. Every
    /// trap can be played on into such a dead end.
    std::optional<DoorOrder> find_dead_end();

    /// Up to `count` orders whose last door spoils the task. No shorter order does.
    std::vector<DoorOrder> find_smallest_traps(std::size_t count);

    /// The fewest shut doors on a way from a door to the goal. The door itself counts.
    std::uint32_t doors_to_goal(std::uint32_t door) const { return doors_to_goal_[door]; }

private:
    enum class Aim : std::uint8_t { win, lose };

    void measure_doors();
    DoorState state_after(std::span<const std::uint32_t> doors) const;
    /// The doors that can be opened now, with only one of each set of equivalent doors.
    DoorOrder choices(const DoorState& state) const;
    std::uint32_t keys_beyond(const DoorState& state, std::uint32_t door) const;
    bool reveals_nothing(const DoorState& state, std::uint32_t door) const;
    void open_what_pays(DoorState& state) const;
    bool is_safe(const DoorState& state);
    bool is_dead_end(const DoorState& state) const;

    std::optional<DoorOrder> greedy_rollout(DoorState state, Aim aim, const DoorState* model = nullptr);
    std::optional<DoorOrder> search_sets(DoorState first, Aim aim);
    /// Gives some work to the exhaustive search, and some to rollouts. True if that has settled the question.
    bool search_in_turn(const DoorState& first, Aim aim, std::uint64_t work, std::optional<DoorOrder>& found);
    std::uint64_t first_turn() const { return 1'000'000 + 1000 * regions_.parts.size(); }

    const RegionGraph& regions_;
    Watchdog& watchdog_;
    const DoorState first_;
    RegionFlood reach_;
    FlagSet spent_flags_ = 0;
    std::vector<std::uint32_t> doors_to_goal_;
    std::vector<bool> pays_for_itself_;
    /// Two memos, for winning and for losing: the sets of doors from which that outcome is impossible.
    std::array<StateTable<bool>, 2> hopeless_;
    std::uint64_t seed_ = 0;
};

}  // namespace keymaze
