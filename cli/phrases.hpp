#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "keymaze/system.hpp"
#include "keymaze/words.hpp"

namespace keymaze::cli {

using detail::path_of;
using detail::text_of;

/// Joins pieces of text and whole numbers into one string.
std::string concat(const auto&... parts) {
    const auto spelt = []<class Part>(const Part& part) {
        if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
            return std::to_string(part);
        } else {
            return std::string() += part;
        }
    };
    return (spelt(parts) + ...);
}

/// Such as "a, b or c".
inline std::string one_of(std::span<const std::string_view> items) {
    std::string text(items.front());
    for (std::size_t i = 1; i < items.size(); ++i)
        text += concat(i + 1 < items.size() ? ", " : " or ", items[i]);
    return text;
}

inline std::string counted(std::int64_t count, std::string_view noun) {
    return concat(count, ' ', noun, count == 1 ? "" : "s");
}

}  // namespace keymaze::cli
