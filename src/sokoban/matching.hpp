#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace keymaze::sokoban {

/// The cheapest way to give each crate a target of its own, by the Hungarian method. One crate's move is
/// followed in quadratic time.
class Matching {
public:
    static constexpr std::int32_t impossible = 1 << 20;

    /// Row i has the costs of crate i, by target. The rows must outlive this.
    void solve(std::span<const std::int32_t* const> rows);
    void replace(int crate, const std::int32_t* row);
    /// At least `impossible` if there is no way.
    std::int64_t cost() const;

private:
    void augment(int crate);

    std::vector<const std::int32_t*> rows_;
    /// Each list by target has one entry more, at which an augmenting path begins.
    std::vector<int> owners_;
    std::vector<std::int64_t> crate_potentials_, target_potentials_;
    std::vector<std::int64_t> slack_;
    std::vector<int> before_;
    std::vector<char> is_in_tree_;
};

}  // namespace keymaze::sokoban
