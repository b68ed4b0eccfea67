#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "replay/playthrough.hpp"

namespace keymaze {

Replay replay(const Maze& maze, std::string_view route) {
    const Rules rules(maze.data());
    const Links& links = rules.links();
    Playthrough game(rules);
    Replay result;
    std::vector<bool> is_flipped(links.circuit_names.size());
    std::vector<std::int64_t> values = game.variables();
    const auto name_of_variable = [&](std::size_t number) { return rules.maze.own->names.variables[number]; };
    for (int walker = 0; walker < game.walkers(); ++walker) {
        if (const RuleStage* rule = game.new_rule_at(game.cell_of(walker)))
            result.becomings.emplace_back(0, game.cell_of(walker), rule->name);
    }
    result.fault = game.play(route, [&](const Step& step) {
        result.steps.push_back(step);
        if (const RuleStage* rule = game.new_rule_after(step))
            result.becomings.emplace_back(result.steps.size(), step.to, rule->name);
        for (std::size_t i = 0; &step == &game.last_move().back() && i < values.size(); ++i) {
            if (std::exchange(values[i], game.variables()[i]) != game.variables()[i])
                result.assignments.emplace_back(result.steps.size(), name_of_variable(i), values[i]);
        }
        if (step.event != Step::Event::pressed_switch) return;
        for (const std::uint32_t circuit : links.circuits_of(*maze.feature_at(step.to))) {
            if (is_flipped[circuit] == game.is_flipped(circuit)) continue;
            is_flipped[circuit].flip();
            result.flips.emplace_back(result.steps.size() - 1, links.circuit_names[circuit]);
        }
    });
    for (std::size_t i = 0; i < values.size(); ++i) result.variables[name_of_variable(i)] = values[i];
    result.finished = game.finished();
    result.cost = game.cost();
    result.moves = game.moves();
    for (int kind = 0; kind < maze.kind_count(); ++kind)
        result.keys.push_back(game.keys_in_hand(static_cast<Kind>(kind)));
    for (std::uint8_t walker = 0; walker < game.walkers() && !result.finished; ++walker) {
        for (std::uint32_t number = 1; const std::uint32_t stop : game.stops_for(walker)) {
            const Cell cell = rules.maze.open.cell(stop);
            if (cell != game.cell_of(walker)) result.jumps.push_back({walker, number, cell});
            ++number;
        }
    }
    return result;
}

}  // namespace keymaze
