#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grid/cell_ranks.hpp"
#include "keymaze/replay.hpp"
#include "mechanics/rules.hpp"
#include "task/route.hpp"

namespace keymaze {

/// A game in progress, played by the maze's own rules, which tells of every event and of why a move is
/// refused.
///
/// It shares no code with the tasks that the searches use. So a route that it accepts has had a second
/// opinion.
class Playthrough {
public:
    /// The rules must outlive this.
    explicit Playthrough(const Rules& rules);

    int walkers() const { return static_cast<int>(positions_.size()); }
    Cell cell_of(int walker) const { return maze_.open.cell(positions_[walker]); }
    bool finished() const { return finished_; }
    Steps cost() const { return cost_; }
    std::int64_t moves() const { return moves_; }

    std::int64_t keys_in_hand(Kind kind) const { return keys_[static_cast<int>(kind)].in_hand; }
    bool has_picked_up(int kind) const { return keys_[kind].picked_up > 0; }
    /// Whether this key has been picked up, or this lock opened.
    bool is_done(const Feature& feature) const {
        return feature.object < done_.size() && done_[feature.object];
    }
    /// Whether the gates of a circuit are not as they are drawn.
    bool is_flipped(std::uint32_t circuit) const { return flipped_[circuit]; }
    /// Where a walker could jump to, its own cell perhaps among them. Jump n leads to the nth.
    std::span<const std::uint32_t> stops_for(int walker) const;

    /// Plays a move, and returns its steps, which last until the next move. An illegal move has none.
    std::span<const Step> play(Move move);
    /// Plays a route up to its first fault, which it returns, and calls `visit` with each step.
    std::optional<std::string> play(std::string_view route, const std::function<void(const Step&)>& visit);

private:
    using Index = BitGrid::Index;
    enum class Obstacle : std::uint8_t { none, wall, leave, enter, crumbled, lock, goal, order, gate };

    /// The keys of one kind, by their worth.
    struct Keys {
        std::int64_t on_the_map = 0, picked_up = 0, in_hand = 0;
    };

    const Feature* feature_at(Index cell) const {
        return features_.contains(cell) ? &maze_.features[features_[cell]] : nullptr;
    }
    bool has_wanted_keys() const;
    bool is_in_order(const Feature& key) const;
    Obstacle why_shut(const Feature& lock) const;
    Obstacle obstacle(Index from, Direction way) const;
    std::string explain(Obstacle obstacle, Cell from, Direction way) const;

    void press(const Feature& lever);
    Step::Event enter(const Feature& feature);
    void go(Move move, Index to, Step::Event event, Step::Motion motion);
    void jump(Move move);
    void walk(Move move);

    const Rules& rules_;
    const MazeData& maze_ = rules_.maze;
    const Links& links_ = rules_.links();
    const std::array<KindSet, max_kinds> kinds_before_ = rules_.kinds_before();
    CellRanks features_{maze_.open};

    std::vector<Index> positions_;
    std::array<Keys, max_kinds> keys_{};
    std::vector<bool> done_;     ///< By object.
    std::vector<bool> flipped_;  ///< By circuit.
    BitGrid entered_{maze_.open.width(), maze_.open.height()};
    Steps cost_ = 0;
    std::int64_t moves_ = 0;
    bool finished_ = rules_.is_won_at_once();

    std::vector<Step> steps_;  ///< Of the last move.
    std::string refusal_;
};

}  // namespace keymaze
