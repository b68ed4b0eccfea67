#include "generate/mutants.hpp"

#include <set>

#include "keymaze/replay.hpp"

namespace keymaze::contest {
namespace {

struct Mutation {
    std::string_view name;  ///< Describes a maze that kills the mutant.
    Role role;
    void (*change)(Symbol&);
};

void to_floor(Symbol& symbol) { symbol = {symbol.text, Role::floor}; }
void to_wall(Symbol& symbol) { symbol = {symbol.text, Role::wall}; }

constexpr std::array mutations{
    Mutation{"door-in-the-way", Role::door, to_floor},
    Mutation{"door-opened", Role::door, to_wall},
    Mutation{"key-used-twice", Role::door, [](Symbol& door) { door.spent = !door.spent; }},
    Mutation{"key-needed", Role::key, to_floor},
    Mutation{"later-key-in-the-way", Role::key,
             [](Symbol& key) { key.behaviour.passable = !key.behaviour.passable.value_or(true); }},
    Mutation{"exit-in-the-way", Role::exit,
             [](Symbol& exit) { exit.behaviour.passable = !exit.behaviour.passable.value_or(false); }},
    Mutation{"start-crossed", Role::start, [](Symbol& start) { start.ground = Tread::Patch({.enter = ""}); }},
    Mutation{"portal-taken", Role::portal, to_floor},
    Mutation{"portal-in-the-way", Role::portal,
             [](Symbol& portal) { portal.behaviour.forced = !portal.behaviour.forced; }},
    Mutation{"gate-in-the-way", Role::gate, to_floor},
    Mutation{"switch-pressed", Role::switch_, to_floor},
    Mutation{"switch-pressed-twice", Role::switch_,
             [](Symbol& lever) { lever.behaviour.does = Action::set; }},
    Mutation{"ground", Role::floor, to_floor},
};

/// A mutant that reads mazes by another legend. A maze that the other legend refuses does not count as a
/// kill.
Mutant differs_under(std::string_view name, const Problem& problem, TextLegend other) {
    return {std::string(name),
            [&problem, other = std::move(other)](const Rows& rows, const Maze&, const Solution& right) {
                try {
                    return solve(problem.maze_of(rows, &other)).steps != right.steps;
                } catch (const Error&) {
                    return false;
                }
            }};
}

/// A mutant that is killed if the shortest route uses something twice. `key` gives the cell that a step uses,
/// if any.
Mutant repeats(std::string_view name, auto key) {
    return {std::string(name), [key](const Rows&, const Maze& maze, const Solution& right) {
                std::set<Cell> seen;
                return std::ranges::any_of(replay(maze, right.route).steps, [&](const Step& step) {
                    const std::optional<Cell> cell = key(step);
                    return cell && !seen.insert(*cell).second;
                });
            }};
}

}  // namespace

std::vector<Mutant> mutants_of(const Problem& problem) {
    const TextLegend& legend = problem.legend;
    const bool has_order = !legend.settings.order.empty();
    std::vector<Mutant> mutants{
        repeats("double-back", [](const Step& step) { return std::optional(step.to); })};
    if (!problem.constraints.solvable)
        mutants.push_back(
            {"no-route", [](const Rows&, const Maze&, const Solution& right) { return !right.steps; }});
    for (const auto& [name, role, change] : mutations) {
        TextLegend other = legend;
        other.symbols.emplace();
        bool is_changed = false;
        for (const Symbol& right : problem.symbols.all()) {
            Symbol wrong = right;
            if (wrong.role == role) change(wrong);
            is_changed |= !wrong.means_the_same_as(right) || wrong.spent != right.spent;
            other.symbols->add(std::move(wrong));
        }
        if (is_changed && (has_order || name != "later-key-in-the-way"))
            mutants.push_back(differs_under(name, problem, other));
    }
    if (legend.settings.count == Count::pushes) {
        TextLegend other = legend;
        other.settings.count = Count::moves;
        mutants.push_back(differs_under("walk-between-pushes", problem, other));
    }
    if (has_order) {
        TextLegend other = legend;
        other.settings.order.clear();
        mutants.push_back(differs_under("order", problem, other));
    }
    if (std::ranges::any_of(problem.symbols.all(), [](const Symbol& one) {
            return one.role == Role::portal && one.behaviour.forced;
        })) {
        mutants.push_back(repeats("portal-used-twice", [](const Step& step) {
            return step.motion == Step::Motion::jump ? std::optional(std::min(step.from, step.to))
                                                     : std::nullopt;
        }));
    }
    return mutants;
}

}  // namespace keymaze::contest
