#include "text/pattern.hpp"

#include <charconv>
#include <limits>

namespace keymaze {
namespace {

Slot slot_named(std::string_view name, std::span<const Slot> allowed) {
    std::vector<std::string> known;
    for (const Slot slot : allowed) {
        if (name_of(slot) == name) return slot;
        known.push_back(concat('{', name_of(slot), '}'));
    }
    throw Error(concat("unknown field {", name, "}; choose ", join(known, " or ")));
}

void skip_gaps(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

}  // namespace

Pattern::Pattern(std::string_view text, std::span<const Slot> allowed) : pieces_(1) {
    while (!text.empty()) {
        const bool is_doubled = text.starts_with("{{") || text.starts_with("}}");
        if (is_doubled || (text[0] != '{' && text[0] != '}')) {
            pieces_.back().text += text[0];
            text.remove_prefix(is_doubled ? 2 : 1);
            continue;
        }
        const std::size_t end = text.find('}');
        if (end == 0 || end == std::string_view::npos)
            throw Error("a brace that is no field's must be doubled");
        pieces_.back().slot = slot_named(text.substr(1, end - 1), allowed);
        pieces_.emplace_back();
        text.remove_prefix(end + 1);
    }
}

std::string Pattern::filled(const Numbers& numbers) const {
    std::string line;
    for (const auto& [text, slot] : pieces_) {
        line += text;
        if (slot) append(line, numbers[*slot].value_or(0));
    }
    return line;
}

std::string Pattern::described() const {
    std::string line;
    for (const auto& [text, slot] : pieces_) {
        line += text;
        for (const char letter : !slot ? "" : slot == Slot::skipped ? "number" : name_of(*slot))
            line += static_cast<char>(letter - 'a' + 'A');
    }
    return line;
}

bool Pattern::take(std::string_view& text, Numbers& numbers) const {
    using Bounds = std::numeric_limits<std::int64_t>;
    for (const Piece& piece : pieces_) {
        for (const char letter : piece.text) {
            if (letter == ' ' || letter == '\t' || letter == '\n') continue;
            skip_gaps(text);
            if (!text.starts_with(letter)) return false;
            text.remove_prefix(1);
        }
        skip_gaps(text);
        if (!piece.slot) break;
        std::int64_t value = text.starts_with('-') ? Bounds::min() : Bounds::max();
        const char* const end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
        if (end == text.data()) return false;
        text.remove_prefix(end - text.data());
        numbers[*piece.slot] = value;
    }
    return true;
}

}  // namespace keymaze
