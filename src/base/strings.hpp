#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "keymaze/system.hpp"
#include "keymaze/words.hpp"

namespace keymaze {

using detail::path_of;
using detail::text_of;
using detail::words;
using detail::xml_text;

inline void append(std::string& out, std::string_view part) { out += part; }
inline void append(std::string& out, char part) { out += part; }
void append(std::string& out, std::integral auto part) { out += std::to_string(part); }

/// Joins text and whole numbers. The core links no formatting library, and GCC 12 has no <format>.
std::string concat(const auto&... parts) {
    std::string out;
    (append(out, parts), ...);
    return out;
}

/// "a, b or c", with `last` before the last item.
std::string join(const auto& items, std::string_view last) {
    std::string out;
    for (std::size_t left = std::size(items); const auto& item : items) {
        append(out, item);
        if (--left > 0) out += left == 1 ? last : ", ";
    }
    return out;
}

/// "1 key" or "3 keys".
std::string counted(std::int64_t count, std::string_view noun);

/// The length of the well-formed UTF-8 character that `text` opens with, or 0.
std::size_t character_length(std::string_view text);

/// The character that `text` opens with or, if that is not well formed, its first byte.
std::string_view first_character(std::string_view text);

/// Users' text as a JSON string, with its quotes. Broken UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

std::string lower_case(std::string_view text);

/// The word that the fewest typing errors turn into `word`. There must be at least one.
std::string nearest_word(std::string_view word, std::span<const std::string> known);

/// Whether a list such as " red green " holds a word. Each word in the list has a space on both sides.
inline bool lists(std::string_view list, std::string_view word) {
    return list.find(concat(' ', word, ' ')) != std::string_view::npos;
}

}  // namespace keymaze
