// What the names in a map suggest. Nothing is read by these guesses: they only raise doubts and start
// legends.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editors/drawing.hpp"
#include "keymaze/meaning.hpp"

namespace keymaze::editor {

/// The words of a name such as "IronDoors_2", in lower case and in the singular.
std::vector<std::string> words_in(std::string_view name);

/// Whether two names differ only in their punctuation, a plural or one slip of the hand.
bool is_close(std::string_view one, std::string_view other);

struct Guess {
    /// Why the name alone is not enough for a rule.
    enum class Caveat : std::uint8_t { none, needs_a_direction, is_pushed, roams };

    std::string_view words;  ///< Those that suggest it, between spaces.
    std::string_view noun;
    Role role;
    std::string_view fields{};  ///< More of its rule, as lines of TOML.
    Caveat caveat = Caveat::none;
};

/// The mechanic that a name is, or is close to, a word for.
const Guess* guess_from(std::string_view name);

/// Whether a name is about looks, or about something that only resembles a mechanic.
bool is_harmless(std::string_view name);

/// Whether a thing has a property for the path that it walks.
bool has_patrol(const Thing& thing);
/// The first word of a name that is a colour or a metal, or "".
std::string colour_in(std::string_view name);

/// What the name of a property suggests that it holds.
enum class Hint : std::uint8_t { none, lock, kind, count, spending, destination, direction, solidity, size };
Hint hint_in(std::string_view property);
/// The same, but a number of `keys` is a count, where that of a `key` is a kind.
Hint hint_in(const Property& property);

}  // namespace keymaze::editor
