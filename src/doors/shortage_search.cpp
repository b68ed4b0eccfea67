#include "doors/shortage_search.hpp"

#include <algorithm>

#include "doors/hall_condition.hpp"

namespace keymaze {
namespace {

struct DoorCase {
    DoorState state;
    std::vector<bool> stay_shut;  ///< By door.
};

std::optional<std::uint32_t> first_on_the_frontier(const DoorState& state, const auto& passes) {
    const auto door = std::ranges::find_if(state.frontier(), passes);
    return door != state.frontier().end() ? std::optional(*door) : std::nullopt;
}

}  // namespace

void search_for_shortage(const RegionGraph& regions, FlagSet scarce,
                         const std::function<bool(const DoorState&)>& accept, Watchdog& watchdog) {
    const auto is_plentiful = [&](std::uint32_t door) { return !(scarce >> regions.door_flags[door] & 1); };
    std::vector<DoorCase> cases{{DoorState(regions), std::vector<bool>(regions.door_flags.size())}};
    MemoryAllowance allowance(watchdog);
    while (!cases.empty()) {
        DoorCase one = std::move(cases.back());
        cases.pop_back();
        for (DoorState& state = one.state; !state.is_won();
             watchdog.spend(100 + 4 * state.frontier().size())) {
            if (const auto forced = first_on_the_frontier(state, is_plentiful)) {
                state.open(*forced);
                continue;
            }
            const FlagSet left = scarce & state.flags_in_hand();
            if (left == 0 && accept(state)) return;
            std::optional<std::uint32_t> door =
                first_on_the_frontier(state, [&](std::uint32_t other) { return !one.stay_shut[other]; });
            if (!door) break;
            if (state.frontier().size() > 1) {
                ++watchdog.progress.states;
                HallCondition hall(regions, state, one.stay_shut, ~scarce, watchdog);
                bool can_run_out = left == 0 || std::has_single_bit(scarce) || hall.can_run_out(scarce);
                for_each_bit(
                    left, [&](int flag) { can_run_out = can_run_out && hall.can_run_out(flag_bit(flag)); });
                if (!can_run_out) break;
                door = hall.door_towards().value_or(*door);
                allowance.raise_to(2 * (cases.size() + 1) * state.bytes());
                cases.emplace_back(one).stay_shut[*door] = true;
            }
            state.open(*door);
        }
    }
}

}  // namespace keymaze
