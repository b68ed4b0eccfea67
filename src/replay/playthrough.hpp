#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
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

    int walkers() const { return static_cast<int>(now_.positions.size()); }
    Cell cell_of(int walker) const { return maze_.open.cell(now_.positions[walker]); }
    bool finished() const { return now_.finished; }
    Steps cost() const { return now_.cost; }
    std::int64_t moves() const { return now_.moves; }

    std::int64_t keys_in_hand(Kind kind) const { return now_.keys[static_cast<int>(kind)].in_hand; }
    bool has_picked_up(int kind) const { return now_.keys[kind].picked_up > 0; }
    /// Whether this key has been picked up, or this lock opened.
    bool is_done(const Feature& feature) const {
        return feature.object < now_.done.size() && now_.done[feature.object];
    }
    /// Whether the gates of a circuit are not as they are drawn.
    bool is_flipped(std::uint32_t circuit) const { return now_.flipped[circuit]; }
    /// In the order of `OwnRules::names`.
    const std::vector<std::int64_t>& variables() const { return now_.variables; }
    /// The rule that a cell has become, or null if it is as it was drawn.
    const RuleStage* new_rule_at(Cell cell) const { return new_rule_at(maze_.open.index(cell)); }
    /// For a step of the last move: the rule that the cell which it entered became, or null.
    const RuleStage* new_rule_after(const Step& step) const { return new_rules_[&step - steps_.data()]; }
    std::int64_t pushes() const { return now_.pushes; }
    /// In the order of `MazeData::crates`. A crate that is gone has none.
    const std::vector<std::optional<Cell>>& crates() const { return now_.crates; }
    /// How many plates of a circuit are held.
    std::int64_t count_held(std::uint32_t circuit) const;
    bool has_plates(std::uint32_t circuit) const { return !plates_[circuit].empty(); }
    bool has_just_pushed() const { return has_just_pushed_; }
    /// What the last move did to crates, in order. Their `steps` count within that move.
    std::span<const CrateMove> last_crate_moves() const { return crate_moves_; }
    /// The cells that the last move had crates fill.
    std::span<const Cell> last_filled() const { return filled_; }
    /// Where a walker could jump to, its own cell perhaps among them. Jump n leads to the nth.
    std::span<const std::uint32_t> stops_for(int walker) const;

    /// Plays a move, and returns its steps, which last until the next move. An illegal move has none, and may
    /// be left half done.
    std::span<const Step> play(Move move);
    /// Plays a route from the start up to its first fault, which it returns, and calls `visit` with each
    /// step.
    std::optional<std::string> play(std::string_view route, const std::function<void(const Step&)>& visit);
    /// The steps of the last move.
    std::span<const Step> last_move() const { return steps_; }

private:
    using Index = BitGrid::Index;
    enum class Obstacle : std::uint8_t {
        none,
        wall,
        corner,
        leave,
        enter,
        crumbled,
        condition,
        lock,
        goal,
        order,
        gate,
        crate
    };

    /// The keys of one kind, by their worth.
    struct Keys {
        std::int64_t on_the_map = 0, picked_up = 0, in_hand = 0;
    };

    /// All that moves change.
    struct Standing {
        std::vector<Index> positions{};
        std::array<Keys, max_kinds> keys{};
        std::vector<bool> done{};     ///< By object.
        std::vector<bool> flipped{};  ///< By circuit.
        BitGrid entered{};
        std::vector<std::int64_t> variables{};
        std::map<Index, const RuleStage*> new_rules{};
        std::vector<std::optional<Cell>> crates{};
        Steps cost = 0;
        std::int64_t moves = 0, pushes = 0;
        bool finished = false;
    };

    /// Where a slide is, and all that it may have changed.
    struct SlideState {
        Index at = 0;
        Direction way = left;
        std::size_t steps = 0;
        std::int64_t lasting_changes = 0;  ///< Those that cannot happen twice, such as a pick-up.
        std::vector<bool> flipped{};
        std::vector<std::int64_t> variables{};
        std::map<Index, const RuleStage*> new_rules{};  ///< Of this move alone.
    };

    /// Thrown by a move that is not legal.
    struct Refusal {
        std::string cause;
    };

    void restart();
    /// A cell that has become another has lost its thing.
    const Feature* feature_at(Index cell) const {
        return features_.contains(cell) && new_rule_at(cell) == nullptr ? &maze_.features[features_[cell]]
                                                                        : nullptr;
    }
    /// The ground as a step into the cell finds it.
    Tread ground_at(Index cell) const {
        return new_rule_at(cell) != nullptr ? new_rule_at(cell)->tread : maze_.tread(cell);
    }
    bool has_wanted_keys() const;
    bool is_in_order(const Feature& key) const;
    Obstacle why_shut(const Feature& lock) const;
    Obstacle obstacle(Index from, Direction way) const;
    std::string explain(Obstacle obstacle, Cell from, Direction way) const;

    bool is_gate_shut(const Feature& gate) const;
    bool may_leave(Index cell, Direction way) const;
    void press(const Feature& lever);
    Step::Event use(const Feature& feature, bool is_open);
    /// Does all that entering or pressing a cell does, and notes the step. `is_open` is whether its lock was,
    /// before the step.
    void enter(int walker, Index to, Step::Motion motion, bool is_open = true);
    void go(int walker, Index to, Step::Event event, Step::Motion motion);
    void jump(Move move);
    void walk(Move move);
    /// Takes one step of a move, and returns the direction of the next, if there is one.
    std::optional<Direction> step(int walker, Direction way, Step::Motion motion);

    // These follow the rules of a maze's own, and are in playthrough_scripts.cpp.
    const RuleStage* new_rule_at(Index cell) const;
    const RuleStage& rule_at(Index cell) const;
    std::string describe_now(Index cell) const;
    std::int64_t value_of(const Formula& formula, Index cell) const;
    void assign(std::span<const Assignment> effects, Index cell, const std::function<std::string()>& subject);
    /// Does a cell's `do` and `becomes`.
    void run_script(Index cell);
    const RuleStage* advance_rule(Index cell);
    Refusal death_in(Index cell) const;
    void wait(int walker);
    void require_end_of_slide(Index at, Direction way);

    // These move crates, and are in playthrough_crates.cpp.
    std::optional<std::size_t> crate_at(Index cell) const;
    bool are_crates_placed() const;
    /// Walkers and other crates are left to the caller.
    CrateFate fate_of_step(Index from, Direction way) const;
    bool lets_a_crate_by(const Feature& thing) const;
    void move_crate(std::size_t crate, Direction way, CrateFate fate);
    void slide_crate(std::size_t crate, Direction way);
    /// Moves the row of crates that a walker steps into.
    void push(int walker, Direction way);
    void settle_crates();

    const Rules& rules_;
    const MazeData& maze_ = rules_.maze;
    const Links& links_ = rules_.links();
    const std::array<KindSet, max_kinds> kinds_before_ = rules_.kinds_before();
    CellRanks features_{maze_.open};
    std::vector<std::vector<Index>> plates_{links_.circuit_names.size()};  ///< By circuit.
    Standing now_;

    std::vector<Step> steps_;                  ///< Of the last move.
    std::vector<const RuleStage*> new_rules_;  ///< By step.
    std::vector<CrateMove> crate_moves_;
    std::vector<Cell> filled_;
    bool restores_ = false, has_just_pushed_ = false;
    SlideState slide_, slide_mark_;
    std::string refusal_;
};

}  // namespace keymaze
