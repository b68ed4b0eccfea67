#include "sokoban/matching.hpp"

#include <algorithm>
#include <limits>

namespace keymaze::sokoban {

constexpr int unowned = -1;

void Matching::solve(std::span<const std::int32_t* const> rows) {
    rows_.assign(rows.begin(), rows.end());
    owners_.assign(rows.size() + 1, unowned);
    crate_potentials_.assign(rows.size(), 0);
    target_potentials_.assign(rows.size() + 1, 0);
    before_.resize(rows.size() + 1);
    for (int crate = 0; crate < std::ssize(rows); ++crate) augment(crate);
}

/// The crate's potential may now be too high, but the first step of the augmenting path puts that right.
void Matching::replace(int crate, const std::int32_t* row) {
    rows_[crate] = row;
    *std::ranges::find(owners_, crate) = unowned;
    augment(crate);
}

void Matching::augment(int crate) {
    const int root = static_cast<int>(rows_.size());
    slack_.assign(root + 1, std::numeric_limits<std::int64_t>::max() / 2);
    is_in_tree_.assign(root + 1, false);
    int target = root;
    for (owners_[root] = crate; owners_[target] != unowned;) {
        is_in_tree_[target] = true;
        const int owner = owners_[target];
        int nearest = root;
        for (int other = 0; other < root; ++other) {
            if (is_in_tree_[other]) continue;
            const std::int64_t reduced =
                rows_[owner][other] - crate_potentials_[owner] - target_potentials_[other];
            if (reduced < slack_[other]) {
                slack_[other] = reduced;
                before_[other] = target;
            }
            if (nearest == root || slack_[other] < slack_[nearest]) nearest = other;
        }
        const std::int64_t change = slack_[nearest];
        for (int other = 0; other <= root; ++other) {
            if (is_in_tree_[other]) crate_potentials_[owners_[other]] += change;
            (is_in_tree_[other] ? target_potentials_ : slack_)[other] -= change;
        }
        target = nearest;
    }
    for (; target != root; target = before_[target]) owners_[target] = owners_[before_[target]];
}

std::int64_t Matching::cost() const {
    std::int64_t sum = 0;
    for (std::size_t target = 0; target < rows_.size(); ++target) sum += rows_[owners_[target]][target];
    return sum;
}

}  // namespace keymaze::sokoban
