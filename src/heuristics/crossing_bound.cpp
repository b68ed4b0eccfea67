#include "heuristics/crossing_bound.hpp"

#include <algorithm>
#include <cstring>

namespace keymaze {
namespace {

/// Raises each count to its `least`, in whole groups of 16, which take one vector instruction each.
void raise_to(std::span<std::uint8_t> counts, const std::uint8_t* least) {
    using Group = std::array<std::uint8_t, 16>;
    for (std::size_t first = 0; first < counts.size(); first += sizeof(Group)) {
        Group group, floor;
        std::memcpy(&group, &counts[first], sizeof group);
        std::memcpy(&floor, least + first, sizeof floor);
        for (std::size_t i = 0; i < group.size(); ++i) group[i] = std::max(group[i], floor[i]);
        std::memcpy(&counts[first], &group, sizeof group);
    }
}

/// The flags of a set that need no other flag of the set first. Their crossings include those of the rest.
FlagSet first_in_line(const GraphTask& task, FlagSet flags) {
    FlagSet first = flags;
    for_each_bit(flags, [&](int flag) { first &= ~task.after[flag]; });
    return first;
}

std::uint64_t eight_at(const std::uint8_t* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

}  // namespace

void CrossingBound::reset(const GraphTask& task, const CutFinder::Territory& territory, VertexId start,
                          const std::array<Steps, max_flags>& onward) {
    task_ = &task;
    start_ = start;
    targets_ = territory.is_shared ? 0 : territory.targets;
    if (targets_ == 0) return;

    cuts_ = territory.cuts;
    if (cuts_.size() > most_cuts) std::ranges::stable_sort(cuts_, std::greater(), &Cut::length);
    groups_ = (std::min(cuts_.size(), most_cuts) + 15) / 16;
    cuts_.resize(16 * groups_);
    for (std::size_t four = 0; four < 4 * groups_; ++four) {
        for (unsigned subset = 1; subset < 16; ++subset) {
            sums_[four][subset] =
                sums_[four][subset & (subset - 1)] + cuts_[4 * four + std::countr_zero(subset)].length;
        }
    }

    may_be_last_ = 0;
    for (FlagSet waiting = targets_; waiting != 0;) {
        for_each_bit(waiting, [&](int flag) {
            const FlagSet later = task.after[flag] & targets_;
            if (later & waiting) return;
            waiting &= ~(FlagSet{1} << flag);
            may_be_last_ |= FlagSet{later == 0} << flag;

            Target& target = by_flag_[flag] = {.onward = onward[flag]};
            for_each_bit(first_in_line(task, later), [&](int next) {
                raise_to({target.from_near.data(), cuts_.size()}, by_flag_[next].from_near.data());
                raise_to({target.from_far.data(), cuts_.size()}, by_flag_[next].from_far.data());
            });
            Counts is_beyond;
            for (std::size_t cut = 0; cut < cuts_.size(); ++cut)
                is_beyond[cut] = cuts_[cut].far_side >> flag & 1;
            for (std::size_t first = cuts_.size(); first > 0;) {  // Eight cuts at a time, a byte each.
                first -= 8;
                const std::uint64_t beyond = eight_at(&is_beyond[first]), mask = 0xff * beyond;
                const std::uint64_t rest =
                    (eight_at(&target.from_far[first]) & mask) | (eight_at(&target.from_near[first]) & ~mask);
                const std::uint64_t from_near = rest + beyond, from_far = rest + (beyond ^ each_byte);
                std::memcpy(&target.from_near[first], &from_near, 8);
                std::memcpy(&target.from_far[first], &from_far, 8);
                target.beyond.push_byte(lowest_bits_of_bytes(beyond));
            }
        });
    }
}

void CrossingBound::focus(FlagSet collected) {
    if (targets_ == 0) return;

    Counts near{}, far{};
    for_each_bit(first_in_line(*task_, targets_ & ~collected), [&](int flag) {
        raise_to({near.data(), cuts_.size()}, by_flag_[flag].from_near.data());
        raise_to({far.data(), cuts_.size()}, by_flag_[flag].from_far.data());
    });
    Steps from_near = 0;
    for (std::size_t cut = 0; cut < cuts_.size(); ++cut) from_near += near[cut] * cuts_[cut].length;
    from_near_ = from_near;
    odd_ = longer_from_far_ = shorter_from_far_ = {};
    for (std::size_t first = cuts_.size(); first > 0;) {
        first -= 8;
        // Counts are at most 64, so with the top bit of each byte lent, no byte borrows from the next.
        const std::uint64_t nears = eight_at(&near[first]), fars = eight_at(&far[first]),
                            lent = each_byte << 7;
        odd_.push_byte(lowest_bits_of_bytes(nears));
        longer_from_far_.push_byte(lowest_bits_of_bytes(~((nears | lent) - fars) >> 7));
        shorter_from_far_.push_byte(lowest_bits_of_bytes(~((fars | lent) - nears) >> 7));
    }
}

Steps CrossingBound::length_of(CutSet cuts) const {
    Steps sum = 0;
    for (std::size_t group = 0; group < groups_; ++group) {
        const auto sixteen = static_cast<unsigned>((group < 4 ? cuts.low : cuts.high) >> 16 * (group % 4));
        for (std::size_t four = 0; four < 4; ++four) sum += sums_[4 * group + four][sixteen >> 4 * four & 15];
    }
    return sum;
}

Steps CrossingBound::at(VertexId vertex, FlagSet collected) const {
    const FlagSet here = task_->labels[vertex].gives & targets_;
    if ((targets_ & ~collected) == 0 || (here == 0 && vertex != start_)) return 0;
    const CutSet beyond = here != 0 ? by_flag_[std::countr_zero(here)].beyond : CutSet();

    // The two sides of a cut differ by at most one crossing. Where the crossings would leave the walker on
    // the wrong side for its last key, it needs one more.
    const CutSet ends_beyond = odd_ ^ beyond ^ (beyond & (longer_from_far_ ^ shorter_from_far_));
    Steps last = endless;
    for_each_bit(may_be_last_ & ~collected, [&](int flag) {
        last = std::min(last, length_of(ends_beyond ^ by_flag_[flag].beyond) + by_flag_[flag].onward);
    });
    return from_near_ + length_of(beyond & longer_from_far_) - length_of(beyond & shorter_from_far_) + last;
}

}  // namespace keymaze
