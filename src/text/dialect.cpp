#include "text/dialect.hpp"

#include <mutex>

#include "base/strings.hpp"

namespace keymaze {
namespace {

constexpr auto one_kind = words("key");
constexpr auto colours = words("blue", "yellow", "red", "green");

// In order of priority. `P` and `S` are doors in the `letters` dialect, so its `@` must be looked for first.
constexpr std::string_view start_symbols = "@*PSps";

// clang-format off
constexpr Dialect dialects[] = {
    {.format = Format::door, .wall = 'W', .floor = '.', .start = 'S', .exit = 'E', .keys = "K", .doors = "D",
     .kind_names = one_kind, .ignores_case = true},

    {.format = Format::escape, .wall = '#', .floor = '.', .start = 'P', .exit = 'E', .keys = "K", .doors = "",
     .kind_names = one_kind, .exit_is_locked = true, .ignores_case = true,
     .unsolved = "No solution"},

    {.format = Format::letters, .wall = '#', .floor = '.', .start = '@', .exit = '>',
     .keys = "abcdefghijklmnopqrstuvwxyz", .doors = "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
     .several_starts = true, .goal = std::nullopt},

    {.format = Format::keytask, .wall = '#', .floor = '.', .start = '*', .exit = 'X', .keys = "byrg", .doors = "BYRG",
     .kind_names = colours, .exit_may_be_absent = true,
     .solved = "Escape possible in {steps} steps.", .unsolved = "The poor student is trapped!"},
};
// clang-format on

Symbols make_symbols(const Dialect& dialect) {
    Symbols symbols;
    const auto add = [&](char symbol, Role role, const std::optional<std::string>& kind = {}) {
        symbols.add({{symbol}, role, kind});
        if (dialect.ignores_case) symbols.add({lower_case({&symbol, 1}), role, kind});
    };
    const auto kind = [&](std::size_t i) {
        return std::string(dialect.kind_names.empty() ? dialect.keys.substr(i, 1) : dialect.kind_names[i]);
    };
    add(dialect.wall, Role::wall);
    add(dialect.floor, Role::floor);
    add(dialect.start, Role::start);
    add(dialect.exit, Role::exit, dialect.exit_is_locked ? std::optional(kind(0)) : std::nullopt);
    for (std::size_t i = 0; i < dialect.keys.size(); ++i) add(dialect.keys[i], Role::key, kind(i));
    for (std::size_t i = 0; i < dialect.doors.size(); ++i) add(dialect.doors[i], Role::door, kind(i));
    return symbols;
}

}  // namespace

const Symbols& Dialect::symbols() const {
    static std::array<std::once_flag, std::size(dialects)> made;
    static std::array<std::optional<Symbols>, std::size(dialects)> tables;
    const auto number = static_cast<int>(format);
    std::call_once(made[number], [&] { tables[number] = make_symbols(*this); });
    return *tables[number];
}

const Dialect& dialect_of(Format format) { return dialects[static_cast<int>(format)]; }

std::string_view leading_start_symbol(std::string_view text) {
    for (const char symbol : start_symbols) {
        if (const std::size_t at = text.find(symbol); at != std::string_view::npos) return text.substr(at, 1);
    }
    return {};
}

const Dialect* detect_dialect(std::string_view maze_text) {
    const std::string start = lower_case(leading_start_symbol(maze_text));
    const auto found = std::ranges::find(
        dialects, start, [](const Dialect& dialect) { return lower_case({&dialect.start, 1}); });
    return found == std::end(dialects) ? nullptr : found;
}

const Wording& wording_of(const Case& which) {
    static const Wording plain;
    static const auto of_dialects = [] {
        std::vector<Wording> all;
        for (const Dialect& one : dialects)
            all.push_back({{one.solved, Wording::slots}, {one.unsolved, Wording::slots}});
        return all;
    }();
    return which.wording  ? *which.wording
           : which.format ? of_dialects[static_cast<int>(*which.format)]
                          : plain;
}

}  // namespace keymaze
