#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/strings.hpp"

namespace keymaze {

/// A named placeholder for a number, such as `{rows}`.
enum class Slot : std::uint8_t { rows, columns, side, deadline, kinds, skipped, case_, steps };

template <>
inline constexpr auto names<Slot> =
    words("rows", "columns", "side", "deadline", "kinds", "_", "case", "steps");

class Numbers {
public:
    std::optional<std::int64_t>& operator[](Slot slot) { return all_[static_cast<int>(slot)]; }
    std::optional<std::int64_t> operator[](Slot slot) const { return all_[static_cast<int>(slot)]; }

private:
    std::array<std::optional<std::int64_t>, names<Slot>.size()> all_{};
};

/// Text with placeholders for numbers, such as "Case {case}: {steps}". A doubled brace stands for a literal
/// one.
class Pattern {
public:
    struct Piece {
        std::string text;
        std::optional<Slot> slot;  ///< Follows the text. Only the last piece has no slot.
    };

    /// Throws `Error` for an unmatched brace, or for a placeholder that is not in `allowed`.
    Pattern(std::string_view text, std::span<const Slot> allowed);

    const std::vector<Piece>& pieces() const { return pieces_; }
    std::int64_t count(Slot slot) const { return std::ranges::count(pieces_, slot, &Piece::slot); }
    /// The text with its numbers filled in. A number that is not given is written as 0.
    std::string filled(const Numbers& numbers) const;
    /// The pattern as messages show it, such as "ROWS COLUMNS".
    std::string described() const;
    /// Parses the pattern at the front of `text`, ignoring spaces, and removes that part. Returns whether it
    /// matched. A number that is too large is clamped.
    bool take(std::string_view& text, Numbers& numbers) const;

private:
    std::vector<Piece> pieces_;
};

}  // namespace keymaze
