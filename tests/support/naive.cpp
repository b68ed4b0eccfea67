#include "support/naive.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace keymaze::naive {
namespace {

struct State {
    std::array<std::int32_t, max_walkers> places{};
    std::uint64_t kinds = 0;  ///< Those of which a key has been picked up.
    std::uint64_t used = 0;   ///< Of spent kinds: the keys that are picked up and the doors that are open.
    bool won = false;

    bool operator==(const State&) const = default;
};

struct Hash {
    std::size_t operator()(const State& state) const {
        std::size_t hash = state.kinds * 1'000'003 + state.used;
        for (const std::int32_t place : state.places) hash = hash * 1'000'003 + place;
        return hash;
    }
};

std::uint64_t bit(Kind kind) { return std::uint64_t{1} << static_cast<int>(kind); }

class Rules {
public:
    explicit Rules(const Maze& maze) : maze_(maze) {
        for (const Feature& feature : maze.features()) {
            if (feature.role == Role::start)
                first.places[walkers++] = feature.cell.y * maze.width() + feature.cell.x;
            if (feature.role == Role::key) all_kinds_ |= bit(*feature.kind);
            if (!feature.kind || !maze.is_spent(*feature.kind) || bits_.contains(feature.object)) continue;
            if (bits_.size() == 64)
                throw std::length_error("too many spent keys and doors for the naive search");
            const std::uint64_t next = std::uint64_t{1} << bits_.size();
            bits_[feature.object] = next;
            (feature.role == Role::key ? keys_ : doors_)[static_cast<int>(*feature.kind)] |= next;
        }
    }

    State first;
    int walkers = 0;

    std::optional<State> step(State state, int walker, char way) const {
        const Cell cell{state.places[walker] % maze_.width() + (way == 'R') - (way == 'L'),
                        state.places[walker] / maze_.width() + (way == 'D') - (way == 'U')};
        if (state.won || maze_.is_wall(cell)) return {};
        state.places[walker] = cell.y * maze_.width() + cell.x;
        const Feature* feature = maze_.feature_at(cell);
        if (feature == nullptr) return state;

        const std::uint64_t own = bits_.contains(feature->object) ? bits_.at(feature->object) : 0;
        if (feature->role == Role::key) {
            state.kinds |= bit(*feature->kind);
        } else if (feature->kind && !(state.used & own) && !holds(state, *feature->kind)) {
            return {};
        }
        state.used |= own;
        const bool has_all = state.kinds == all_kinds_;
        if (feature->role == Role::exit && maze_.goal() == Goal::keys_then_exit && !has_all) return {};
        state.won = maze_.goal() == Goal::keys ? has_all : feature->role == Role::exit;
        return state;
    }

    std::optional<State> after(std::string_view route) const {
        std::optional<State> state = first;
        int walker = 0;
        for (const char letter : route) {
            if (letter >= '1' && letter < '1' + walkers) {
                walker = letter - '1';
                continue;
            }
            if (std::string_view("UDLR").find(letter) == std::string_view::npos) return {};
            state = step(*state, walker, letter);
            if (!state) return {};
        }
        return state;
    }

    void for_each_next(const State& state, const auto& visit) const {
        for (int walker = 0; walker < walkers; ++walker) {
            for (const char way : {'U', 'D', 'L', 'R'}) {
                if (const auto next = step(state, walker, way)) visit(*next);
            }
        }
    }

    std::optional<std::int64_t> least_steps_from(const State& from) const {
        std::unordered_map<State, std::int64_t, Hash> steps{{from, 0}};
        std::vector<State> queue{from};
        for (std::size_t i = 0; i < queue.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
            const State state = queue[i];
            const std::int64_t so_far = steps[state];
            if (state.won) return so_far;
            for_each_next(state, [&](const State& next) {
                if (steps.emplace(next, so_far + 1).second) queue.push_back(next);
            });
        }
        return {};
    }

private:
    bool holds(const State& state, Kind kind) const {
        if (!maze_.is_spent(kind)) return (state.kinds & bit(kind)) != 0;
        const int number = static_cast<int>(kind);
        return std::popcount(state.used & keys_[number]) > std::popcount(state.used & doors_[number]);
    }

    const Maze& maze_;
    std::uint64_t all_kinds_ = 0;
    std::map<std::uint32_t, std::uint64_t> bits_;
    std::array<std::uint64_t, max_kinds> keys_{}, doors_{};
};

}  // namespace

std::optional<std::int64_t> least_steps(const Maze& maze) {
    const Rules rules(maze);
    return rules.least_steps_from(rules.first);
}

bool has_softlock(const Maze& maze) {
    const Rules rules(maze);
    std::unordered_map<State, std::size_t, Hash> numbers{{rules.first, 0}};
    std::vector<State> states{rules.first};
    std::vector<std::vector<std::size_t>> comes_from(1);
    std::vector<std::size_t> winning;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (states[i].won) winning.push_back(i);
        rules.for_each_next(State(states[i]), [&](const State& next) {
            const auto [known, is_new] = numbers.emplace(next, states.size());
            if (is_new) states.push_back(next);
            comes_from.resize(states.size());
            comes_from[known->second].push_back(i);
        });
    }
    std::vector<bool> can_win(states.size());
    while (!winning.empty()) {
        const std::size_t state = winning.back();
        winning.pop_back();
        if (can_win[state]) continue;
        can_win[state] = true;
        winning.insert(winning.end(), comes_from[state].begin(), comes_from[state].end());
    }
    return can_win[0] && std::ranges::count(can_win, false) > 0;
}

bool is_lost_after(const Maze& maze, std::string_view route) {
    const Rules rules(maze);
    const std::optional<State> state = rules.after(route);
    return state && !rules.least_steps_from(*state);
}

bool finishes(const Maze& maze, std::string_view route) {
    const std::optional<State> state = Rules(maze).after(route);
    return state && state->won;
}

}  // namespace keymaze::naive
