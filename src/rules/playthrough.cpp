#include "rules/playthrough.hpp"

namespace keymaze {

std::span<const Step> Playthrough::play(Move move) {
    assert(!finished_);
    account_.steps.clear();
    if (const auto outcome = game_.play(state_, move, &account_)) {
        cost_ += outcome->cost;
        ++moves_;
        finished_ = outcome->wins;
        for (Step& step : account_.steps) step.cost = cost_;
    }
    return account_.steps;
}

std::optional<std::string> Playthrough::play(std::string_view route,
                                             const std::function<void(const Step&)>& visit) {
    MoveReader moves(route, walkers());
    while (!moves.at_end()) {
        if (finished_) return "the goal is already met";
        const std::optional<Move> move = moves.next();
        if (!move) break;
        if (play(*move).empty()) return account_.refusal;
        for (const Step& step : account_.steps) visit(step);
    }
    return moves.fault;
}

Replay replay(const Maze& maze, std::string_view route) {
    const Rules rules(maze.data());
    Playthrough game(rules);
    Replay result;
    const Links& links = game.game().links;
    std::vector<bool> is_flipped(links.circuit_names.size());
    result.fault = game.play(route, [&](const Step& step) {
        result.steps.push_back(step);
        if (step.event != Step::Event::pressed_switch) return;
        for (const std::uint32_t circuit : links.circuits_of(*maze.feature_at(step.to))) {
            if (is_flipped[circuit] == game.game().is_flipped(game.state(), circuit)) continue;
            is_flipped[circuit].flip();
            result.flips.emplace_back(result.steps.size() - 1, links.circuit_names[circuit]);
        }
    });
    result.finished = game.finished();
    result.cost = game.cost();
    result.moves = game.moves();
    for (int kind = 0; kind < maze.kind_count(); ++kind)
        result.keys.push_back(game.game().keys_in_hand(game.state(), static_cast<Kind>(kind)));
    for (std::uint8_t walker = 0; walker < game.walkers() && !result.finished; ++walker) {
        const Game::Index here = game.game().position(game.state(), walker);
        const std::optional<Game::Jumps> jumps = game.game().jumps_at(here);
        if (!jumps) continue;
        for (std::uint32_t number = 1; const std::uint32_t stop : links.stops(jumps->link)) {
            if (stop != here) result.jumps.push_back({walker, number, rules.maze.open.cell(stop)});
            ++number;
        }
    }
    return result;
}

}  // namespace keymaze
