#include "editors/legend/destination_pattern.hpp"

#include <charconv>

#include "base/strings.hpp"

namespace keymaze::editor {

constexpr std::size_t longest_pattern = 200, longest_destination = 1000;

struct DestinationPattern::Attempt {
    explicit Attempt(std::string_view destination)
        : text(destination), has_failed((longest_pattern + 1) * (destination.size() + 1)) {}

    std::string_view text;
    Parts parts{};
    /// By place in the pattern and in the text. With this a match takes no more than cubic time.
    std::vector<bool> has_failed;
};

DestinationPattern::DestinationPattern(std::string_view pattern) : text_(pattern) {
    if (pattern.size() > longest_pattern)
        throw Error(concat("'to_pattern' is past the limit of ", longest_pattern, " bytes"));
    const bool has_a_cell = text_.find("{x}") != std::string::npos && text_.find("{y}") != std::string::npos;
    if (!has_a_cell || std::ranges::count(text_, '{') != 2 + has_map())
        throw Error("'to_pattern' must have {x} and {y} once each, may have {map}, and has no other braces");
}

bool DestinationPattern::matches(Attempt& attempt, std::size_t in_pattern, std::size_t in_text) const {
    const std::string_view pattern = std::string_view(text_).substr(in_pattern),
                           text = attempt.text.substr(in_text);
    if (pattern.empty()) return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
    auto has_failed = attempt.has_failed[in_pattern * (attempt.text.size() + 1) + in_text];
    if (has_failed) return false;
    has_failed = true;

    const std::size_t spaces = std::min(text.size(), text.find_first_not_of(" \t"));
    if (pattern.starts_with("{x}") || pattern.starts_with("{y}")) {
        std::int32_t number = 0;
        const auto [end, failure] = std::from_chars(text.data() + spaces, text.data() + text.size(), number);
        const bool is_a_match =
            failure == std::errc() && matches(attempt, in_pattern + 3, end - attempt.text.data());
        if (is_a_match) (pattern[1] == 'x' ? attempt.parts.x : attempt.parts.y) = number;
        return is_a_match;
    }
    if (const bool is_map = pattern.starts_with("{map}"); is_map || pattern[0] == '*') {
        for (std::size_t end = is_map ? spaces + 1 : 0; end <= text.size(); ++end) {
            if (!matches(attempt, in_pattern + (is_map ? 5 : 1), in_text + end)) continue;
            if (is_map)
                attempt.parts.map = text.substr(spaces, text.find_last_not_of(' ', end - 1) + 1 - spaces);
            return true;
        }
        return false;
    }
    if (pattern[0] == ' ') return spaces > 0 && matches(attempt, in_pattern + 1, in_text + spaces);
    return lower_case(text.substr(0, 1)) == lower_case(pattern.substr(0, 1)) &&
           matches(attempt, in_pattern + 1, in_text + 1);
}

DestinationPattern::Parts DestinationPattern::read(std::string_view text) const {
    if (text.size() > longest_destination)
        throw Error(concat("its destination is past the limit of ", longest_destination, " bytes"));
    Attempt attempt(text);
    if (!matches(attempt, 0, 0))
        throw Error(
            concat("its destination '", text, "' is not laid out as to_pattern = \"", text_, "\" says"));
    return attempt.parts;
}

}  // namespace keymaze::editor
