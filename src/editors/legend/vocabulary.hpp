// Guesses what the names in a map suggest. No guess changes how a map is read: guesses only raise doubts and
// fill starter legends.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "editors/drawing.hpp"
#include "keymaze/meaning.hpp"

namespace keymaze::editor {

/// The words of a name such as "IronDoors_2", in lower case and in the singular.
std::vector<std::string> words_in(std::string_view name);

/// Whether a property's name has any of these words in it.
bool says(const Property& property, const auto&... any) {
    const std::vector<std::string> found = words_in(property.name);
    return ((std::ranges::count(found, any) > 0) || ...);
}

/// Whether two names differ only by punctuation, a plural or one typing error.
bool is_close(std::string_view one, std::string_view other);

struct Guess {
    /// Why the name alone is not enough for a rule.
    enum class Caveat : std::uint8_t { none, needs_a_direction, is_pushed, roams };

    std::string_view words;  ///< The words that suggest this guess, each with a space on both sides.
    std::string_view noun;
    Role role;
    std::string_view fields{};  ///< Further fields for the suggested rule, as lines of TOML.
    Caveat caveat = Caveat::none;
};

/// The mechanic that a name suggests, allowing for a typing error, or null.
const Guess* guess_from(std::string_view name);

/// Whether a name suggests decoration, or something that only resembles a mechanic, such as "fake wall".
bool is_harmless(std::string_view name);

/// Whether a thing has a property that holds a patrol path.
bool has_patrol(const Thing& thing);
/// The first word of a name that is a colour or a metal, or "".
std::string colour_in(std::string_view name);

/// What a property probably holds, judging by its name.
enum class Hint : std::uint8_t { none, lock, kind, count, spending, destination, direction, solidity, size };
Hint hint_in(std::string_view property);
/// As above, but the value is considered too: `keys = 2` is a count, while `key = 2` is a kind.
Hint hint_in(const Property& property);

}  // namespace keymaze::editor
