#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "keymaze/answer.hpp"
#include "text/symbols.hpp"

namespace keymaze {

inline constexpr std::string_view limit_wording = "Limit reached";

/// The symbols of a built-in format that is read without a legend. The format's file in problems/ lists the
/// same symbols, and adds its limits.
struct Dialect {
    Format format;
    char wall, floor, start, exit;
    std::string_view keys, doors;  ///< `doors[i]` is opened by `keys[i]`.
    /// The name of the kind of each of `keys`. If this is empty, a kind is named after its key's symbol.
    std::span<const std::string_view> kind_names{};
    bool exit_is_locked = false;
    bool ignores_case = false;
    bool several_starts = false;
    bool exit_may_be_absent = false;
    /// If unset, the goal is `exit` in a maze that has one, and otherwise `keys`.
    std::optional<Goal> goal = Goal::exit;
    std::string_view solved = "{steps}", unsolved = "-1";

    const Symbols& symbols() const;
};

const Dialect& dialect_of(Format format);

/// The start symbol in a text that has the highest priority for choosing a dialect, or "".
std::string_view leading_start_symbol(std::string_view text);
/// The dialect that the start symbol in a maze's text names, or null.
const Dialect* detect_dialect(std::string_view maze_text);

}  // namespace keymaze
