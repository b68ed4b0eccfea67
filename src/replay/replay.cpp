#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "replay/playthrough.hpp"

namespace keymaze {
namespace {

/// Writes down what a game tells of each step.
class Recorder {
public:
    explicit Recorder(const Rules& rules) : rules_(rules) {}

    Replay play(std::string_view route) && {
        for (int walker = 0; walker < game_.walkers(); ++walker) {
            if (const RuleStage* rule = game_.new_rule_at(game_.cell_of(walker)))
                result_.becomings.emplace_back(0, game_.cell_of(walker), rule->name);
        }
        note_plates();
        result_.fault = game_.play(route, [&](const Step& step) { note(step); });
        note_standing();
        return std::move(result_);
    }

private:
    void note(const Step& step) {
        const std::size_t before = result_.steps.size();
        result_.steps.push_back(step);
        if (&step == &game_.last_move().front()) {
            for (const auto& [steps, crate, to] : game_.last_crate_moves())
                result_.crate_moves.push_back({before + steps, crate, to});
            for (const Cell cell : game_.last_filled())
                result_.becomings.emplace_back(before + 1, cell, "floor");
        }
        if (const RuleStage* rule = game_.new_rule_after(step))
            result_.becomings.emplace_back(before + 1, step.to, rule->name);
        if (step.event == Step::Event::pressed_switch) note_flips(*maze_.feature_at(step.to));
        if (&step != &game_.last_move().back()) return;
        note_plates();
        for (std::size_t i = 0; i < values_.size(); ++i) {
            if (std::exchange(values_[i], game_.variables()[i]) != game_.variables()[i])
                result_.assignments.emplace_back(before + 1, maze_.own->names.variables[i], values_[i]);
        }
    }

    void note_flips(const Feature& lever) {
        for (const std::uint32_t circuit : links_.circuits_of(lever)) {
            if (std::exchange(circuits_[circuit], game_.is_flipped(circuit)) != game_.is_flipped(circuit))
                result_.flips.emplace_back(result_.steps.size() - 1, links_.circuit_names[circuit]);
        }
    }

    void note_plates() {
        for (std::uint32_t circuit = 0; has_plates_ && circuit < circuits_.size(); ++circuit) {
            const std::int64_t held = game_.count_held(circuit);
            if (game_.has_plates(circuit) && std::exchange(circuits_[circuit], held) != held)
                result_.holds.emplace_back(result_.steps.size(), links_.circuit_names[circuit], held);
        }
    }

    void note_standing() {
        for (std::size_t i = 0; i < values_.size(); ++i)
            result_.variables[maze_.own->names.variables[i]] = values_[i];
        result_.finished = game_.finished();
        result_.cost = game_.cost();
        result_.moves = game_.moves();
        result_.pushes = game_.pushes();
        for (std::size_t kind = 0; kind < maze_.kind_names.size(); ++kind)
            result_.keys.push_back(game_.keys_in_hand(static_cast<Kind>(kind)));
        for (std::uint8_t walker = 0; walker < game_.walkers() && !result_.finished; ++walker) {
            for (std::uint32_t number = 1; const std::uint32_t stop : game_.stops_for(walker)) {
                const Cell cell = maze_.open.cell(stop);
                if (cell != game_.cell_of(walker)) result_.jumps.push_back({walker, number, cell});
                ++number;
            }
        }
    }

    const Rules& rules_;
    const MazeData& maze_ = rules_.maze;
    const Links& links_ = rules_.links();
    const bool has_plates_ = maze_.involves_crates();
    Playthrough game_{rules_};
    std::vector<std::int64_t> values_ = game_.variables();
    /// Whether each is flipped, or how many of its plates are held.
    std::vector<std::int64_t> circuits_ = std::vector<std::int64_t>(links_.circuit_names.size());
    Replay result_;
};

}  // namespace

Replay replay(const Maze& maze, std::string_view route) {
    const Rules rules(maze.data());
    return Recorder(rules).play(route);
}

}  // namespace keymaze
