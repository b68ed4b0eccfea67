// A trap is a pattern of symbols, laid along the longest corridor of a maze that has no loops. Side branches
// are dead ends, so the pattern alone decides what the shortest route does.
#include "generate/traps.hpp"

#include <algorithm>

#include "generate/problem.hpp"
#include "generate/terrain.hpp"

namespace keymaze::contest {
namespace {

constexpr char stretch = '~';    // Any length of floor.
constexpr char more_keys = '+';  // Where extra keys can go without spoiling the trap.

/// By format: door, escape, letters and keytask.
using Patterns = std::array<std::string_view, 4>;

// clang-format off
constexpr Patterns locked_key          {"~@~A~a+~>~",  "~@~>~a+~",    "~@~A~a+~",     "~@~A~a+~>~"};
constexpr Patterns locked_key_with_exit{"~>~@~A~a+~",  "a~..@>a+~",   "~>~@~A~a+~",   "~>~@~A~a+~"};
constexpr Patterns decoy_key           {"~Aa+@.~>~",   "~+a@.~a~>~",  "~c+~...a@.b~", "~+a@.~a~A~>~"};
constexpr Patterns spare_key           {"~a+~@~>~A~",  "~@~a~>~a+~",  "~a+~@~>~A~",   "~a+~@~>~A~"};
constexpr Patterns double_back         {"~+a~@~A~>~",  "~+a~@~>~",    "~+a~@~A~b~",   "~+a~@~A~>~"};
// clang-format on

/// A pattern in which each key lies at the opposite end from its door, so the whole corridor is walked once
/// for each key.
std::string to_and_fro(const Dialect& dialect, int keys) {
    const int kinds = std::clamp<int>(keys, 1, static_cast<int>(dialect.keys.size()));
    std::array<std::string, 2> ends{"", {Plot::start}};  // Each end is written from the middle outwards.
    for (int kind = 0; kind < kinds; ++kind) {
        ends[kind % 2] += static_cast<char>('a' + kind);
        if (kind == 0) ends[0] += more_keys;
        const bool leads_on = kind + 1 < kinds || dialect.goal;
        if (leads_on && !dialect.doors.empty()) ends[1 - kind % 2] += static_cast<char>('A' + kind);
    }
    if (dialect.goal) ends[kinds % 2] += Plot::exit;
    std::ranges::reverse(ends[1]);
    return concat(ends[1], stretch, ends[0]);
}

std::string pattern_for(const Recipe& recipe) {
    const auto of = [&](const Patterns& patterns) {
        return std::string(patterns[static_cast<int>(recipe.format)]);
    };
    switch (recipe.family) {
        case Family::locked_key: return of(recipe.solvable ? locked_key_with_exit : locked_key);
        case Family::decoy_key: return of(decoy_key);
        case Family::spare_key: return of(spare_key);
        case Family::double_back: return of(double_back);
        default: return to_and_fro(dialect_of(recipe.format), recipe.keys.value_or(1));
    }
}

/// Adds the extra keys that the recipe asks for. They take the kinds that the pattern lacks, and then the
/// first kind.
std::string with_all_keys(std::string pattern, const Recipe& recipe) {
    const auto own =
        std::ranges::count_if(pattern, [](char symbol) { return symbol >= 'a' && symbol <= 'z'; });
    if (recipe.keys.value_or(own) < own) {
        throw Error(concat("the family '", name_of(recipe.family), "' needs at least ", counted(own, "key"),
                           " here"));
    }
    std::string added(recipe.keys.value_or(own) - own, 'a');
    auto next = added.begin();
    for (std::size_t kind = 0; kind < dialect_of(recipe.format).keys.size() && next != added.end(); ++kind) {
        const auto key = static_cast<char>('a' + kind);
        if (pattern.find(key) == std::string::npos) *next++ = key;
    }
    return pattern.replace(pattern.find(more_keys), 1, added);
}

}  // namespace

Error too_small(const Recipe& recipe, std::int64_t cells) {
    const int ring = limits_of(recipe.format).walled ? 2 : 0;
    return Error(concat("a '", name_of(recipe.family), "' maze of ", recipe.rows, 'x', recipe.columns,
                        " is too small for its contents, which take ", counted(cells, "cell"),
                        ring > 0 ? " inside the wall" : "", "; ", 1 + ring, 'x', cells + ring,
                        " is possible"));
}

Plot lay_trap(const Recipe& recipe, int width, int height, Random& random) {
    const std::string pattern = with_all_keys(pattern_for(recipe), recipe);
    auto stretches = std::ranges::count(pattern, stretch);
    const std::size_t cells = pattern.size() - stretches;
    if (width == 0 || height == 0) throw too_small(recipe, static_cast<std::int64_t>(cells));

    Plot plot(0, 0, Plot::wall);
    std::vector<Plot::Spot> spine;
    const auto consider = [&](Plot other) {
        std::vector<Plot::Spot> its_spine = other.spine();
        if (its_spine.size() <= spine.size()) return;
        spine = std::move(its_spine);
        plot = std::move(other);
    };
    if (recipe.family != Family::longest) consider(labyrinth(width, height, 0, random));
    if (spine.size() < cells) {
        consider(staircase(width, height));
        const bool may_lose_to_a_snake = std::min(width, height) < 32;
        for (int way = 0; way < 2 && may_lose_to_a_snake; ++way) consider(snake(width, height, way == 0));
        // Only the path itself is kept, since a staircase has small loops at its turns.
        plot = Plot(width, height, Plot::wall);
        for (const Plot::Spot spot : spine) plot[spot] = Plot::floor;
    }
    if (spine.size() < cells) throw too_small(recipe, static_cast<std::int64_t>(cells));

    if (random.chance(50)) std::ranges::reverse(spine);
    std::size_t at = 0, spare = spine.size() - cells;
    for (const char symbol : pattern) {
        if (symbol != stretch) {
            plot[spine[at++]] = symbol;
            continue;
        }
        const std::size_t length = --stretches == 0 ? spare : random.below(2 * spare / (stretches + 1) + 1);
        at += length;
        spare -= length;
    }
    return plot;
}

}  // namespace keymaze::contest
