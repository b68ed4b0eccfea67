#include "tour/precedence_cuts.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace keymaze {
namespace {

/// Flows in which each leg carries up to its share, either way (Edmonds and Karp, 1972).
class FlowNetwork {
public:
    FlowNetwork(Stop stops, std::span<const UsedLeg> legs, Watchdog& watchdog)
        : legs_(legs), watchdog_(watchdog), arcs_of_(stops) {
        for (std::uint32_t arc = 0; arc < 2 * legs.size(); ++arc) arcs_of_[tail(arc)].push_back(arc);
    }

    /// A set that has the sources and not the sinks, and whose border is crossed less than `enough` times, if
    /// there is one.
    std::optional<StopSet> find_narrow_border(std::array<Stop, 2> sources, std::array<Stop, 2> sinks,
                                              double enough) {
        room_.clear();
        for (const UsedLeg& leg : legs_) room_.insert(room_.end(), 2, leg.share);
        for (double flow = 0; flow < enough;) {
            const std::optional<Stop> sink = search(sources, sinks);
            if (!sink) {
                std::ranges::sort(reached_);
                return reached_;
            }
            double more = enough;
            for (Stop at = *sink; came_by_[at] != at_a_source; at = tail(came_by_[at]))
                more = std::min(more, room_[came_by_[at]]);
            for (Stop at = *sink; came_by_[at] != at_a_source; at = tail(came_by_[at])) {
                room_[came_by_[at]] -= more;
                room_[came_by_[at] ^ 1] += more;
            }
            flow += more;
        }
        return {};
    }

private:
    static constexpr std::uint32_t unreached = ~0U, at_a_source = unreached - 1;

    /// A leg is two arcs, whose numbers differ in the lowest bit.
    Stop tail(std::uint32_t arc) const { return arc % 2 == 0 ? legs_[arc / 2].a : legs_[arc / 2].b; }

    std::optional<Stop> search(std::array<Stop, 2> sources, std::array<Stop, 2> sinks) {
        constexpr double least_room = 1e-6;
        watchdog_.spend(6 * legs_.size());
        came_by_.assign(arcs_of_.size(), unreached);
        reached_.assign(sources.begin(), sources.end());
        for (const Stop source : sources) came_by_[source] = at_a_source;
        for (std::size_t next = 0; next < reached_.size();
             ++next) {  // NOLINT(modernize-loop-convert): it grows.
            for (const std::uint32_t arc : arcs_of_[reached_[next]]) {
                const Stop to = tail(arc ^ 1);
                if (room_[arc] < least_room || came_by_[to] != unreached) continue;
                came_by_[reached_.emplace_back(to)] = arc;
                if (to == sinks[0] || to == sinks[1]) return to;
            }
        }
        return {};
    }

    std::span<const UsedLeg> legs_;
    Watchdog& watchdog_;
    std::vector<std::vector<std::uint32_t>> arcs_of_;
    std::vector<double> room_;            ///< By arc.
    std::vector<std::uint32_t> came_by_;  ///< By stop.
    StopSet reached_;
};

}  // namespace

std::vector<LegCount> find_precedence_cuts(const TourProblem& problem, std::span<const UsedLeg> legs,
                                           Watchdog& watchdog) {
    std::vector<LegCount> cuts;
    if (!problem.has_precedences()) return cuts;
    FlowNetwork network(problem.size, legs, watchdog);
    for (Stop earlier = 1; earlier < problem.end(); ++earlier) {
        std::vector<bool> is_in_a_cut(problem.size);
        for (Stop later = 1; later < problem.end(); ++later) {
            if (!(problem.precedences[later].needs & problem.precedences[earlier].gives) ||
                is_in_a_cut[later])
                continue;
            const std::optional<StopSet> set =
                network.find_narrow_border({0, later}, {earlier, problem.end()}, 3.99);
            if (!set) continue;
            for (const Stop stop : *set) is_in_a_cut[stop] = true;
            const StopSet side = smaller_side(*set, problem.size);
            cuts.push_back({{side}, 0, static_cast<int>(side.size()) - 2});
        }
    }
    return cuts;
}

}  // namespace keymaze
