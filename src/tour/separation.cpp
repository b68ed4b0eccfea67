#include "tour/separation.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

namespace keymaze {
namespace {

constexpr double tolerance = 1e-6, least_violation = 1e-3;

StopSet union_of(const StopSet& a, const StopSet& b) {
    StopSet both(a.size() + b.size());
    std::ranges::merge(a, b, both.begin());
    return both;
}

/// Makes one of all the legs that join the same two stops, and drops those that join a stop to itself.
std::vector<UsedLeg> added_up(std::vector<UsedLeg> legs) {
    for (UsedLeg& leg : legs) leg = {std::min(leg.a, leg.b), std::max(leg.a, leg.b), leg.share};
    std::ranges::stable_sort(legs, {}, [](const UsedLeg& leg) { return std::pair(leg.a, leg.b); });
    std::vector<UsedLeg> sums;
    for (const UsedLeg& leg : legs) {
        if (leg.a == leg.b) continue;
        if (sums.empty() || sums.back().a != leg.a || sums.back().b != leg.b)
            sums.push_back({leg.a, leg.b, 0});
        sums.back().share += leg.share;
    }
    return sums;
}

template <class Item>
std::vector<Item> in_order_of_rank(std::map<Item, double> ranked) {
    std::vector<std::pair<double, Item>> order;
    while (!ranked.empty()) {
        auto node = ranked.extract(ranked.begin());
        order.emplace_back(node.mapped(), std::move(node.key()));
    }
    std::ranges::stable_sort(order, {}, [](const auto& one) { return one.first; });
    std::vector<Item> items;
    items.reserve(order.size());
    for (auto& [rank, item] : order) items.push_back(std::move(item));
    return items;
}

/// Shrinks sets of stops to one *blob* each, and looks at the borders that it meets on the way.
class Separator {
public:
    Separator(Stop stops, std::uint32_t seed, Watchdog& watchdog)
        : stops_(stops), random_(seed), watchdog_(watchdog) {}

    Separation search(std::span<const UsedLeg> legs) {
        legs_ = added_up({legs.begin(), legs.end()});
        for (Stop stop = 0; stop < stops_; ++stop) blobs_.push_back({stop});
        for (const UsedLeg& leg : legs_) note_pair(leg);
        do {
            find_combs();
            watchdog_.spend(200 * legs_.size());
        } while (blobs_.size() > 3 && shrink_whole_legs());
        while (blobs_.size() > 1) shrink_by_a_cut();
        return {in_order_of_rank(std::move(cuts_)), in_order_of_rank(std::move(branches_))};
    }

private:
    StopSet smaller_side(StopSet set) const { return keymaze::smaller_side(std::move(set), stops_); }

    void note(const StopSet& set, double border) {
        if (set.size() == stops_) return;
        if (border < 2 - least_violation) {
            const StopSet side = smaller_side(set);
            cuts_.emplace(LegCount{{side}, 0, static_cast<int>(side.size()) - 1}, border - 2);
        } else if (std::abs(border - 3) < 1 - least_violation) {
            branches_.emplace(smaller_side(set), std::abs(border - 3));
        }
        watchdog_.spend(200 + 2 * set.size());
    }

    /// Each blob is crossed twice, so two of them together are crossed four times, less twice the leg between
    /// them.
    void note_pair(const UsedLeg& leg) {
        if (std::abs(leg.share - 1) > tolerance)
            note(union_of(blobs_[leg.a], blobs_[leg.b]), 4 - 2 * leg.share);
    }

    /// Joins the ends of some whole legs, no two of which share a blob. If there was a subtour, there still
    /// is one (Padberg and Rinaldi, 1990). False if there is no whole leg.
    bool shrink_whole_legs() {
        constexpr Stop unset = ~0U;
        for (std::size_t i = 1; i < legs_.size(); ++i) std::swap(legs_[i], legs_[random_() % (i + 1)]);
        std::vector<Stop> numbers(blobs_.size(), unset);
        std::vector<StopSet> larger;
        for (const auto [a, b, share] : legs_) {
            if (std::abs(share - 1) > tolerance || numbers[a] != unset || numbers[b] != unset) continue;
            numbers[a] = numbers[b] = larger.size();
            larger.push_back(union_of(blobs_[a], blobs_[b]));
        }
        const Stop joined = larger.size();
        if (joined == 0) return false;
        for (Stop blob = 0; blob < blobs_.size(); ++blob) {
            if (numbers[blob] != unset) continue;
            numbers[blob] = larger.size();
            larger.push_back(std::move(blobs_[blob]));
        }
        blobs_ = std::move(larger);
        for (UsedLeg& leg : legs_) leg = {numbers[leg.a], numbers[leg.b], leg.share};
        legs_ = added_up(std::move(legs_));
        for (const UsedLeg& leg : legs_) {
            if (leg.a < joined) note_pair(leg);
        }
        return true;
    }

    /// One phase of Stoer and Wagner's method (1997). Each phase gives a border, and one of those is crossed
    /// least of all.
    void shrink_by_a_cut() {
        std::vector<std::vector<std::pair<Stop, double>>> next(blobs_.size());
        for (const auto [a, b, share] : legs_) {
            next[a].emplace_back(b, share);
            next[b].emplace_back(a, share);
        }
        std::vector<double> ties(blobs_.size());
        Stop last = 0, before_last = 0;
        double border = 0;
        for (std::size_t turn = 0; turn < blobs_.size(); ++turn) {
            before_last = std::exchange(last, std::ranges::max_element(ties) - ties.begin());
            border = std::exchange(ties[last], -HUGE_VAL);
            for (const auto& [other, share] : next[last]) ties[other] += share;
        }
        note(blobs_[last], border);
        watchdog_.spend(blobs_.size() * (blobs_.size() + 100));

        blobs_[before_last] = union_of(blobs_[before_last], blobs_[last]);
        blobs_.erase(blobs_.begin() + last);
        const auto renumber = [&](Stop blob) {
            blob = blob == last ? before_last : blob;
            return blob - (blob > last);
        };
        for (UsedLeg& leg : legs_) leg = {renumber(leg.a), renumber(leg.b), leg.share};
        std::erase_if(legs_, [](const UsedLeg& leg) { return leg.a == leg.b; });
    }

    static double doubt(const UsedLeg& leg) { return std::min(leg.share, 1 - leg.share); }

    /// A comb is broken where a border has an odd number of whole legs and little else. So the blobs are
    /// joined by their most fractional legs first, and each group that arises is tried as a comb's handle.
    void find_combs() {
        std::vector<UsedLeg> legs = legs_;
        std::ranges::stable_sort(legs, std::greater(), doubt);
        std::vector<Stop> groups(blobs_.size());
        std::iota(groups.begin(), groups.end(), 0);
        for (const UsedLeg& leg : legs) {
            const Stop kept = groups[leg.a], joined = groups[leg.b];
            if (doubt(leg) < least_violation || kept == joined) continue;
            std::ranges::replace(groups, joined, kept);
            try_handle([&](Stop blob) { return groups[blob] == kept; });
            watchdog_.spend(3 * legs.size());
        }
    }

    /// The teeth are an odd number of legs that leave the handle, each with the blobs at both of its ends.
    void try_handle(const auto& is_in_handle) {
        std::vector<const UsedLeg*> teeth;
        const UsedLeg* most_doubtful = nullptr;
        double border = 0, slack = 0;
        for (const UsedLeg& leg : legs_) {
            if (is_in_handle(leg.a) == is_in_handle(leg.b)) continue;
            border += leg.share;
            slack += doubt(leg);
            if (leg.share > 0.5) teeth.push_back(&leg);
            if (most_doubtful == nullptr || doubt(leg) > doubt(*most_doubtful)) most_doubtful = &leg;
        }
        if (teeth.size() % 2 == 0 && most_doubtful != nullptr) {
            slack += 1 - 2 * doubt(*most_doubtful);
            if (std::erase(teeth, most_doubtful) == 0) teeth.push_back(most_doubtful);
        }
        const bool is_broken = teeth.size() >= 3 && slack < 1 - least_violation;
        if (!is_broken && border >= 4) return;

        StopSet handle;
        for (Stop blob = 0; blob < blobs_.size(); ++blob) {
            if (is_in_handle(blob)) std::ranges::copy(blobs_[blob], std::back_inserter(handle));
        }
        std::ranges::sort(handle);
        note(handle, border);
        if (!is_broken) return;
        LegCount comb{{smaller_side(handle)}};
        for (const UsedLeg* tooth : teeth)
            comb.sets.push_back(smaller_side(union_of(blobs_[tooth->a], blobs_[tooth->b])));
        std::ranges::sort(comb.sets);
        for (const StopSet& set : comb.sets) comb.most += static_cast<int>(set.size());
        comb.most -= static_cast<int>(3 * teeth.size() + 1) / 2;
        cuts_.emplace(std::move(comb), slack - 1);
    }

    Stop stops_;
    std::minstd_rand random_;
    Watchdog& watchdog_;
    std::vector<StopSet> blobs_;
    std::vector<UsedLeg> legs_;  ///< Between blobs.
    std::map<LegCount, double> cuts_;
    std::map<StopSet, double> branches_;
};

}  // namespace

Separation separate(Stop stops, std::span<const UsedLeg> legs, std::uint32_t seed, Watchdog& watchdog) {
    return Separator(stops, seed, watchdog).search(legs);
}

StopSet smaller_side(StopSet set, Stop stops) {
    if (2 * set.size() <= stops) return set;
    StopSet rest;
    for (Stop stop = 0, next = 0; stop < stops; ++stop)
        next < set.size() && set[next] == stop ? void(++next) : rest.push_back(stop);
    return rest;
}

double crossings(const StopSet& set, Stop stops, std::span<const UsedLeg> legs) {
    std::vector<std::uint8_t> is_in(stops);
    for (const Stop stop : set) is_in[stop] = 1;
    double sum = 0;
    for (const auto [a, b, share] : legs) sum += is_in[a] != is_in[b] ? share : 0;
    return sum;
}

}  // namespace keymaze
