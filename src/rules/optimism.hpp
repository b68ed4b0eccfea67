#pragma once

#include <functional>
#include <vector>

#include "level/overlays.hpp"
#include "rules/game.hpp"

namespace keymaze {

/// All that might still be reached from a state if nothing more were ever lost: no key used up, no floor
/// crumbled, no gate shut again, and no place left behind. What it does not reach, no route does. Where moves
/// can be walked back and keys are kept and never harm, the converse holds too.
class Optimism {
public:
    /// About linear in the cells. With `rounds`, it notes in which round it reaches each. `spend` hears of
    /// the work as
    /// it goes, and may throw.
    Optimism(const Game& game, State state, Rounds* rounds = nullptr,
             const std::function<void(std::uint64_t)>& spend = {});

    bool can_win() const { return can_win_; }
    /// Whether a walker might enter the cell, or press the solid switch in it.
    bool touches(Cell cell) const { return touched_.test(cell); }
    /// The features that it meets and cannot pass, in reading order.
    std::vector<const Feature*> barriers() const;
    /// In the watchdog's units.
    std::uint64_t work() const { return 300 + 10 * work_ + touched_.end() / 16; }

private:
    using Index = Game::Index;

    struct Attempt {
        Index from;
        Direction way;
    };

    void stand(Index index);
    void touch(Index index);
    void jump_from(Index index);
    void attempt(Attempt step);
    bool has_wanted_keys() const;
    bool is_in_order(const Feature& key) const;
    bool opens(const Feature& lock) const;
    bool gate_stays_shut(const Feature& feature) const;
    bool admits(const Feature& feature) const;
    bool stops_at(const Feature* feature) const;
    /// Takes what the keys and switches that have been touched give. False if that is nothing new.
    bool harvest();

    const Game& game_;
    const MazeData& maze_ = game_.maze;
    State state_;
    Rounds* rounds_;
    BitGrid stood_, touched_;
    std::vector<Index> fresh_;
    std::vector<Attempt> waiting_;
    std::vector<const Feature*> found_;
    std::vector<bool> link_is_used_, may_change_;  ///< By link, and by circuit.
    std::array<std::int64_t, max_kinds> picked_{};
    bool can_win_ = false;
    std::uint64_t work_ = 0;
};

}  // namespace keymaze
