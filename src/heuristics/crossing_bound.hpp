#pragma once

#include <array>
#include <vector>

#include "heuristics/cuts.hpp"

namespace keymaze {

/// A lower bound on the steps that one walker has left, where no other walker can reach its targets. It needs
/// a symmetric graph.
///
/// Suppose that key a must come before key b, and b before c, and that b lies on the other side of a cut from
/// a and c. Then the walker crosses that cut at least twice. It also ends on the side of whichever key is its
/// last. The bound is the sum of such crossings over all cuts, for the best choice of the last key. In a tree
/// it is seldom far off.
class CrossingBound {
public:
    /// `onward`, by flag, is the least steps that follow if that key is the last.
    void reset(const GraphTask& task, const CutFinder::Territory& territory, VertexId start,
               const std::array<Steps, max_flags>& onward);

    /// Prepares for states that have collected these flags and at most one more, at which the walker stands.
    void focus(FlagSet collected);
    /// 0 unless the walker stands on its start or on one of its targets.
    Steps at(VertexId vertex, FlagSet collected) const;

private:
    static constexpr std::size_t most_cuts = 128;
    /// A bit for each cut.
    struct CutSet {
        std::uint64_t low = 0, high = 0;

        /// Adds eight cuts, and shifts the others up.
        void push_byte(std::uint64_t bits) { *this = {low << 8 | bits, high << 8 | low >> 56}; }
        CutSet operator^(CutSet other) const { return {low ^ other.low, high ^ other.high}; }
        CutSet operator&(CutSet other) const { return {low & other.low, high & other.high}; }
    };
    using Counts = std::array<std::uint8_t, most_cuts>;

    struct Target {
        CutSet beyond{};  ///< The cuts on whose far side it lies.
        /// The crossings that it takes to collect this target and all that must follow it, from each side of
        /// each cut.
        Counts from_near{}, from_far{};
        Steps onward = 0;
    };

    Steps length_of(CutSet cuts) const;

    const GraphTask* task_ = nullptr;
    VertexId start_ = 0;
    FlagSet targets_ = 0, may_be_last_ = 0;
    std::array<Target, max_flags> by_flag_;
    std::vector<Cut> cuts_;
    std::size_t groups_ = 0;  ///< Of 16 cuts.
    /// For each four cuts, the sum of the lengths of each subset.
    std::array<std::array<Steps, 16>, most_cuts / 4> sums_{};

    // For the flags in focus: the steps that are left for a walker on the near side of every cut, and the
    // cuts on whose far side that number differs.
    Steps from_near_ = 0;
    CutSet odd_, longer_from_far_, shorter_from_far_;
};

}  // namespace keymaze
