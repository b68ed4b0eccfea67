#pragma once

#include <optional>
#include <string>
#include <vector>

namespace keymaze::editor {

/// A rule's `to_pattern`, such as "teleport {map},{x},{y}*". `*` stands for any text, and a space for any
/// spaces.
class DestinationPattern {
public:
    struct Parts {
        std::string map{};  ///< Empty if the pattern has none.
        std::int64_t x = 0, y = 0;
    };

    /// Throws `Error`.
    explicit DestinationPattern(std::string_view pattern);

    bool has_map() const { return text_.find("{map}") != std::string::npos; }
    /// Throws `Error` if the text is not laid out so.
    Parts read(std::string_view text) const;

private:
    struct Attempt;
    bool matches(Attempt& attempt, std::size_t in_pattern, std::size_t in_text) const;

    std::string text_;
};

}  // namespace keymaze::editor
