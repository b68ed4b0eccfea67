#include "heuristics/landmark_bound.hpp"

#include <numeric>

namespace keymaze {
namespace {

constexpr std::uint32_t no_stop = ~0U;

/// How many landmarks are remembered while the penalties are fitted, for how many rounds, and how many
/// afterwards.
struct Stage {
    int fitting, rounds, remembered;
};
constexpr Stage effort_stages[] = {{2, 40, 5}, {4, 80, 9}, {6, 70, 11}, {8, 60, 12}};

}  // namespace

LandmarkBound::LandmarkBound(const GraphTask& task, std::span<const Steps> to_exit, Steps cutoff,
                             Flood& flood, Watchdog& watchdog)
    : task_(task),
      watchdog_(watchdog),
      to_exit_(to_exit),
      landmarks_(task, to_exit, cutoff, flood),
      most_left_(std::min<int>(landmarks_.left(first_), landmarks_.size())),
      penalties_(landmarks_.size()),
      is_achieved_(landmarks_.size()) {}

std::optional<std::uint64_t> LandmarkBound::next_work() const {
    if (stage_ == std::ssize(effort_stages) || most_left_ == 0 || stops_.size() > most_stops ||
        remembered_ + 1 > std::ssize(landmarks_))
        return {};
    const auto [fitting, rounds, remembered] = effort_stages[stage_];
    const std::uint64_t rows = most_left_ * stops_.size(),
                        floods = stage_ == 0 ? stops_.size() *
                                                   (task_.graph->size() / 4 + 8 * landmarks_.arcs_in_reach)
                                             : 0;
    if (rows << remembered > 1 << 25) return {};
    return floods + rows * (rounds * (3 * stops_.size() + (8 << fitting)) + (16 << remembered));
}

void LandmarkBound::measure(Steps cutoff, Flood& flood) {
    const std::size_t count = stops_.size(), terminals = task_.graph->terminal_count;
    allowance_.raise_to(terminals * count * sizeof(Length));
    to_stop_.resize(terminals * count);
    stop_at_.assign(terminals, no_stop);
    std::vector<Steps> steps;
    Steps farthest = 1;
    for (std::size_t stop = 0; stop < count; ++stop) {
        stop_at_[stops_[stop].vertex] = stop;
        if (landmarks_.is_optional(stops_[stop].landmark)) {
            task_.measure_with_doors_open({&stops_[stop].vertex, 1}, flood, steps, cutoff);
        } else {
            task_.measure_to_first(landmarks_.flag_of(stops_[stop].landmark), {&stops_[stop].vertex, 1},
                                   flood, steps, cutoff);
        }
        watchdog_.spend(steps.size() / 4);
        for (VertexId vertex = 0; vertex < terminals; ++vertex) {
            to_stop_[vertex * count + stop] = std::min<Steps>(steps[vertex], longest);
            farthest = std::max(farthest, steps[vertex] % endless);
        }
    }
    fractions_ = std::clamp<Steps>(longest / 4 / (farthest * (most_left_ + 1)), 1, 256);
    for (Length& length : to_stop_) length = std::min<Steps>(Steps{length} * fractions_, longest);

    for (const auto& [vertex, own] : stops_) {
        std::vector<std::uint32_t> order(count);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&, from = vertex](std::uint32_t stop) {
            return std::min(to_stop_[from * count + stop],
                            to_stop_[stops_[stop].vertex * count + stop_at_[from]]);
        });
        std::vector<std::uint32_t>& near = nearest_.emplace_back();
        for (const std::uint32_t stop : order) {
            const std::uint32_t landmark = stops_[stop].landmark;
            if (landmark != own && near.size() < most_remembered && std::ranges::count(near, landmark) == 0)
                near.push_back(landmark);
        }
    }
}

void LandmarkBound::remember(int count) {
    remembered_ = std::min<int>(count, landmarks_.size() - 1);
    const std::size_t stops = stops_.size(), entries = (most_left_ + 1) * stops << remembered_;
    allowance_.raise_to((to_stop_.size() + entries) * sizeof(Length) + stops * stops * sizeof(Leg));
    rest_.resize(entries);
    std::vector<std::uint16_t> bits(stops * landmarks_.size());  // By stop, then by landmark.
    for (std::size_t stop = 0; stop < stops; ++stop) {
        for (int bit = 0; bit < std::min<int>(remembered_, nearest_[stop].size()); ++bit)
            bits[stop * landmarks_.size() + nearest_[stop][bit]] = 1 << bit;
    }
    legs_.clear();
    for (std::size_t from = 0; from < stops; ++from) {
        for (std::size_t to = 0; to < stops; ++to) {
            const std::uint16_t* const its_bits = &bits[to * landmarks_.size()];
            const bool is_barred = !landmarks_.may_follow(stops_[from].landmark, stops_[to].landmark);
            Leg& leg =
                legs_.emplace_back(Leg{is_barred ? longest : to_stop_[stops_[from].vertex * stops + to],
                                       its_bits[stops_[from].landmark],
                                       bits[from * landmarks_.size() + stops_[to].landmark],
                                       {}});
            for (std::size_t bit = 0; bit < nearest_[from].size(); ++bit)
                leg.moved[bit] = its_bits[nearest_[from][bit]];
        }
    }
    watchdog_.spend(20 * legs_.size());
}

/// To remember more never makes a walk shorter. So the largest of a stop's entries is the one with a full
/// memory, and a leg need be tried for each memory only if, with an empty memory, it could beat that entry.
void LandmarkBound::tabulate() {
    const std::size_t count = stops_.size(), memories = std::size_t{1} << remembered_;
    for (std::size_t stop = 0; stop < count; ++stop)
        std::fill_n(rest(0, stop), memories,
                    !landmarks_.may_leave(stops_[stop].landmark, 0) ? longest
                    : to_exit_.empty()
                        ? 0
                        : std::min<Steps>(to_exit_[stops_[stop].vertex] * fractions_, longest));
    std::vector<Length> least(count), penalties(count);
    for (std::size_t stop = 0; stop < count; ++stop) penalties[stop] = penalties_[stops_[stop].landmark];
    std::vector<std::uint16_t> carried(memories);
    for (int left = 1; left <= most_left_; ++left) {
        const Length* const before = rest(left - 1, 0);
        for (std::size_t from = 0; from < count; ++from) {
            if (!landmarks_.may_leave(stops_[from].landmark, left)) {
                std::fill_n(rest(left, from), memories, longest);
                continue;
            }
            const Leg* const legs = &legs_[from * count];
            Length most = longest;
            for (std::size_t to = 0; to < count; ++to) {
                const Length so_far = legs[to].length + penalties[to];
                least[to] = so_far + before[to << remembered_ | legs[to].kept];
                if (legs[to].barring != 0 || least[to] >= most) continue;
                const Memory full = std::accumulate(legs[to].moved.begin(),
                                                    legs[to].moved.begin() + remembered_, legs[to].kept);
                most = std::min(most, so_far + before[to << remembered_ | full]);
            }
            Length* const row = rest(left, from);
            std::fill_n(row, memories, most);
            std::size_t tried = 0;
            for (std::size_t to = 0; to < count; ++to) {
                if (least[to] >= most) continue;
                const Leg& leg = legs[to];
                carried[0] = leg.kept;
                for (int bit = 0; bit < remembered_; ++bit) {
                    for (std::size_t lower = 0, half = std::size_t{1} << bit; lower < half; ++lower)
                        carried[half + lower] = carried[lower] | leg.moved[bit];
                }
                const Length so_far = leg.length + penalties[to], *const next = before + (to << remembered_);
                for (Memory memory = 0; memory < memories;
                     memory = ((memory | leg.barring) + 1) & ~leg.barring)
                    row[memory] = std::min(row[memory], so_far + next[carried[memory]]);
                ++tried;
            }
            watchdog_.spend(3 * count + tried * (memories + 8));
        }
    }
    std::ranges::fill(is_achieved_, 0);
    from_start_.clear();
    for (const VertexId start : task_.starts) {
        for (int left = 0; left <= most_left_; ++left) from_start_.push_back(first_leg(start, left).first);
    }
}

LandmarkBound::Memory LandmarkBound::memory_at(std::size_t stop) const {
    Memory memory = 0;
    for (int bit = std::min<int>(remembered_, nearest_[stop].size()); bit-- > 0;)
        memory = memory << 1 | is_achieved_[nearest_[stop][bit]];
    return memory;
}

std::pair<LandmarkBound::Length, std::size_t> LandmarkBound::first_leg(VertexId vertex, int left) {
    if (left == 0) return {to_exit_.empty() ? 0 : std::min<Steps>(to_exit_[vertex] * fractions_, longest), 0};
    std::pair<Length, std::size_t> best{longest, 0};
    for (std::size_t stop = 0; stop < stops_.size(); ++stop) {
        const Length so_far = to_stop_[vertex * stops_.size() + stop] + penalties_[stops_[stop].landmark],
                     *const next = rest(left - 1, stop);
        if (!is_achieved_[stops_[stop].landmark] && so_far + next[0] < best.first)
            best = std::min(best, {so_far + next[memory_at(stop)], stop});
    }
    return best;
}

std::int64_t LandmarkBound::penalised(State state, int left, std::vector<int>* shares) {
    const auto least_for = [&](int walker, int count) {
        const VertexId vertex = GraphTask::position(state, walker);
        if (vertex == task_.starts[walker]) return from_start_[walker * (most_left_ + 1) + count];
        const std::uint32_t stop = stop_at_[vertex];
        // A walker may come back to a switch at any time, and the table is for first visits.
        const bool may_be_back = stop != no_stop && task_.labels[vertex].is_complex &&
                                 !landmarks_.is_optional(stops_[stop].landmark);
        return stop == no_stop || may_be_back ? first_leg(vertex, count).first
                                              : rest(count, stop)[memory_at(stop)];
    };
    // By walker and count: the least length in which that walker and the later ones achieve so many
    // landmarks.
    const int first = task_.first_free_walker(state), last = task_.walker_count() - 1;
    std::array<std::array<Length, max_flags + 1>, max_walkers> together;
    const auto best_share = [&](int walker, int count, const auto& own) {
        std::pair<Length, int> best{longest, 0};
        for (int share = 0; share <= count; ++share)
            best = std::min(best, {own(share) + together[walker + 1][count - share], share});
        return best;
    };
    for (int walker = last; walker > first; --walker) {
        std::array<Length, max_flags + 1> own;
        for (int count = 0; count <= left; ++count) own[count] = least_for(walker, count);
        for (int count = 0; count <= left; ++count)
            together[walker][count] =
                walker == last ? own[count]
                               : best_share(walker, count, [&](int share) { return own[share]; }).first;
    }
    std::int64_t total =
        first == last ? least_for(first, left)
                      : best_share(first, left, [&](int share) { return least_for(first, share); }).first;
    for (int walker = first; shares != nullptr && walker <= last; left -= shares->back(), ++walker)
        shares->push_back(walker == last ? left : best_share(walker, left, [&](int share) {
                                                      return least_for(walker, share);
                                                  }).second);
    for (std::uint32_t landmark = 0; landmark < landmarks_.size(); ++landmark)
        total -= is_achieved_[landmark] ? 0 : penalties_[landmark];
    return total;
}

void LandmarkBound::count_visits(VertexId start, int left, std::vector<int>& visits) {
    if (left == 0) return;
    std::size_t stop = first_leg(start, left).second;
    for (Memory memory = 0; ++visits[stops_[stop].landmark], --left > 0;) {
        std::tuple<Length, std::size_t, Memory> best{longest, 0, 0};
        for (std::size_t to = 0; to < stops_.size(); ++to) {
            const Leg& leg = legs_[stop * stops_.size() + to];
            Memory carried = leg.kept;
            for_each_bit(memory, [&](int bit) { carried |= leg.moved[bit]; });
            if (!(memory & leg.barring))
                best = std::min(
                    best, {leg.length + penalties_[stops_[to].landmark] + rest(left - 1, to)[carried], to,
                           carried});
        }
        std::tie(std::ignore, stop, memory) = best;
    }
}

/// Subgradient ascent with Polyak's steps, along an average of the last few gradients. A landmark that is
/// visited twice gets a higher penalty. The penalty of an optional landmark never falls below 0, since a
/// route may leave it out.
void LandmarkBound::fit_penalties(int rounds, Steps cutoff) {
    constexpr std::int64_t unit = 1024;
    const std::int64_t highest = longest / 2 / (most_left_ + 1);
    std::vector<Length> best_penalties = penalties_;
    std::vector<std::int64_t> direction(landmarks_.size());
    std::int64_t best = -longest, pace = stage_ == 0 ? unit : unit / 2;
    for (int round = 0, stalled = 0; round < rounds; ++round) {
        tabulate();
        std::vector<int> shares, visits(landmarks_.size());
        const std::int64_t value = penalised(first_, most_left_, &shares);
        stalled = value > best ? 0 : stalled + 1;
        if (value > best) std::tie(best, best_penalties) = std::pair(value, penalties_);
        if (best > (cutoff - 1) * fractions_ || best > longest / 2) break;
        if (stalled % 4 == 3) pace = pace * 2 / 3;
        for (int walker = 0; walker < task_.walker_count(); ++walker)
            count_visits(task_.starts[walker], shares[walker], visits);
        std::int64_t norm = 0;
        for (std::uint32_t landmark = 0; landmark < landmarks_.size(); ++landmark) {
            std::int64_t& slope = direction[landmark];
            slope = (round == 0 ? 4 : 1) * (visits[landmark] - 1) * unit / 4 + slope * 3 / 4;
            if (landmarks_.is_optional(landmark) && penalties_[landmark] == 0)
                slope = std::max<std::int64_t>(slope, 0);
            norm += slope * slope;
        }
        const std::int64_t gap =
            std::min(cutoff * fractions_, std::max<std::int64_t>(best, 0) * 5 / 4 + 4 * fractions_) - best;
        for (std::uint32_t landmark = 0; landmark < landmarks_.size(); ++landmark) {
            const std::int64_t step = gap * pace * direction[landmark] / std::max(norm, unit * unit);
            penalties_[landmark] = std::clamp<std::int64_t>(
                penalties_[landmark] + step, landmarks_.is_optional(landmark) ? 0 : -highest, highest);
        }
    }
    penalties_ = best_penalties;
}

void LandmarkBound::improve(Steps cutoff, Flood& flood) {
    if (stage_ == 0) measure(cutoff, flood);
    const auto [fitting, rounds, remembered] = effort_stages[stage_];
    remember(fitting);
    fit_penalties(rounds, cutoff);
    remember(remembered);
    tabulate();
    ++stage_;
}

Steps LandmarkBound::at(State state) {
    for (std::uint32_t landmark = 0; landmark < landmarks_.size(); ++landmark)
        is_achieved_[landmark] = landmarks_.is_achieved(state, landmark);
    watchdog_.spend(60 + 3 * landmarks_.size());
    // To count fewer optional landmarks than are left only shortens the walk.
    const std::int64_t length = penalised(state, std::min(landmarks_.left(state), most_left_), nullptr);
    return std::max<Steps>(0, length + fractions_ - 1) / fractions_;
}

}  // namespace keymaze
