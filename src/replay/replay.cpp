#include <cstdint>
#include <string_view>
#include <vector>

#include "replay/playthrough.hpp"

namespace keymaze {

Replay replay(const Maze& maze, std::string_view route) {
    const Rules rules(maze.data());
    const Links& links = rules.links();
    Playthrough game(rules);
    Replay result;
    std::vector<bool> is_flipped(links.circuit_names.size());
    result.fault = game.play(route, [&](const Step& step) {
        result.steps.push_back(step);
        if (step.event != Step::Event::pressed_switch) return;
        for (const std::uint32_t circuit : links.circuits_of(*maze.feature_at(step.to))) {
            if (is_flipped[circuit] == game.is_flipped(circuit)) continue;
            is_flipped[circuit].flip();
            result.flips.emplace_back(result.steps.size() - 1, links.circuit_names[circuit]);
        }
    });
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
