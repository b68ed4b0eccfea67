#include "support/naive.hpp"

#include <queue>
#include <unordered_map>
#include <utility>

#include "support/naive_rules.hpp"

namespace keymaze::naive {
namespace {

struct Hash {
    std::size_t operator()(const State& state) const {
        std::size_t hash = std::hash<decltype(state.done)>()(state.done);
        for (const std::int32_t place : state.places) hash = hash * 1'000'003 + place;
        for (const std::int64_t value : state.values) hash = hash * 1'000'003 + value;
        for (const std::int32_t place : state.crates) hash = hash * 1'000'003 + place;
        return hash;
    }
};

/// The state after a route, and its cost, if it is legal.
std::optional<std::pair<State, std::int64_t>> after(const Rules& rules, std::string_view route) {
    std::pair<State, std::int64_t> end{rules.first, 0};
    int walker = 0;
    for (std::size_t i = 0; i < route.size(); ++i) {
        Move move{walker, {route[i]}};
        if (route[i] >= '1' && route[i] < '1' + rules.walkers) {
            walker = route[i] - '1';
            continue;
        }
        if (route[i] == '(') move.way = route.substr(std::exchange(i, i + 3) + 1, 2);
        while (move.way == "[" && route.at(++i) != ']') move.stop = 10 * move.stop + route[i] - '0';
        const std::optional<std::int64_t> cost = rules.play(end.first, move);
        if (!cost) return {};
        end.second += *cost;
    }
    return end;
}

struct Node {
    std::int64_t cost;
    std::vector<Node*> comes_from{};
    bool can_win = false;
};

using Nodes = std::unordered_map<State, Node, Hash>;

void for_each_move(const Rules& rules, const State& state, const auto& visit) {
    for (int walker = 0; walker < rules.walkers; ++walker) {
        for (const std::string& way : rules.ways) visit(Move{walker, way});
        for (int stop = 1; stop <= rules.count_stops(state, walker); ++stop) visit(Move{walker, "[", stop});
    }
}

/// Gives `visit` each state in the order of its cost, for as long as that returns true.
void explore(const Rules& rules, const State& first, Nodes& nodes, bool keeps_arcs, const auto& visit) {
    using Entry = std::pair<std::int64_t, Nodes::value_type*>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    queue.emplace(0, &*nodes.emplace(first, Node{0}).first);
    while (!queue.empty()) {
        const Entry top = queue.top();
        queue.pop();
        const State& state = top.second->first;
        Node& node = top.second->second;
        if (top.first > node.cost) continue;
        if (!visit(state, node)) return;
        const auto attempt = [&](const Move& move) {
            State next = state;
            const std::optional<std::int64_t> cost = rules.play(next, move);
            if (!cost) return;
            auto& known = *nodes.try_emplace(next, Node{INT64_MAX}).first;
            if (keeps_arcs) known.second.comes_from.push_back(&node);
            if (node.cost + *cost < known.second.cost)
                queue.emplace(known.second.cost = node.cost + *cost, &known);
        };
        for_each_move(rules, state, attempt);
    }
}

void mark_ancestors(std::vector<Node*> winning) {
    while (!winning.empty()) {
        Node* node = winning.back();
        winning.pop_back();
        if (!std::exchange(node->can_win, true))
            winning.insert(winning.end(), node->comes_from.begin(), node->comes_from.end());
    }
}

}  // namespace

Ends ends_of_moves(const Maze& maze) {
    const Rules rules(maze);
    Nodes nodes;
    std::vector<Node*> winning;
    explore(rules, rules.first, nodes, /*keeps_arcs=*/true, [&](const State& state, Node& node) {
        if (state.won) winning.push_back(&node);
        return true;
    });
    mark_ancestors(winning);
    Ends ends;
    const auto cell_of = [&](std::int32_t place) {
        return Cell{place % (maze.width() + 2) - 1, place / (maze.width() + 2) - 1};
    };
    for (const auto& entry : nodes) {
        for (int walker = 0; walker < rules.walkers; ++walker)
            ends.of_any.insert(cell_of(entry.first.places[walker]));
        for_each_move(rules, entry.first, [&](const Move& move) {
            if (State next = entry.first;
                entry.second.can_win && rules.play(next, move) && !nodes.at(next).can_win)
                ends.of_losing.insert(cell_of(next.places[move.walker]));
        });
    }
    return ends;
}

std::optional<Verdict> solve(const Maze& maze, std::size_t most_states, std::string_view after_route) {
    const Rules rules(maze);
    std::optional<std::int64_t> steps;
    Nodes nodes;
    explore(rules, after(rules, after_route).value().first, nodes, /*keeps_arcs=*/false,
            [&](const State& state, const Node& node) {
                if (state.won) steps = rules.steps_of(node.cost);
                return !state.won && nodes.size() <= most_states;
            });
    return steps || nodes.size() <= most_states ? std::optional(Verdict{steps}) : std::nullopt;
}

std::optional<Verdict> judge(const Maze& maze, std::size_t most_states) {
    const Rules rules(maze);
    Nodes nodes;
    std::vector<Node*> winning;
    explore(rules, rules.first, nodes, /*keeps_arcs=*/true, [&](const State& state, Node& node) {
        if (state.won) winning.push_back(&node);
        return nodes.size() <= most_states;
    });
    if (nodes.size() > most_states) return {};
    if (winning.empty()) return Verdict();
    Verdict verdict{.steps = rules.steps_of(winning.front()->cost),
                    .route_cost = winning.front()->cost % Rules::push_weight};
    mark_ancestors(winning);
    for (const auto& [state, node] : nodes) {
        if (!node.can_win) verdict.trap_cost = std::min(verdict.trap_cost.value_or(node.cost), node.cost);
    }
    return verdict;
}

Possibilities possibilities(const Maze& maze, const Changes& changes, std::string_view after_route) {
    const Rules rules(maze, changes);
    const State first = after(rules, after_route).value().first;
    rules.entered.clear();
    bool can_finish = false;
    Nodes nodes;
    explore(rules, first, nodes, /*keeps_arcs=*/false, [&](const State& state, const Node&) {
        can_finish |= state.won;
        return true;
    });
    return {can_finish, rules.entered};
}

bool is_lost_after(const Maze& maze, std::string_view route) {
    return after(Rules(maze), route) && !least_steps(maze, route);
}

std::optional<std::int64_t> winning_cost(const Maze& maze, std::string_view route) {
    const Rules rules(maze);
    const auto end = after(rules, route);
    return end && end->first.won ? std::optional(rules.steps_of(end->second)) : std::nullopt;
}

}  // namespace keymaze::naive
